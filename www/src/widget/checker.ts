// What a widget does once it is used.
import { element } from "../ui/dom.js";
import { FindingList, type Checked } from "../ui/finding-list.js";
import { replaceSentence } from "../ui/replace-text.js";
import { asSentence, downloaded, tally } from "../ui/wording.js";
import { sharedEngine } from "./engines.js";
import { HostTable } from "./host-table.js";

const STYLE_SHEETS = [new URL("../colours.css", import.meta.url), new URL("../finding.css", import.meta.url)];

export class Checker {
  readonly #findings: FindingList;
  #shown: { table: HostTable; sentences: Checked[] } | undefined;
  /** Counts checks, so that a slow one cannot replace a later one. */
  #latest = 0;

  constructor(
    readonly host: HTMLElement,
    frame: HTMLElement,
    readonly box: HTMLInputElement,
    readonly status: HTMLElement,
  ) {
    const list = Object.assign(element("ol", "findings"), { ariaLabel: "Verdicts", translate: false });
    frame.append(list, ...STYLE_SHEETS.map(({ href }) => Object.assign(element("link", ""), { rel: "stylesheet", href })));
    this.#findings = new FindingList(list, {
      onPick: (index) => { this.#select(index); },
      onCorrect: (sentence, corrected) => {
        replaceSentence(box, sentence, corrected);
        void this.check();
      },
    });
  }

  /** Starts the model's download. A failure is reported when there is something to check. */
  prepare(): void {
    sharedEngine(this.host).catch(() => undefined);
  }

  clear(): void {
    this.#latest++;
    this.#shown?.table.unmark();
    this.#shown = undefined;
    this.#findings.show([], undefined);
    this.status.textContent = "";
  }

  async check(): Promise<void> {
    const text = this.box.value;
    if (!text.trim()) {
      this.clear();
      return;
    }
    const attempt = ++this.#latest;
    const say = (message: string) => {
      if (attempt === this.#latest) this.status.textContent = message;
    };
    say("Checking…");
    try {
      const veritab = await sharedEngine(this.host, (progress) => { say(`Loading the model: ${downloaded(progress)}`); });
      const table = await HostTable.read(this.#findTable(), veritab);
      const located = await veritab.locateSentences(text);
      const findings = await veritab.verify(table.source, located.map(({ statement }) => statement));
      if (attempt !== this.#latest) return;
      this.#shown?.table.unmark();
      this.#shown = { table, sentences: located.map((sentence, index) => ({ ...sentence, finding: findings[index] })) };
      this.#findings.show(this.#shown.sentences, table.grid);
      this.#select(0);
      say(tally(findings.map(({ verdict }) => verdict)) || "There is no sentence to check.");
      this.host.dispatchEvent(new CustomEvent("veritab-findings", { detail: findings, bubbles: true }));
    } catch (error) {
      if (attempt !== this.#latest) return;
      this.clear();
      this.status.textContent = asSentence(error);
    }
  }

  #select(index: number): void {
    this.#findings.select(index);
    this.#shown?.table.mark(this.#shown.sentences[index]?.finding);
  }

  #findTable(): HTMLTableElement {
    const selector = this.host.getAttribute("for");
    if (!selector) throw new Error('This checker has no table. Name one, as in <veritab-check for="#results">.');
    const found = (this.host.getRootNode() as ParentNode).querySelector(selector);
    const table = found instanceof HTMLTableElement ? found : found?.querySelector("table");
    if (!table) throw new Error(`There is no table at ${selector}.`);
    return table;
  }
}
