// The theme menu. Its choice is the only thing about a user that the page stores.
import { byId } from "./dom.js";

const KEY = "veritab-theme";
const menu = byId("theme", HTMLSelectElement);

/** A browser that blocks storage throws at the mere mention of it. */
function storage(): Storage | undefined {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}

export function watchTheme(): void {
  document.documentElement.dataset.theme = menu.value = storage()?.getItem(KEY) ?? "system";
  menu.onchange = () => {
    document.documentElement.dataset.theme = menu.value;
    storage()?.setItem(KEY, menu.value);
  };
}
