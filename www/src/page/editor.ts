// The box of statements. A copy of its text lies behind it and carries the marks, so typing stays the browser's own.
import { element } from "../ui/dom.js";
import type { Checked } from "../ui/finding-list.js";
import { replaceSentence } from "../ui/replace-text.js";
import { SYMBOLS } from "../ui/wording.js";
import type { Sentence } from "../veritab.js";
import { byId } from "./dom.js";

const box = byId("statements", HTMLTextAreaElement);
const backdrop = byId("marks", HTMLDivElement);

/** The sentences that are marked, and the text that their places are in. */
let marked = { text: "", sentences: [] as Checked[] };
let selected = -1;

export function text(): string {
  return box.value;
}

export function setText(value: string): void {
  box.value = value;
  markSentences([]);
}

export function correct(sentence: Sentence, corrected: string): void {
  replaceSentence(box, sentence, corrected);
}

export function markSentences(sentences: Checked[]): void {
  marked = { text: box.value, sentences };
  draw();
}

export function selectSentence(index: number): void {
  selected = index;
  draw();
}

/** The index of the sentence that the user is in or has just left, or -1 when they are not in the box. */
export function sentenceAtCaret(): number {
  return document.activeElement === box ? marked.sentences.findLastIndex(({ start }) => start <= box.selectionStart) : -1;
}

export function watchEditor(onInput: () => void, onCaret: () => void): void {
  box.addEventListener("input", () => {
    draw();
    onInput();
  });
  for (const type of ["selectionchange", "focus", "click", "keyup"]) {
    box.addEventListener(type, () => {
      if (box.value === marked.text) onCaret();
    });
  }
}

function draw(): void {
  const now = box.value;
  const place = follow(marked.text, now);
  const pieces = document.createDocumentFragment();
  let drawn = 0;
  marked.sentences.forEach((sentence, index) => {
    const start = place(sentence);
    if (start === undefined || !sentence.finding) return;
    const { verdict } = sentence.finding;
    const end = start + sentence.end - sentence.start;
    const mark = element("mark", index === selected ? `${verdict} selected` : verdict, now.slice(start, end));
    mark.dataset.symbol = SYMBOLS[verdict];
    pieces.append(now.slice(drawn, start), mark);
    drawn = end;
  });
  // A closing line break takes room in a text box, but here only with something after it.
  pieces.append(`${now.slice(drawn)}\n`);
  backdrop.replaceChildren(pieces);
}

/** Where a sentence starts after an edit, unless the edit touched it. */
function follow(before: string, after: string): (sentence: Sentence) => number | undefined {
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (head + tail < shorter && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  return ({ start, end }) => (end <= head ? start : start >= before.length - tail ? start + after.length - before.length : undefined);
}
