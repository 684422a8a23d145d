// Callers need not use TypeScript, and wasm-bindgen turns an argument of the wrong type into nonsense, not an error.
import type { Device, LoadOptions, Question, Source, TableOptions } from "../types.js";
import { resolveUrl } from "./host.js";
import type { BundlePlace, Models, TableInput } from "./protocol.js";

const DEVICES = ["auto", "webgpu", "cpu"];

export function toDevice(device: Device | "auto" = "auto"): Device | "auto" {
  if (DEVICES.includes(device)) return device;
  throw new TypeError(`Unknown device "${device}". Choose from: ${DEVICES.join(", ")}.`);
}

export function toModels({ model = "lite", evidenceModel }: LoadOptions): Models {
  return {
    verdicts: model === "lite" ? undefined : model === "base" ? model : toBundle(model),
    evidence: evidenceModel === undefined ? undefined : toBundle(evidenceModel),
  };
}

/** URLs are resolved here, since the worker's base is its own script. A bare word is more likely a misspelt name. */
function toBundle(model: unknown): BundlePlace {
  if (model instanceof URL) return { url: model.href };
  if (typeof model === "string" && /[/\\]/.test(model)) return { url: resolveUrl(model) };
  if (Array.isArray(model) && model.every((file) => file instanceof File)) {
    return { files: new Map(model.map((file) => [file.name, file])) };
  }
  throw new TypeError(`Unknown model "${String(model)}". Use "lite", "base", or a bundle's URL, such as "./models/tapas".`);
}

export function toTable(source: Source | null | undefined, { table, edits }: TableOptions = {}): TableInput {
  if (table !== undefined && !(Number.isInteger(table) && table >= 0 && table < 2 ** 31)) {
    throw new TypeError("`table` must be a table's index, from 0.");
  }
  const file = typeof source === "string" ? { bytes: new TextEncoder().encode(source) } : source;
  if (file?.bytes instanceof Uint8Array && [file.name, file.encoding].every(isOptionalText)) {
    return { bytes: file.bytes, choices: JSON.stringify({ name: file.name, encoding: file.encoding, table, edits }) };
  }
  throw new TypeError("The table must be a string, or { bytes: Uint8Array, name?: string, encoding?: string }.");
}

export function toStatements(statements: unknown): string[] {
  if (Array.isArray(statements) && [...(statements as unknown[])].every(isText)) return statements as string[];
  throw new TypeError("The statements must be an array of strings.");
}

export function checkedText(text: unknown): string {
  if (isText(text)) return text;
  throw new TypeError("The text must be a string.");
}

export function toQuestions(questions: unknown): Question[] {
  if (!Array.isArray(questions)) throw new TypeError("The questions must be an array.");
  return Array.from(questions, (question: unknown, index) => {
    const { subject, body, category } = (isText(question) ? { subject: question } : (question ?? {})) as Partial<Question>;
    if (isText(subject) && [body, category].every(isOptionalText)) return { subject, body, category };
    throw new TypeError(`Question ${index + 1} must be a string, or { subject, body?, category? }.`);
  });
}

function isText(value: unknown): value is string {
  return typeof value === "string";
}

function isOptionalText(value: unknown): boolean {
  return value === undefined || isText(value);
}
