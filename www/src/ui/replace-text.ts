import type { Sentence } from "../types.js";

/** Replaces a sentence as typing would, so that Undo takes it back. Does nothing if the text has moved on. */
export function replaceSentence(box: HTMLInputElement | HTMLTextAreaElement, { statement, start, end }: Sentence, text: string): void {
  if (box.value.slice(start, end).replace(/\s+/g, " ") !== statement) return;
  box.focus({ preventScroll: true });
  box.setSelectionRange(start, end);
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- Nothing else adds to the undo history.
  document.execCommand("insertText", false, text);
}
