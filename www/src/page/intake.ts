// The ways a table gets into the page: pasted, typed, opened or dropped.
import type { Source } from "../veritab.js";
import { byId } from "./dom.js";

const box = byId("paste", HTMLTextAreaElement);
const statements = byId("statements", HTMLTextAreaElement);
const picker = byId("file", HTMLInputElement);

/** Calls back with each new table, or with nothing when the user has deleted the one they typed. */
export function watchForTables(onTable: (source: Source | File | undefined) => void): void {
  const replaceWith = (source: Source | File) => {
    box.value = "";
    onTable(source);
  };

  document.addEventListener("paste", (event) => {
    if (!event.clipboardData || event.target === statements) return;
    const html = event.clipboardData.getData("text/html");
    // HTML keeps merged cells. Code editors offer HTML too, but theirs only colours the text.
    const hasTable = /<table[\s>]/i.test(html);
    const isEditing = event.target === box && box.selectionEnd - box.selectionStart < box.value.length;
    if (isEditing && !hasTable) return;
    event.preventDefault();
    const text = hasTable ? html : event.clipboardData.getData("text/plain");
    // Spreadsheets also put a picture of the cells on the clipboard, so a file comes last.
    replaceWith(text || (event.clipboardData.files[0] ?? ""));
  });

  box.addEventListener("input", () => {
    onTable(box.value.trim() ? box.value : undefined);
  });

  byId("open", HTMLButtonElement).addEventListener("click", () => {
    picker.click();
  });
  picker.addEventListener("change", () => {
    if (picker.files?.[0]) replaceWith(picker.files[0]);
    // Or opening the same file again, after an edit, would be no change.
    picker.value = "";
  });

  document.addEventListener("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    box.classList.add("dropping");
  });
  document.addEventListener("dragleave", () => {
    box.classList.remove("dropping");
  });
  document.addEventListener("drop", (event) => {
    box.classList.remove("dropping");
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    replaceWith(file);
  });
}
