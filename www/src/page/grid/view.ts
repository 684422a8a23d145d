// The editable grid. Of a long table it draws only the rows in view.
import { element } from "../../ui/dom.js";
import type { Finding, Grid, Position } from "../../veritab.js";
import { byId } from "../dom.js";
import { abandonEditing, afterEditing, editCell, finishEditing, isEditing } from "./cell-editor.js";
import { moved } from "./keys.js";
import { drawColumnTags, drawSpacer, drawTaggedRows, drawWidths } from "./parts.js";
import { spanAt } from "./spans.js";
import { Scale } from "./window.js";

const MOST_DRAWN_ROWS = 150;
const MOST_PINNED_ROWS = 4;
const ROW_HEIGHT_REM = 2.25;

const frame = byId("grid", HTMLDivElement);
const table = byId("cells", HTMLTableElement);
const notes = byId("notes", HTMLParagraphElement);
const [head, body] = [element("thead", ""), element("tbody", "")];

interface Listeners {
  onCell(position: Position): void;
  onText(position: Position, text: string): void;
}

let listeners: Listeners | undefined;
let grid: Grid | undefined;
/** How many rows stay in view at the top of a long table. Unset for a short one. */
let pinned: number | undefined;
let drawnWindow = "";
let current: Position = [0, 0];
let evidence = { cells: new Set<string>(), finding: undefined as Finding | undefined };

export function watchGrid(given: Listeners): void {
  listeners = given;
  frame.addEventListener("scroll", drawWindow, { passive: true });
  new ResizeObserver(() => requestAnimationFrame(drawWindow)).observe(frame);
  table.onclick = ({ target }) => {
    const position = isEditing() ? undefined : (target as Element).closest<HTMLElement>("[data-position]")?.dataset.position;
    if (position) moveTo(position.split(",").map(Number) as Position);
  };
  table.ondblclick = edit;
  table.onkeydown = (event) => {
    const to = grid && moved(grid, current, event);
    const isTyping = event.key.length === 1 && !event.ctrlKey && !event.metaKey && !event.altKey;
    if (to) moveTo(to);
    else if (isTyping || ["Enter", "F2", "Backspace"].includes(event.key)) edit();
    else return;
    // A character goes on to the text box that has just opened.
    if (to || event.key === "Enter") event.preventDefault();
  };
}

export function showGrid(next: Grid | undefined, keepsPlace: boolean): void {
  if (keepsPlace && isEditing()) {
    // The user has gone on to another cell while their last edit was being read.
    afterEditing(() => { showGrid(next, true); });
    return;
  }
  abandonEditing();
  grid = next;
  frame.hidden = !grid;
  if (!keepsPlace) [current, evidence] = [[0, 0], { cells: new Set(), finding: undefined }];
  listeners?.onCell(current);
  if (!grid) {
    table.replaceChildren();
    return;
  }
  const leading = grid.rows.findIndex(({ role }) => role === "data" || role === "section");
  pinned = grid.rows.length <= MOST_DRAWN_ROWS ? undefined : leading > MOST_PINNED_ROWS ? 0 : Math.max(leading, 0);
  table.classList.toggle("long", pinned !== undefined);
  table.style.setProperty("--row-height", `${rowHeight()}px`);
  table.ariaRowCount = String(grid.rows.length + 1);
  notes.textContent = grid.notes;
  head.replaceChildren(drawColumnTags(grid), ...drawTaggedRows(grid, { start: 0, end: pinned ?? 0 }));
  if (pinned === undefined) body.replaceChildren(...drawTaggedRows(grid, { start: 0, end: grid.rows.length }));
  const caption = grid.caption ? [element("caption", "", grid.caption)] : [];
  table.replaceChildren(...caption, ...(pinned === undefined ? [] : [drawWidths(grid)]), head, body);
  if (!keepsPlace) frame.scrollTo(0, 0);
  drawnWindow = "";
  drawWindow();
  paint();
}

export function markCells(finding: Finding | undefined): void {
  if (finding === evidence.finding) return;
  evidence = { cells: new Set(finding?.evidence.map(String)), finding };
  paint();
  const isValue = ([row, column]: Position) => grid?.rows[row]?.role !== "header" && grid?.columns[column]?.role !== "label";
  const first = finding?.evidence.find(isValue) ?? finding?.evidence[0];
  // Someone who is correcting the table keeps their place in it.
  if (first && !frame.parentElement?.querySelector("#grid:focus-within, #inspector:focus-within")) reveal(first);
}

function rowHeight(): number {
  return Math.round(ROW_HEIGHT_REM * parseFloat(getComputedStyle(document.documentElement).fontSize));
}

function scale(): Scale | undefined {
  if (!grid || pinned === undefined) return undefined;
  const above = head.offsetHeight + (table.caption?.offsetHeight ?? 0);
  return new Scale({ start: pinned, end: grid.rows.length }, rowHeight(), Math.max(frame.clientHeight - above, rowHeight()));
}

function drawWindow(): void {
  const window = scale()?.windowAt(frame.scrollTop);
  if (!grid || !window || JSON.stringify(window) === drawnWindow) return;
  drawnWindow = JSON.stringify(window);
  finishEditing();
  body.replaceChildren(...drawSpacer(window.above), ...drawTaggedRows(grid, window), ...drawSpacer(window.below));
  paint();
}

function paint(): void {
  table.dataset.verdict = evidence.finding?.verdict ?? "";
  const active = cellAt(current);
  for (const cell of table.querySelectorAll<HTMLElement>("[data-position]")) {
    const isMarked = evidence.cells.has(cell.dataset.position ?? "");
    cell.classList.toggle("marked", isMarked);
    cell.classList.toggle("current", cell === active);
    cell.ariaDescription = isMarked ? "evidence" : null;
  }
  if (active) table.setAttribute("aria-activedescendant", active.id);
  else table.removeAttribute("aria-activedescendant");
}

function cellAt(position: Position): HTMLElement | null {
  const [row, column] = grid ? spanAt(grid, position).origin : position;
  // A lone title has only its first cell.
  return table.querySelector(`#cell-${row}-${column}`) ?? table.querySelector(`#cell-${row}-0`);
}

function moveTo(position: Position): void {
  current = position;
  reveal(position);
  paint();
  listeners?.onCell(position);
}

function edit(): void {
  if (isEditing()) return;
  reveal(current);
  const cell = cellAt(current);
  const position = cell?.dataset.position?.split(",").map(Number) as Position;
  if (cell) editCell(cell, (text) => listeners?.onText(position, text));
}

/** Scrolls the frame to a cell. `scrollIntoView` would move the whole page while the user types. */
function reveal(position: Position): void {
  frame.scrollTop = scale()?.scrollToShow(position[0], frame.scrollTop) ?? frame.scrollTop;
  drawWindow();
  const [inner, outer] = [cellAt(position)?.getBoundingClientRect(), frame.getBoundingClientRect()];
  if (!inner) return;
  const beyond = (start: number, end: number, room: number) => Math.min(Math.max(end - room, 0), start);
  if (pinned === undefined) frame.scrollTop += beyond(inner.top - outer.top, inner.bottom - outer.top, frame.clientHeight);
  frame.scrollLeft += beyond(inner.left - outer.left, inner.right - outer.left, frame.clientWidth);
}
