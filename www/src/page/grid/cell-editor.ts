import { element } from "../../ui/dom.js";

let finish: ((isKept: boolean) => void) | undefined;
let postponed: (() => void) | undefined;

/** Lays a text box over a cell. Enter or leaving keeps its text, and Escape drops it. */
export function editCell(cell: HTMLElement, onText: (text: string) => void): void {
  const before = cell.textContent;
  const box = Object.assign(element("input", ""), { value: before, ariaLabel: "Cell", spellcheck: false });
  const table = cell.closest("table");
  finish = (isKept) => {
    finish = undefined;
    if (document.activeElement === box) table?.focus({ preventScroll: true });
    box.remove();
    if (isKept && box.value !== before) onText((cell.textContent = box.value));
    const work = postponed;
    postponed = undefined;
    work?.();
  };
  box.onblur = finishEditing;
  box.onkeydown = (event) => {
    event.stopPropagation();
    if (!event.isComposing && ["Enter", "Escape"].includes(event.key)) finish?.(event.key === "Enter");
  };
  cell.append(box);
  box.focus({ preventScroll: true });
  box.select();
}

export function finishEditing(): void {
  finish?.(true);
}

/** Runs the latest of such work when the open text box closes. */
export function afterEditing(work: () => void): void {
  postponed = work;
}

export function isEditing(): boolean {
  return finish !== undefined;
}

export function abandonEditing(): void {
  postponed = undefined;
  finish?.(false);
}
