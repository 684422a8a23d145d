// `list-files.js` writes this module. It spells out each URL, which is how bundlers find the files.
import type { WasmModule } from "./engine/wasm.js";

export const modules: Record<"cpu" | "cpu_bundles" | "webgpu", { url: URL; bytes: number; bindings(): Promise<WasmModule> }>;
/** The files of the `base` bundle, by name. */
export const base: Record<string, URL>;
