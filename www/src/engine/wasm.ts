// The modules of the `veritab-web` crate.
import { modules } from "../assets.js";
import { download } from "./download.js";
import { messageOf } from "./protocol.js";

export type ModuleName = keyof typeof modules;

/** A bundle inside a module's memory. */
export interface Download {
  weightsFile(): string;
  setWeights(weights: Uint8Array): void;
}

export interface Engine {
  verify(bytes: Uint8Array, choices: string, statements: readonly string[]): Promise<string>;
  triage(questions: string): Promise<string>;
}

/** What every module exports. Results come as JSON. */
export interface WasmModule {
  default(options: { module_or_path: Uint8Array }): Promise<unknown>;
  Download: new (manifest: Uint8Array) => Download;
  load(verdicts: Download | undefined, evidence: Download | undefined): Promise<Engine>;
  read(bytes: Uint8Array, choices: string): string;
  sentences(text: string): string;
}

export async function loadModule(name: ModuleName, onBytes: (count: number) => void): Promise<WasmModule> {
  try {
    const [wasm, code] = await Promise.all([modules[name].bindings(), download(modules[name].url, "default", onBytes)]);
    await wasm.default({ module_or_path: code });
    return wasm;
  } catch (cause) {
    throw new Error(`Veritab's ${name} module could not be loaded: ${messageOf(cause)}`, { cause });
  }
}
