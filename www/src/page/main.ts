// The page: keeps the verdicts in step with the table, the statements and the device.
import type { Finding, Grid, Source, Veritab } from "../veritab.js";
import { watchDevice } from "./device.js";
import { byId, count, showError } from "./dom.js";
import * as example from "./example.js";
import { showChecking, showFindings } from "./findings.js";
import { showGrid } from "./grid.js";
import { watchForTables } from "./intake.js";

const TYPING_PAUSE_MS = 200;

const statements = byId("statements", HTMLTextAreaElement);
const statementsAlert = byId("statements-error", HTMLParagraphElement);
const tableAlert = byId("table-error", HTMLParagraphElement);
const tableInfo = byId("table-info", HTMLParagraphElement);
const tableMenu = byId("which-table", HTMLSelectElement);
const warnings = byId("warnings", HTMLParagraphElement);

let veritab: Veritab | undefined;
/** What the user gave, and its tables once they are read. */
let given: Source | File | undefined = example.table;
let opened: { source: Source; grids: Grid[] } | undefined;

/** Counts changes, so that work on an earlier state of the page is dropped. */
let version = 0;
let working = false;
let timer: number | undefined;

function changed(delay = 0): void {
  version++;
  showChecking();
  clearTimeout(timer);
  timer = setTimeout(() => void refresh(), delay);
}

/** Runs one check at a time, until one finishes with the page as it found it. */
async function refresh(): Promise<void> {
  if (working || !veritab) return;
  working = true;
  const started = version;
  const isCurrent = () => version === started;
  let alert = tableAlert;
  try {
    if (given !== undefined && !opened) {
      const source = given instanceof File ? { bytes: new Uint8Array(await given.arrayBuffer()), name: given.name } : given;
      const grids = await veritab.read(source);
      if (!isCurrent()) return;
      opened = { source, grids };
      showTables(grids);
    }
    alert = statementsAlert;
    const sentences = await veritab.sentences(statements.value);
    const table = tableMenu.selectedIndex;
    const findings = opened && sentences.length > 0 ? await veritab.verify(opened.source, sentences, { table }) : [];
    if (isCurrent()) show(findings);
  } catch (error) {
    if (!isCurrent()) return;
    show([]);
    showError(alert, error);
  } finally {
    working = false;
    if (!isCurrent()) void refresh();
  }
}

function show(findings: Finding[]): void {
  tableAlert.textContent = statementsAlert.textContent = "";
  const grid = opened?.grids[tableMenu.selectedIndex];
  const name = given === example.table ? "Example" : given instanceof File ? given.name : "Your table";
  tableInfo.textContent = grid ? `${name} · ${size(grid)}` : "";
  warnings.textContent = grid?.warnings.join(" ") ?? "";
  showFindings(findings, (finding) => {
    showGrid(grid, finding);
  });
}

/** Fills the menu of tables, and draws the first with no verdicts: those of the last table no longer hold. */
function showTables(grids: Grid[]): void {
  tableMenu.replaceChildren(...grids.map((grid, index) => new Option(`${index + 1}. ${grid.summary}`)));
  tableMenu.hidden = grids.length < 2;
  show([]);
  showChecking();
}

function size({ rows, columns }: Grid): string {
  return `${count(rows.length, "row")}, ${count(columns.length, "column")}`;
}

statements.value = example.statements;
statements.addEventListener("input", () => {
  changed(TYPING_PAUSE_MS);
});
tableMenu.addEventListener("change", () => {
  show([]);
  changed();
});
watchForTables((source) => {
  if (statements.value === example.statements) statements.value = "";
  given = source;
  opened = undefined;
  showTables([]);
  changed();
});
watchDevice((loaded) => {
  veritab = loaded;
  changed();
});
