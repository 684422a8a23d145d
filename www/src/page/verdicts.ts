// Shows the checked sentences in the editor, the list and the grid, and keeps the same one selected in all three.
import { FindingList, type Checked } from "../ui/finding-list.js";
import { tally } from "../ui/wording.js";
import type { Grid } from "../veritab.js";
import { byId } from "./dom.js";
import { correct, markSentences, selectSentence, sentenceAtCaret } from "./editor.js";
import { markCells } from "./grid/view.js";

const list = byId("findings", HTMLOListElement);
const summary = byId("summary", HTMLParagraphElement);
const spoken = byId("spoken", HTMLParagraphElement);
const findings = new FindingList(list, { onPick: select, onCorrect: correct });

let shown: Checked[] = [];
let selected = 0;

export function shownSentences(): Checked[] {
  return shown;
}

export function showVerdicts(sentences: Checked[], grid: Grid | undefined): void {
  shown = sentences;
  markSentences(sentences);
  findings.show(sentences, grid);
  summary.textContent = tally(sentences.map(({ finding }) => finding?.verdict ?? "not checked"));
  const atCaret = sentenceAtCaret();
  select(atCaret >= 0 ? atCaret : Math.max(Math.min(selected, sentences.length - 1), 0));
}

/** The list fades while it is out of date. */
export function setChecking(isChecking: boolean): void {
  list.ariaBusy = String(isChecking);
}

export function followCaret(): void {
  const atCaret = sentenceAtCaret();
  if (atCaret >= 0 && atCaret !== selected) select(atCaret);
}

function select(index: number): void {
  selected = index;
  const finding = shown[index]?.finding;
  findings.select(index);
  selectSentence(index);
  markCells(finding);
  // The marks in the editor are only for the eye.
  const words = finding && sentenceAtCaret() === index ? `${finding.verdict}. ${finding.explanation}` : "";
  if (spoken.textContent !== words) spoken.textContent = words;
}
