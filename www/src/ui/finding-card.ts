// The parts of a finding, as the page, the widget and the report show them.
import type { Finding, Grid, Verdict } from "../types.js";
import { element } from "./dom.js";
import { count, namedCells, sureness, SYMBOLS } from "./wording.js";

const LISTED_CELLS = 12;

export function drawSymbol(verdict: Verdict): HTMLElement {
  return Object.assign(element("span", "symbol", SYMBOLS[verdict]), { ariaHidden: "true" });
}

/** The working, and how far to trust it. */
export function drawWorking(finding: Finding, grid: Grid): HTMLElement[] {
  const warnings = finding.warnings?.map((warning) => element("p", "warning", warning)) ?? [];
  return [element("p", "explanation", finding.explanation), ...drawClauses(finding), ...warnings, ...drawCells(finding, grid), drawLabel(finding)];
}

export function classesOf({ verdict, program }: Finding): string {
  return `finding ${verdict}${program === null ? " judged" : ""}`;
}

function drawClauses({ clauses }: Finding): HTMLElement[] {
  const items = clauses?.map(({ text, verdict, explanation }) =>
    element("li", verdict, element("b", "", `${SYMBOLS[verdict]} ${verdict}`), " ", element("q", "", text), ` ${explanation}`),
  );
  return items ? [element("ul", "clauses", ...items)] : [];
}

function drawCells({ evidence, verdict, program }: Finding, grid: Grid): HTMLElement[] {
  // No cell was used for such an unknown: its evidence is only what came nearest.
  const cells = verdict === "unknown" && program === null ? [] : namedCells(grid, evidence);
  const items = cells.slice(0, LISTED_CELLS).map(({ name, text }) => element("li", "", `${name}: `, element("b", "", text || "blank")));
  if (cells.length > LISTED_CELLS) items.push(element("li", "", `and ${count(cells.length - LISTED_CELLS, "more cell")}`));
  return items.length > 0 ? [Object.assign(element("ul", "cells", ...items), { ariaLabel: "Cells used" })] : [];
}

function drawLabel({ verdict, probabilities, program, gap }: Finding): HTMLElement {
  const confidence = element("span", "confidence", sureness(probabilities[verdict]));
  confidence.title = Object.entries(probabilities)
    .map(([name, probability]) => `${name} ${(probability * 100).toFixed(2)}%`)
    .join(", ");
  const label = element("p", "label", element("span", "verdict", verdict), " ", confidence);
  if (gap === "not-read") label.append(" ", element("span", "gap", "Not understood: try plainer wording."));
  if (program === null) label.append(" ", element("span", "judgement", "Model’s judgement, not a calculation"));
  return label;
}
