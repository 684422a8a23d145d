// The tab that sorts forum questions.
import { element } from "../ui/dom.js";
import { sureness, tally } from "../ui/wording.js";
import type { Answer, Veritab } from "../veritab.js";
import { byId, showError } from "./dom.js";
import { keepForOffline } from "./offline.js";

/** Answers appear this many at a time. */
const BATCH = 16;

const box = byId("questions", HTMLTextAreaElement);
const category = byId("category", HTMLInputElement);
const list = byId("answers", HTMLOListElement);
const status = byId("triage-summary", HTMLParagraphElement);
const alert = byId("triage-error", HTMLParagraphElement);

let latest = 0;

export function watchTriage(engine: () => Veritab | undefined): void {
  byId("sort", HTMLButtonElement).onclick = () => void sort(engine());
}

async function sort(veritab: Veritab | undefined): Promise<void> {
  const attempt = ++latest;
  const lines = box.value.split("\n").map((line) => line.trim()).filter(Boolean);
  const labels: string[] = [];
  list.replaceChildren();
  alert.textContent = "";
  status.textContent = "Sorting…";
  try {
    if (lines.length === 0) throw new Error("Type or paste some questions first, one on each line.");
    if (!veritab) throw new Error("The model has not loaded yet.");
    const questions = lines.map((subject) => ({ subject, category: category.value.trim() || undefined }));
    for (let start = 0; start < questions.length; start += BATCH) {
      const answers = await veritab.triage(questions.slice(start, start + BATCH));
      if (attempt !== latest) return;
      list.append(...answers.map((answer, index) => drawAnswer(lines[start + index] ?? "", answer)));
      labels.push(...answers.map(({ label }) => label));
    }
    status.textContent = tally(labels);
    void keepForOffline({ model: "base", device: veritab.device });
  } catch (error) {
    if (attempt !== latest) return;
    status.textContent = "";
    showError(alert, error);
  }
}

function drawAnswer(question: string, { label, probabilities }: Answer): HTMLLIElement {
  const confidence = element("span", "confidence", sureness(probabilities[label]));
  return element("li", label, element("b", "kind", label), element("span", "question", question), confidence);
}
