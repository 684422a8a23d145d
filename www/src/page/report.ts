// The printable report: one HTML file with no scripts.
import { download } from "../engine/download.js";
import { element, serialize } from "../ui/dom.js";
import { classesOf, drawSymbol, drawWorking } from "../ui/finding-card.js";
import type { Checked } from "../ui/finding-list.js";
import { count, tally } from "../ui/wording.js";
import type { Grid } from "../veritab.js";
import { drawUnderstoodRows } from "./grid/rows.js";
import type { Opened } from "./opening.js";

const MOST_ROWS = 500;
const STYLE_SHEETS = ["colours.css", "finding.css", "table.css", "report.css"];

export async function toReport({ grid, opening }: Opened, sentences: Checked[], model: string): Promise<string> {
  const date = new Date().toLocaleDateString("en-GB", { dateStyle: "long" });
  const body = element(
    "main",
    "",
    element("h1", "", "Veritab report"),
    element("p", "", `${opening.label}${opening.edits ? ", with corrections" : ""}, checked by the ${model} model on ${date}.`),
    element("h2", "", tally(sentences.map(({ finding }) => finding?.verdict ?? "not checked"))),
    element("ol", "findings", ...sentences.map((sentence) => drawFinding(sentence, grid))),
    element("h2", "", "The table"),
    ...drawTable(grid),
  );
  const sheets = await Promise.all(STYLE_SHEETS.map((file) => download(new URL(`../${file}`, import.meta.url), "default")));
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Veritab report</title>
<style>${await new Blob(sheets).text()}</style>
${serialize(body)}
</html>
`;
}

function drawFinding({ statement, finding, fault = "" }: Checked, grid: Grid): HTMLLIElement {
  const head = element("p", "statement", statement);
  if (!finding) return element("li", "finding unchecked", head, element("p", "explanation", `Not checked: ${fault}`));
  const card = element("li", `${classesOf(finding)} selected`, drawSymbol(finding.verdict), head, ...drawWorking(finding, grid));
  if (finding.correction) card.append(element("p", "explanation", `Corrected: ${finding.correction.statement}`));
  return card;
}

function drawTable(grid: Grid): HTMLElement[] {
  const table = element("table", "", ...drawUnderstoodRows(grid, { start: 0, end: MOST_ROWS }).map(({ line }) => line));
  if (grid.caption) table.createCaption().textContent = grid.caption;
  const left = grid.rows.length - MOST_ROWS;
  const notes = [left > 0 ? `Checked, but not printed: ${count(left, "more row")}.` : "", grid.notes, ...grid.warnings];
  return [table, ...notes.filter(Boolean).map((note) => element("p", "notes", note))];
}
