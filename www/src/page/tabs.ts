import { byId } from "./dom.js";

/** Shows the panel of the tab that is picked, by pointer or with the arrow keys. */
export function watchTabs(): void {
  const tabs = [...document.querySelectorAll<HTMLElement>('[role="tab"]')];
  tabs.forEach((tab, index) => {
    tab.onclick = () => {
      for (const other of tabs) {
        other.ariaSelected = String(other === tab);
        other.tabIndex = other === tab ? 0 : -1;
        byId(other.getAttribute("aria-controls") ?? "", HTMLDivElement).hidden = other !== tab;
      }
    };
    tab.onkeydown = ({ key }) => {
      const step = Number(key === "ArrowRight") - Number(key === "ArrowLeft");
      const next = step === 0 ? undefined : tabs.at((index + step) % tabs.length);
      next?.focus();
      next?.click();
    };
  });
}
