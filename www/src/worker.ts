// Runs a wasm module away from the page's thread.
import { download, type Download, type DownloadClass } from "./bundle.js";
import type { Call, Methods, Reply, Setup } from "./protocol.js";
import type { Device, Finding, Grid } from "./types.js";

/** What all modules of the `veritab-web` crate export. Tables and findings come as JSON. */
interface WasmModule {
  default(): Promise<unknown>;
  Download: DownloadClass;
  load(verdicts: Download | undefined, evidence: Download | undefined): Promise<{
    verify(bytes: Uint8Array, choices: string, statements: readonly string[]): Promise<string>;
  }>;
  read(bytes: Uint8Array, choices: string): string;
  sentences(text: string): string;
}

/** Asks for an adapter before burn does, since burn panics without one. */
async function chooseDevice(wanted: Device | "auto"): Promise<Device> {
  if (wanted === "cpu") return "cpu";
  const adapter = "gpu" in navigator ? await navigator.gpu.requestAdapter({ powerPreference: "high-performance" }) : null;
  // A fallback adapter imitates a GPU in software, far slower than the CPU module.
  if (wanted === "auto") return adapter && !adapter.info.isFallbackAdapter ? "webgpu" : "cpu";
  if (adapter) return "webgpu";
  const cause = isSecureContext ? "this browser has no WebGPU adapter" : "it needs a page served over HTTPS or from localhost";
  throw new Error(`WebGPU is not available: ${cause}. Use the CPU instead.`);
}

async function fetchModule(name: Device | "cpu_bundles"): Promise<WasmModule> {
  try {
    const wasm = (await import(`./wasm/${name}.js`)) as WasmModule;
    await wasm.default();
    return wasm;
  } catch (cause) {
    throw new Error(`Veritab's ${name} module could not be loaded: ${String(cause)}`, { cause });
  }
}

async function start({ device: wanted, model, evidenceModel }: Setup): Promise<Methods> {
  const device = await chooseDevice(wanted);
  const wasm = await fetchModule(device === "cpu" && (model ?? evidenceModel) ? "cpu_bundles" : device);
  const fetchBundle = async (url: string | undefined) => (url ? download(url, wasm.Download) : undefined);
  const engine = await wasm.load(...(await Promise.all([fetchBundle(model), fetchBundle(evidenceModel)])));
  return {
    device: () => device,
    read: ({ bytes, name }) => JSON.parse(wasm.read(bytes, JSON.stringify({ name }))) as Grid[],
    sentences: (text) => (JSON.parse(wasm.sentences(text)) as { statement: string }[]).map(({ statement }) => statement),
    verify: async ({ bytes, name }, table, statements) =>
      JSON.parse(await engine.verify(bytes, JSON.stringify({ name, table }), statements)) as Finding[],
  };
}

let started: Promise<Methods> | undefined;

async function answer({ id, setup, method, args }: Call): Promise<Reply> {
  try {
    const methods = await (started ??= start(setup));
    return { id, result: await Reflect.apply(methods[method], methods, args) };
  } catch (error) {
    // A trap leaves the module's memory in an unknown state, so the API has to replace this worker.
    if (error instanceof WebAssembly.RuntimeError) throw error;
    return { id, error: error instanceof Error ? error.message : String(error) };
  }
}

addEventListener("message", ({ data }: MessageEvent<Call>) => {
  void answer(data).then((reply) => {
    postMessage(reply);
  });
});

// A trap inside a Rust future never settles that future's promise. As an error event, it reaches the API.
addEventListener("unhandledrejection", (event) => {
  reportError(event.reason);
});
