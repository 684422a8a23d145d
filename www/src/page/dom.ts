import { asSentence } from "../ui/wording.js";

/** The element with an id in index.html. */
export function byId<T extends HTMLElement>(id: string, type: new () => T): T {
  const found = document.getElementById(id);
  if (!(found instanceof type)) throw new Error(`The page has no ${type.name} #${id}.`);
  return found;
}

/** Shows an error's message in an alert, which the style sheet hides while it is empty. */
export function showError(alert: HTMLElement, error: unknown): void {
  alert.textContent = asSentence(error);
}

/** Calls back with the files that the user chooses. */
export function watchPicker(picker: HTMLInputElement, onFiles: (files: [File, ...File[]]) => void): void {
  picker.addEventListener("change", () => {
    const [first, ...others] = Array.from(picker.files ?? []);
    // Or opening the same file again, after an edit, would be no change.
    picker.value = "";
    if (first) onFiles([first, ...others]);
  });
}
