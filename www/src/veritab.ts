// Veritab's JavaScript API.
import { Connection } from "./connection.js";
import type { Setup } from "./protocol.js";
import type { LoadOptions, Source, TableFile, Veritab } from "./types.js";

export type * from "./types.js";

/** Loads a model onto a device. Rejects when `webgpu` is asked for and there is no adapter. */
export async function load({ model = "lite", evidenceModel, device = "auto" }: LoadOptions = {}): Promise<Veritab> {
  expectOneOf("device", device, ["auto", "webgpu", "cpu"]);
  const setup = {
    device,
    model: model === "lite" ? undefined : bundleUrl(model),
    evidenceModel: evidenceModel === undefined ? undefined : bundleUrl(evidenceModel),
  };
  // An adapter that cannot start is no reason for `auto` to fail.
  return device === "auto" ? connect(setup).catch(() => connect({ ...setup, device: "cpu" })) : connect(setup);
}

async function connect(setup: Setup): Promise<Veritab> {
  const connection = new Connection(setup);
  const device = await connection.call("device").catch((error: unknown) => {
    connection.close();
    throw error;
  });
  return {
    device,
    async verify(source, statements, { table } = {}) {
      if (!isStrings(statements)) throw new TypeError("The statements must be an array of strings.");
      if (table !== undefined && !(Number.isInteger(table) && table >= 0 && table < 2 ** 31)) {
        throw new TypeError("`table` must be a table's index, from 0.");
      }
      return connection.call("verify", toFile(source), table, statements);
    },
    read: async (source) => connection.call("read", toFile(source)),
    async sentences(text) {
      if (typeof text !== "string") throw new TypeError("The text must be a string.");
      return connection.call("sentences", text);
    },
    close() {
      connection.close();
    },
  };
}

// Callers need not use TypeScript, and wasm-bindgen turns an argument of the wrong type into nonsense, not an error.

function expectOneOf(option: string, value: string, known: string[]): void {
  if (!known.includes(value)) throw new TypeError(`Unknown ${option} "${value}". Choose from: ${known.join(", ")}.`);
}

/** Resolved here, since the worker's base is its own script. A bare word is more likely a misspelt name than a URL. */
function bundleUrl(model: unknown): string {
  if (model instanceof URL) return model.href;
  if (typeof model === "string" && model.includes("/")) return new URL(model, location.href).href;
  throw new TypeError(`Unknown model "${String(model)}". Use "lite", or a bundle's URL, such as "./models/tapas".`);
}

function isStrings(value: unknown): boolean {
  return Array.isArray(value) && value.every((item) => typeof item === "string");
}

function toFile(source: Source | null | undefined): TableFile {
  if (typeof source === "string") return { bytes: new TextEncoder().encode(source) };
  if (source?.bytes instanceof Uint8Array && ["string", "undefined"].includes(typeof source.name)) {
    return { bytes: source.bytes, name: source.name };
  }
  throw new TypeError("The table must be a string, or { bytes: Uint8Array, name?: string }.");
}
