// Shows how the current cell's row and column were understood, and takes corrections.
import type { ColumnRole, Edits, Grid, Position, RowRole } from "../veritab.js";
import { byId } from "./dom.js";

const inspector = byId("inspector", HTMLDivElement);
const rowLabel = byId("row-label", HTMLSpanElement);
const columnLabel = byId("column-label", HTMLSpanElement);
const rowMenu = byId("row-role", HTMLSelectElement);
const columnMenu = byId("column-role", HTMLSelectElement);
const unit = byId("unit", HTMLInputElement);

let [row, column] = [0, 0];

export function showInspector(grid: Grid | undefined, position: Position): void {
  [row, column] = position;
  inspector.hidden = !grid;
  if (!grid) inspector.classList.remove("wanted");
  rowLabel.textContent = `Row ${row + 1}`;
  columnLabel.textContent = `Column ${column + 1}`;
  rowMenu.value = grid?.rows[row]?.role ?? "blank";
  columnMenu.value = grid?.columns[column]?.role ?? "blank";
  unit.value = grid?.columns[column]?.unit ?? "";
  rowMenu.disabled = rowMenu.value === "blank";
  columnMenu.disabled = unit.disabled = columnMenu.value === "blank";
}

export function watchInspector(onEdit: (edits: Edits) => void): void {
  // Most tables need no correction, so the controls wait until someone goes into the grid.
  byId("cells", HTMLTableElement).onfocus = () => { inspector.classList.add("wanted"); };
  rowMenu.onchange = () => { onEdit({ rows: { [row]: rowMenu.value as Exclude<RowRole, "blank"> } }); };
  columnMenu.onchange = () => { onEdit({ columns: { [column]: columnMenu.value as Exclude<ColumnRole, "blank"> } }); };
  unit.onchange = () => { onEdit({ units: { [column]: unit.value } }); };
}
