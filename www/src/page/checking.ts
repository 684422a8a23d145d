// Keeps the verdicts in step with the table, the statements and the engine.
import type { Veritab } from "../veritab.js";
import { byId, showError } from "./dom.js";
import { text } from "./editor.js";
import { keepForOffline } from "./offline.js";
import { open, type Opened, type Opening } from "./opening.js";
import { Results } from "./results.js";
import { hideLink } from "./share.js";
import { showRefusedEdit, showTable, showUnreadable } from "./table-panel.js";
import { setChecking, showVerdicts } from "./verdicts.js";

const alert = byId("statements-error", HTMLParagraphElement);

/** What the user has asked for. */
export const wanted: { veritab?: Veritab; opening?: Opening } = {};
/** What the page has got to. */
const shown: { opened?: Opened; results?: Results } = {};

/** Counts changes, so that work on an earlier state of the page is dropped. */
let version = 0;
let isWorking = false;
let timer: ReturnType<typeof setTimeout> | undefined;
/** Set while the page is behind its user. */
let waiting: (() => void)[] | undefined;
let keptOffline: Veritab | undefined;

export function changed(delay = 0): void {
  version++;
  waiting ??= [];
  setChecking(true);
  hideLink();
  clearTimeout(timer);
  timer = setTimeout(() => void refresh(), delay);
}

/** What is on show, once it has caught up: an export must not miss the latest edit, or sentences yet to be checked. */
export async function upToDate(): Promise<typeof shown> {
  if (waiting) await new Promise<void>((resume) => waiting?.push(resume));
  return shown;
}

/** Runs one check at a time, until one finishes with the page as it found it. */
async function refresh(): Promise<void> {
  const { veritab } = wanted;
  if (isWorking || !veritab) return;
  isWorking = true;
  const started = version;
  const isCurrent = () => version === started;
  alert.textContent = "";
  try {
    await readTable(veritab, isCurrent);
    if (isCurrent()) await checkSentences(veritab, isCurrent);
  } catch (error) {
    if (isCurrent()) {
      showVerdicts([], undefined);
      showError(alert, error);
    }
  }
  isWorking = false;
  if (!isCurrent()) return refresh();
  setChecking(false);
  for (const resume of waiting ?? []) resume();
  waiting = undefined;
  // Only now, so that it does not hold up the first verdict.
  if (keptOffline !== veritab) void keepForOffline((keptOffline = veritab));
}

async function readTable(veritab: Veritab, isCurrent: () => boolean): Promise<void> {
  const { opening } = wanted;
  if (!opening || opening === shown.opened?.opening) return;
  try {
    const opened = await open(veritab, opening);
    if (opening === wanted.opening) showTable((shown.opened = opened));
  } catch (error) {
    if (!isCurrent()) return;
    if (opening.beforeEdit && shown.opened) {
      wanted.opening = shown.opened.opening;
      showTable(shown.opened);
      showRefusedEdit(error);
    } else {
      shown.opened = undefined;
      showUnreadable(opening, error);
    }
  }
}

async function checkSentences(veritab: Veritab, isCurrent: () => boolean): Promise<void> {
  const { opened } = shown;
  if (!opened) {
    shown.results = undefined;
    showVerdicts([], undefined);
    return;
  }
  if (shown.results?.veritab !== veritab || shown.results.opened !== opened) shown.results = new Results(veritab, opened);
  const { results } = shown;
  const sentences = await veritab.locateSentences(text());
  for (let hasMore = true; hasMore && isCurrent(); ) {
    hasMore = await results.advance(sentences);
    if (isCurrent()) showVerdicts(results.of(sentences), opened.grid);
  }
}

/** Takes the last table off the page at once: its verdicts no longer hold. */
export function replaceTable(opening: Opening | undefined): void {
  wanted.opening = opening;
  shown.opened = shown.results = undefined;
  showTable(undefined);
  showVerdicts([], undefined);
  changed();
}
