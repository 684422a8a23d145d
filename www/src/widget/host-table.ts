// A table of the host's page: reads it as it now stands, and marks its cells.
import type { Finding, Grid, Verdict, Veritab } from "../types.js";
import { serialize } from "../ui/dom.js";

/** Tints that suit a light or a dark table. */
const COLOURS: Record<Verdict, string> = { entailed: "22 150 80", refuted: "220 50 50", unknown: "200 140 0" };

export class HostTable {
  #marks: { cell: HTMLElement; paint: Animation }[] = [];

  private constructor(
    readonly source: string,
    readonly grid: Grid,
    /** The same layout, with each cell's index in `cells` for its text. */
    readonly indices: Grid,
    readonly cells: HTMLTableCellElement[],
  ) {}

  static async read(table: HTMLTableElement, veritab: Veritab): Promise<HostTable> {
    // In a document with no window, a copy's images are not fetched and its elements do not run.
    const copy = document.implementation.createHTMLDocument().importNode(table, true);
    for (const inner of [...copy.querySelectorAll("table")].reverse()) {
      inner.replaceWith(cellsOf(inner).map((cell) => cell.textContent).join(" "));
    }
    const [source, cells] = [serialize(copy), cellsOf(table)];
    // Reading a numbered copy says which cell is where, by the rules that laid out the real one.
    cellsOf(copy).forEach((cell, index) => (cell.textContent = String(index)));
    const [[grid], [indices]] = await Promise.all([veritab.read(source), veritab.read(serialize(copy))]);
    if (!grid || !indices) throw new Error("The table is empty.");
    return new HostTable(source, grid, indices, cells);
  }

  /** Paints by animation, which needs no style sheet in the host's page and leaves its `style` attributes alone. */
  mark(finding: Finding | undefined): void {
    this.unmark();
    if (!finding) return;
    const colour = COLOURS[finding.verdict];
    for (const [row, column] of finding.evidence) {
      const cell = this.cells[Number.parseInt(this.indices.rows[row]?.cells[column] ?? "")];
      if (!cell) continue;
      const look = { boxShadow: `inset 0 0 0 100vmax rgb(${colour} / 0.2)`, outline: `2px solid rgb(${colour})`, outlineOffset: "-2px" };
      cell.dataset.veritab = finding.verdict;
      const paint = cell.animate([look, look], { fill: "forwards" });
      // Or another widget's mark on this cell would remove it.
      paint.persist();
      this.#marks.push({ cell, paint });
    }
  }

  unmark(): void {
    for (const { cell, paint } of this.#marks.splice(0)) {
      paint.cancel();
      delete cell.dataset.veritab;
    }
  }
}

function cellsOf(table: HTMLTableElement): HTMLTableCellElement[] {
  return [...table.rows].flatMap((row) => [...row.cells]);
}
