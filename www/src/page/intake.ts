// The ways a table gets into the page: pasted, typed, opened or dropped.
import { byId, watchPicker } from "./dom.js";
import { ofFile, ofText, type Opening } from "./opening.js";

const LONGEST_TO_MEND = 50_000;

const panel = byId("check", HTMLDivElement);
const box = byId("paste", HTMLTextAreaElement);
const picker = byId("file", HTMLInputElement);

let pastedText = "";

/** Puts text that could not be read in the box, where the user can mend it. */
export function offerToMend(): void {
  box.value ||= pastedText;
  pastedText = "";
}

export function clearBox(): void {
  box.value = pastedText = "";
}

/** Calls back with each new table, or with nothing when the user has deleted the one they typed. */
export function watchForTables(onTable: (opening: Opening | undefined) => void): void {
  const replaceWith = (opening: Opening) => {
    clearBox();
    onTable(opening);
  };

  document.addEventListener("paste", (event) => {
    const isForAnotherBox = event.target !== box && event.target instanceof Element && event.target.matches("input, textarea");
    if (!event.clipboardData || panel.hidden || isForAnotherBox) return;
    const table = tableIn(event.clipboardData);
    const isEditing = event.target === box && box.selectionEnd - box.selectionStart < box.value.length;
    if (isEditing && !table) return;
    event.preventDefault();
    const text = event.clipboardData.getData("text/plain");
    // Spreadsheets also put a picture of the cells on the clipboard, so a file comes last.
    const file = table || text ? undefined : event.clipboardData.files[0];
    replaceWith(file ? ofFile(file) : ofText("Your table", table || text));
    pastedText = table || text.length > LONGEST_TO_MEND ? "" : text;
  });

  box.addEventListener("input", () => {
    onTable(box.value.trim() ? ofText("Your table", box.value) : undefined);
  });

  byId("open", HTMLButtonElement).onclick = () => { picker.click(); };
  watchPicker(picker, ([file]) => { replaceWith(ofFile(file)); });

  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    box.classList.add("dropping");
  });
  document.addEventListener("dragleave", () => { box.classList.remove("dropping"); });
  document.addEventListener("drop", (event) => {
    box.classList.remove("dropping");
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    if (!panel.hidden) replaceWith(ofFile(file));
  });
}

/** HTML keeps merged cells. Code editors offer HTML too, but theirs only colours the text. */
function tableIn(clipboard: DataTransfer): string {
  const html = clipboard.getData("text/html");
  return /<table[\s>]/i.test(html) ? html : "";
}
