// The list of verdicts, one of which is selected.
import type { Finding, Verdict } from "../veritab.js";
import { byId, element } from "./dom.js";

const SYMBOLS: Record<Verdict, string> = { entailed: "✓", refuted: "✗", unknown: "?" };

const list = byId("findings", HTMLOListElement);
const summary = byId("summary", HTMLParagraphElement);

let shown: Finding[] = [];
let selectedIndex = 0;

/** Lists findings and selects the first new one, which is the one being typed. */
export function showFindings(findings: Finding[], onSelect: (finding: Finding | undefined) => void): void {
  const known = new Set(shown.map(({ statement }) => statement));
  const firstNew = findings.findIndex(({ statement }) => !known.has(statement));
  shown = findings;

  const buttons = findings.map(drawFinding);
  const select = (index: number) => {
    selectedIndex = index;
    buttons.forEach((button, other) => (button.ariaPressed = String(other === index)));
    onSelect(findings[index]);
  };
  buttons.forEach((button, index) => {
    button.onclick = () => {
      select(index);
    };
    button.onkeydown = (event) => {
      const next = buttons[index + Number(event.key === "ArrowDown") - Number(event.key === "ArrowUp")];
      if (!next || next === button) return;
      event.preventDefault();
      next.focus();
      next.click();
    };
  });

  const hadFocus = list.contains(document.activeElement);
  list.replaceChildren(...buttons.map((button) => element("li", "", button)));
  list.ariaBusy = "false";
  summary.textContent = summarize(findings);
  select(firstNew >= 0 ? firstNew : Math.min(selectedIndex, Math.max(findings.length - 1, 0)));
  if (hadFocus) buttons[selectedIndex]?.focus();
}

/** Fades the list while it is out of date. */
export function showChecking(): void {
  list.ariaBusy = "true";
}

function drawFinding({ statement, verdict, probabilities, explanation, program }: Finding): HTMLButtonElement {
  const symbol = element("span", "symbol", SYMBOLS[verdict]);
  symbol.ariaHidden = "true";
  const label = element("span", "label", element("span", "verdict", verdict), drawConfidence(verdict, probabilities));
  if (program === null) label.append(element("span", "judgement", "Model’s judgement, not a calculation"));
  const button = element(
    "button",
    `finding ${verdict}`,
    symbol,
    element("span", "statement", statement),
    element("span", "explanation", explanation),
    label,
  );
  button.classList.toggle("judged", program === null);
  button.type = "button";
  return button;
}

function drawConfidence(verdict: Verdict, probabilities: Finding["probabilities"]): HTMLElement {
  // Rounded down, so that the page never claims certainty.
  const confidence = element("span", "confidence", `${Math.min(Math.floor(probabilities[verdict] * 100), 99)}% sure`);
  confidence.title = Object.entries(probabilities)
    .map(([name, probability]) => `${name} ${(probability * 100).toFixed(2)}%`)
    .join(", ");
  return confidence;
}

function summarize(findings: Finding[]): string {
  return Object.keys(SYMBOLS)
    .map((verdict) => ({ verdict, amount: findings.filter((finding) => finding.verdict === verdict).length }))
    .filter(({ amount }) => amount > 0)
    .map(({ verdict, amount }) => `${amount} ${verdict}`)
    .join(" · ");
}
