// Saves the findings as files.
import { element } from "../ui/dom.js";
import type { Checked } from "../ui/finding-list.js";
import { namedCells } from "../ui/wording.js";
import type { Grid } from "../veritab.js";
import { byId, showError } from "./dom.js";
import { toReport } from "./report.js";
import type { Results } from "./results.js";
import { shownSentences } from "./verdicts.js";

/** A spreadsheet's cell holds about 32,000 characters. */
const MOST_CELLS_IN_CSV = 200;

const alert = byId("statements-error", HTMLParagraphElement);

export function watchExports(results: () => Promise<Results | undefined>): void {
  const offer = (id: string, name: string, type: string, write: (results: Results, sentences: Checked[]) => string | Promise<string>) => {
    const save = async () => {
      const [current, sentences] = [await results(), shownSentences()];
      if (!current || sentences.length === 0) throw new Error("There are no findings to export yet.");
      const href = URL.createObjectURL(new Blob([await write(current, sentences)], { type }));
      Object.assign(element("a", ""), { href, download: name }).click();
      setTimeout(() => { URL.revokeObjectURL(href); }, 60_000);
    };
    byId(id, HTMLButtonElement).onclick = () => void save().catch((error: unknown) => { showError(alert, error); });
  };
  offer("export-csv", "findings.csv", "text/csv", ({ opened }, sentences) => toCsv(opened.grid, sentences));
  offer("export-json", "findings.json", "application/json", (_, sentences) => toJson(sentences));
  offer("export-report", "report.html", "text/html", ({ opened, veritab }, sentences) => toReport(opened, sentences, veritab.model));
}

function toJson(sentences: Checked[]): string {
  return `${JSON.stringify(sentences.map(({ finding, statement, fault }) => finding ?? { statement, error: fault }), null, 2)}\n`;
}

function toCsv(grid: Grid, sentences: Checked[]): string {
  const rows = sentences.map(({ statement, finding, fault = "" }) => {
    if (!finding) return [statement, "not checked", "", fault, "", "", ""];
    const { verdict, probabilities, explanation, correction, program, evidence } = finding;
    const cells = namedCells(grid, evidence).map(({ name, text }) => `${name}: ${text}`);
    if (cells.length > MOST_CELLS_IN_CSV) cells.splice(MOST_CELLS_IN_CSV, Infinity, `and ${cells.length - MOST_CELLS_IN_CSV} more`);
    return [statement, verdict, probabilities[verdict].toFixed(3), explanation, correction?.statement ?? "", cells.join("; "), program ?? ""];
  });
  const header = ["statement", "verdict", "probability", "explanation", "correction", "cells", "program"];
  // Without the byte-order mark, Excel takes UTF-8 for another encoding.
  return `\uFEFF${[header, ...rows].map((row) => `${row.map(toField).join(",")}\r\n`).join("")}`;
}

/** A spreadsheet runs a field that opens like a formula, unless an apostrophe comes first. Some split at `;` too. */
function toField(text: string): string {
  return `"${text.replace(/(^|;)(\s*)(?=[=+\-@])/g, "$1$2'").replaceAll('"', '""')}"`;
}
