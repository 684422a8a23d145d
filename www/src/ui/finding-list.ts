import type { Finding, Grid, Sentence } from "../types.js";
import { button, element } from "./dom.js";
import { classesOf, drawSymbol, drawWorking } from "./finding-card.js";

/** A sentence with its finding, or with why it has none. */
export interface Checked extends Sentence {
  finding?: Finding;
  fault?: string;
}

interface Listeners {
  onPick(index: number): void;
  onCorrect(sentence: Sentence, corrected: string): void;
}

/** A list of findings, one of which is selected. */
export class FindingList {
  #heads: HTMLButtonElement[] = [];

  constructor(
    readonly list: HTMLOListElement,
    readonly listeners: Listeners,
  ) {}

  show(sentences: Checked[], grid: Grid | undefined): void {
    const focused = [...this.list.children].findIndex((card) => card.matches(":focus-within"));
    this.#heads = [];
    this.list.replaceChildren(...(grid ? sentences.map((sentence, index) => this.#drawCard(sentence, index, grid)) : []));
    this.#heads[focused]?.focus({ preventScroll: true });
  }

  select(index: number): void {
    this.#heads.forEach((head, other) => {
      head.ariaPressed = String(other === index);
      head.parentElement?.classList.toggle("selected", other === index);
    });
  }

  #drawCard(sentence: Checked, index: number, grid: Grid): HTMLLIElement {
    const { finding, fault = "" } = sentence;
    const head = Object.assign(element("button", "statement", sentence.statement), { type: "button" });
    head.ariaLabel = `${finding?.verdict ?? "not checked"}: ${sentence.statement}`;
    head.onkeydown = (event) => {
      const next = this.#heads[index + Number(event.key === "ArrowDown") - Number(event.key === "ArrowUp")];
      if (!next || next === head) return;
      event.preventDefault();
      next.focus();
      next.click();
    };
    this.#heads.push(head);
    const card = finding
      ? element("li", classesOf(finding), drawSymbol(finding.verdict), head, ...drawWorking(finding, grid))
      : element("li", "finding unchecked", head, element("p", "explanation", `Not checked: ${fault}`));
    card.onclick = () => { this.listeners.onPick(index); };
    if (finding?.correction) {
      const { written, right, statement } = finding.correction;
      const correct = () => {
        this.listeners.onCorrect(sentence, statement);
        // The button is about to go, and the keyboard's place with it.
        head.focus({ preventScroll: true });
      };
      card.append(button("correction", correct, `Change ${written} to ${right}`));
    }
    return card;
  }
}
