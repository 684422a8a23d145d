import { messageOf } from "../engine/protocol.js";
import type { Checked } from "../ui/finding-list.js";
import type { Sentence, Veritab } from "../veritab.js";
import type { Opened } from "./opening.js";

/** Verdicts appear this many at a time. */
const BATCH = 24;

/** What an engine has said about a table, so that typing checks only the sentences that changed. */
export class Results {
  readonly #known = new Map<string, Pick<Checked, "finding" | "fault">>();

  constructor(
    readonly veritab: Veritab,
    readonly opened: Opened,
  ) {}

  /** Those of the sentences that have been checked. */
  of(sentences: Sentence[]): Checked[] {
    return sentences.flatMap((sentence) => {
      const known = this.#known.get(sentence.statement);
      return known ? [{ ...sentence, ...known }] : [];
    });
  }

  /** Checks some more of the sentences, and says whether any are left. */
  async advance(sentences: Sentence[]): Promise<boolean> {
    const waiting = [...new Set(sentences.map(({ statement }) => statement))].filter((statement) => !this.#known.has(statement));
    if (waiting.length > 0) await this.#check(waiting.slice(0, BATCH));
    return waiting.length > BATCH;
  }

  /** One sentence that cannot be checked must not cost the others their verdicts. */
  async #check(statements: string[]): Promise<void> {
    try {
      const findings = await this.veritab.verify(this.opened.source, statements, this.opened.options);
      statements.forEach((statement, index) => this.#known.set(statement, { finding: findings[index] }));
    } catch (error) {
      const [, number, cause = ""] = /^statement (\d+) (.*)/.exec(messageOf(error)) ?? [];
      const [faulty] = number ? statements.splice(Number(number) - 1, 1) : [];
      if (faulty === undefined) throw error;
      this.#known.set(faulty, { fault: `it ${cause}.` });
      await this.#check(statements);
    }
  }
}
