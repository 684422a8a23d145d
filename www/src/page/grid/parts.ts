// The grid's rows and columns, with the tags that say what each was understood to be.
import { element } from "../../ui/dom.js";
import type { Column, Grid } from "../../veritab.js";
import { drawUnderstoodRows } from "./rows.js";
import type { Run } from "./spans.js";

const KINDS = { text: "text", number: "numbers", date: "dates" };
const SAMPLED_ROWS = 200;

export function drawTaggedRows(grid: Grid, run: Run): HTMLTableRowElement[] {
  return drawUnderstoodRows(grid, run).map(({ row, line, cells }) => {
    const role = line.className;
    line.ariaRowIndex = String(row + 2);
    line.prepend(element("td", "tag", role === "data" ? String(row + 1) : `${row + 1} ${role}`));
    for (const { origin, cell } of cells) {
      cell.id = `cell-${origin.join("-")}`;
      cell.dataset.position = String(origin);
    }
    return line;
  });
}

export function drawColumnTags(grid: Grid): HTMLTableRowElement {
  const tags = grid.columns.map((column) => {
    const tag = element("th", column.kind === "number" ? "tag numeric" : "tag", describe(column));
    return Object.assign(tag, { scope: "col" });
  });
  return Object.assign(element("tr", "tags", element("td", "tag"), ...tags), { ariaRowIndex: "1" });
}

function describe({ role, kind, unit }: Column): string {
  if (role === "label" || role === "blank") return role === "label" ? "labels" : role;
  return role === "total" ? `total ${unit}`.trim() : unit || KINDS[kind];
}

/** Set widths, since columns that fitted the rows in view would jump about while a long table scrolls. */
export function drawWidths(grid: Grid): HTMLTableColElement {
  const stride = Math.ceil(grid.rows.length / SAMPLED_ROWS);
  const sample = grid.rows.filter(({ role }, row) => (row % stride === 0 && role === "data") || role === "header" || role === "total");
  const widest = (column: number) => sample.reduce((most, { cells }) => Math.max(most, cells[column]?.length ?? 0), 7);
  const widths = [Math.max(String(grid.rows.length).length, 5), ...grid.columns.map((_, column) => Math.min(widest(column), 32))];
  const group = element("colgroup", "");
  for (const width of widths) group.appendChild(element("col", "")).style.width = `${width + 3}ch`;
  return group;
}

export function drawSpacer(height: number): HTMLTableRowElement[] {
  const spacer = Object.assign(element("tr", "spacer"), { ariaHidden: "true" });
  spacer.style.height = `${height}px`;
  return height > 0 ? [spacer] : [];
}
