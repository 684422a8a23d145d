// Draws some rows of a table, for the grid, the report and the share link.
import { element } from "../../ui/dom.js";
import type { Grid, Position } from "../../veritab.js";
import { spansIn, type Run } from "./spans.js";

export interface DrawnRow {
  row: number;
  line: HTMLTableRowElement;
  cells: { origin: Position; cell: HTMLTableCellElement }[];
}

/** Plain rows with their spans, cut to the run. `isHeader` says which cells are `th`. */
export function drawRows(grid: Grid, run: Run, isHeader: (position: Position) => boolean): DrawnRow[] {
  const spanAt = spansIn(grid, run);
  return grid.rows.slice(run.start, run.end).map(({ cells: texts }, offset) => {
    const row = run.start + offset;
    const cells = texts.flatMap((text, column) => {
      const { origin, rows, columns } = spanAt([row, column]);
      if (column !== origin[1] || row !== Math.max(origin[0], run.start)) return [];
      const cell = element(isHeader([row, column]) ? "th" : "td", "", text);
      if (rows > 1) cell.rowSpan = Math.min(origin[0] + rows, run.end) - row;
      if (columns > 1) cell.colSpan = columns;
      return [{ origin, cell }];
    });
    return { row, cells, line: element("tr", "", ...cells.map(({ cell }) => cell)) };
  });
}

/** Rows that show what they were understood to be. */
export function drawUnderstoodRows(grid: Grid, run: Run): DrawnRow[] {
  const roleOf = (row: number) => grid.rows[row]?.role ?? "blank";
  const isLabel = ([row, column]: Position) =>
    ["data", "total"].includes(roleOf(row)) && grid.columns[column]?.role === "label";
  const drawn = drawRows(grid, run, (position) => roleOf(position[0]) === "header" || isLabel(position));
  for (const { row, line, cells } of drawn) {
    line.className = roleOf(row);
    for (const { origin, cell } of cells) {
      if (cell.tagName === "TH") cell.scope = roleOf(row) === "header" ? "col" : "row";
      if (cell.colSpan === 1 && grid.columns[origin[1]]?.kind === "number") cell.className = "numeric";
    }
    // A lone title or note runs across the row, as it does in a spreadsheet.
    const [first, ...others] = cells;
    const isLone = cells.length === grid.columns.length && others.every(({ cell }) => !cell.textContent && cell.rowSpan === 1);
    if (first?.cell.rowSpan === 1 && isLone && ["title", "note"].includes(roleOf(row))) {
      Object.assign(first.cell, { colSpan: cells.length, className: "" });
      for (const { cell } of cells.splice(1)) cell.remove();
    }
  }
  return drawn;
}
