// Veritab's JavaScript API.
import { checkedText, toDevice, toModels, toQuestions, toStatements, toTable } from "./engine/arguments.js";
import { CLOSED } from "./engine/connection.js";
import { Runner } from "./engine/runner.js";
import type { LoadOptions, Veritab } from "./types.js";

export type * from "./types.js";

/** Loads a model onto a device. Rejects when `webgpu` is asked for and cannot start. */
export async function load(options: LoadOptions = {}): Promise<Veritab> {
  const device = toDevice(options.device);
  const runner = await Runner.start(toModels(options), device, options);
  let baseForTriage: Promise<Runner> | undefined;
  let isClosed = false;

  async function withEncoder(): Promise<Runner> {
    if (isClosed) throw new Error(CLOSED);
    if (runner.recipe === "base") return runner;
    baseForTriage ??= Runner.start({ verdicts: "base", evidence: undefined }, device, options).catch((error: unknown) => {
      baseForTriage = undefined;
      throw error;
    });
    return baseForTriage;
  }

  const locateSentences = async (text: string) => runner.call("sentences", checkedText(text));
  return {
    model: runner.recipe,
    get device() {
      return runner.device;
    },
    verify: async (source, statements, which) => runner.call("verify", toTable(source, which), toStatements(statements)),
    read: async (source, which) => runner.call("read", toTable(source, which)),
    locateSentences,
    sentences: async (text) => (await locateSentences(text)).map(({ statement }) => statement),
    async triage(given) {
      const questions = toQuestions(given);
      return questions.length === 0 ? [] : (await withEncoder()).call("triage", questions);
    },
    close() {
      isClosed = true;
      runner.close();
      baseForTriage?.then((base) => { base.close(); }, () => undefined);
    },
  };
}
