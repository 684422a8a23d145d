// What the page says about the table, around the grid.
import { messageOf } from "../engine/protocol.js";
import { count } from "../ui/wording.js";
import type { Edits } from "../veritab.js";
import { byId, showError } from "./dom.js";
import { showGrid, watchGrid } from "./grid/view.js";
import { showInspector, watchInspector } from "./inspector.js";
import { offerToMend } from "./intake.js";
import { withEdit, type Opened, type Opening } from "./opening.js";

const info = byId("table-info", HTMLParagraphElement);
const alert = byId("table-error", HTMLParagraphElement);
const editAlert = byId("edit-error", HTMLParagraphElement);
const tableMenu = byId("which-table", HTMLSelectElement);
const encodingMenu = byId("encoding", HTMLSelectElement);
const warnings = byId("warnings", HTMLParagraphElement);
const undo = byId("undo", HTMLButtonElement);

let shown: Opened | undefined;

/** Calls back with a function that makes the user's change to the table. */
export function watchTablePanel(onChange: (change: (opening: Opening) => Opening) => void): void {
  const edit = (edits: Edits) => {
    editAlert.textContent = "";
    onChange((opening) => withEdit(opening, edits));
  };
  const reopen = (choice: Partial<Opening>) => {
    onChange((opening) => ({ ...opening, ...choice, edits: undefined, beforeEdit: undefined }));
  };
  tableMenu.onchange = () => { reopen({ table: tableMenu.selectedIndex }); };
  encodingMenu.onchange = () => { reopen({ encoding: encodingMenu.value || undefined }); };
  undo.onclick = () => { onChange((opening) => opening.beforeEdit ?? opening); };
  watchInspector(edit);
  watchGrid({ onCell: (position) => { showInspector(shown?.grid, position); }, onText: (position, text) => { edit({ cells: [[position, text]] }); } });
}

export function showTable(opened: Opened | undefined): void {
  const isSameTable = opened?.source.bytes === shown?.source.bytes && opened?.options.table === shown?.options.table;
  shown = opened;
  alert.textContent = "";
  if (!isSameTable) editAlert.textContent = "";
  const { grid, opening, summaries = [] } = opened ?? {};
  info.textContent = grid && opening ? `${opening.label} · ${count(grid.rows.length, "row")}, ${count(grid.columns.length, "column")}` : "";
  warnings.textContent = grid?.warnings.join(" ") ?? "";
  tableMenu.replaceChildren(...summaries.map((summary, index) => new Option(`${index + 1}. ${summary}`)));
  tableMenu.selectedIndex = opening?.table ?? 0;
  tableMenu.hidden = summaries.length < 2;
  encodingMenu.value = opening?.encoding ?? "";
  encodingMenu.hidden = !opening?.encoding;
  // Not `disabled`, which would drop the keyboard's focus at the last undo.
  undo.ariaDisabled = String(!opening?.beforeEdit);
  showGrid(grid, isSameTable);
}

export function showUnreadable({ name, encoding = "" }: Opening, error: unknown): void {
  showTable(undefined);
  showError(alert, name ? `${name}: ${messageOf(error)}` : error);
  encodingMenu.value = encoding;
  encodingMenu.hidden = !encoding && !/is not valid UTF-8|byte [01] is zero/.test(messageOf(error));
  offerToMend();
}

export function showRefusedEdit(error: unknown): void {
  showError(editAlert, error);
}
