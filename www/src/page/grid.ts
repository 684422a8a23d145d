// Draws the table and marks a finding's cells.
import type { Finding, Grid, Position, Span } from "../veritab.js";
import { byId, count, element } from "./dom.js";

/** A long table is drawn as its first rows and the first of its marked rows. Every row is checked all the same. */
const FIRST_ROWS = 200;
const MARKED_ROWS = 200;

const frame = byId("grid", HTMLDivElement);

/** Rows `start` up to, but not including, `end`. */
interface Run {
  start: number;
  end: number;
}

export function showGrid(grid: Grid | undefined, finding?: Finding): void {
  frame.hidden = !grid;
  if (!grid) {
    frame.replaceChildren();
    return;
  }
  const evidence = finding?.evidence ?? [];
  const marked = new Set(evidence.map(key));
  const table = element("table", finding?.verdict ?? "");
  if (grid.caption) table.createCaption().textContent = grid.caption;
  let drawn = 0;
  for (const run of runsToDraw(grid, evidence)) {
    if (run.start > drawn) table.append(drawGap(grid, run.start - drawn));
    table.append(drawRun(grid, run, marked));
    drawn = run.end;
  }
  if (drawn < grid.rows.length) table.append(drawGap(grid, grid.rows.length - drawn));
  frame.replaceChildren(table, ...(grid.notes ? [element("p", "notes", grid.notes)] : []));
  reveal(table.querySelector("td.marked") ?? table.querySelector(".marked"));
}

function key([row, column]: Position): string {
  return `${row},${column}`;
}

function runsToDraw(grid: Grid, evidence: Position[]): Run[] {
  let run = { start: 0, end: Math.min(FIRST_ROWS, grid.rows.length) };
  const runs = [run];
  const markedRows = new Set(evidence.map(([row]) => row).filter((row) => row >= FIRST_ROWS));
  for (const row of [...markedRows].sort((a, b) => a - b).slice(0, MARKED_ROWS)) {
    if (row === run.end) run.end++;
    else runs.push((run = { start: row, end: row + 1 }));
  }
  return runs;
}

/** The span, if any, that covers each position of a run. */
function spansIn(grid: Grid, { start, end }: Run): Map<string, Span> {
  const covering = new Map<string, Span>();
  for (const span of grid.spans) {
    const [top, left] = span.origin;
    for (let row = Math.max(top, start); row < Math.min(top + span.rows, end); row++) {
      for (let column = left; column < left + span.columns; column++) covering.set(key([row, column]), span);
    }
  }
  return covering;
}

function drawRun(grid: Grid, run: Run, marked: Set<string>): HTMLTableSectionElement {
  const body = element("tbody", "");
  const spans = spansIn(grid, run);
  grid.rows.slice(run.start, run.end).forEach(({ role, cells }, offset) => {
    const row = run.start + offset;
    const line = body.appendChild(element("tr", role));
    // A lone title or note runs across the row, as it does in a spreadsheet.
    const runsAcross =
      (role === "title" || role === "note") &&
      cells.every((text, column) => (column === 0 || !text) && !spans.has(key([row, column])));
    (runsAcross ? cells.slice(0, 1) : cells).forEach((text, column) => {
      const own: Span = { origin: [row, column], rows: 1, columns: runsAcross ? cells.length : 1 };
      const span = spans.get(key([row, column])) ?? own;
      const [top, left] = span.origin;
      if (column !== left || row !== Math.max(top, run.start)) return;
      const isHeader = role === "header" || grid.columns[column]?.role === "label";
      const isMarked = marked.has(key(span.origin));
      const cell = element(isHeader ? "th" : "td", "", isMarked ? element("mark", "", text) : text);
      if (isHeader) cell.scope = role === "header" ? "col" : "row";
      if (span.rows > 1) cell.rowSpan = Math.min(top + span.rows, run.end) - row;
      if (span.columns > 1) cell.colSpan = span.columns;
      else if (grid.columns[column]?.kind === "number") cell.classList.add("numeric");
      cell.classList.toggle("marked", isMarked);
      cell.dataset.position = key(span.origin);
      line.append(cell);
    });
  });
  return body;
}

function drawGap(grid: Grid, rows: number): HTMLTableSectionElement {
  const cell = element("td", "", `${count(rows, "row")} checked but not shown`);
  cell.colSpan = grid.columns.length;
  return element("tbody", "", element("tr", "gap", cell));
}

/** Scrolls the table's frame to a cell. `scrollIntoView` would move the whole page while the user types. */
function reveal(cell: Element | null): void {
  if (!cell) return;
  const [inner, outer] = [cell.getBoundingClientRect(), frame.getBoundingClientRect()];
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    frame.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
  }
  if (inner.left < outer.left || inner.right > outer.right) {
    frame.scrollLeft += inner.left - outer.left - (outer.width - inner.width) / 2;
  }
}
