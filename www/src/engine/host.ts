// All that differs between a browser and Node. Node's modules are not imported, so bundlers never look for them.
import type { Call, Reply } from "./protocol.js";

const node = typeof Worker === "undefined" && typeof process !== "undefined" ? process : undefined;

export interface WorkerHandle {
  send(call: Call): void;
  /** An idle worker must not keep Node from exiting. */
  setBusy(isBusy: boolean): void;
  stop(): void;
}

export function startWorker(onReply: (reply: Reply) => void, onCrash: (cause: string) => void): WorkerHandle {
  if (node) {
    const { Worker } = node.getBuiltinModule("node:worker_threads");
    // The parent's flags, such as --input-type, need not suit a file.
    const thread = new Worker(new URL(besideThis("../worker.js")), { execArgv: [] });
    thread.on("message", onReply).on("error", (error) => { onCrash(error.message); });
    return {
      send: (call) => { thread.postMessage(call); },
      setBusy: (isBusy) => { thread[isBusy ? "ref" : "unref"](); },
      stop: () => void thread.terminate(),
    };
  }
  const worker = browserWorker();
  worker.onmessage = ({ data }: MessageEvent<Reply>) => { onReply(data); };
  worker.onerror = (event: Event) => {
    event.preventDefault();
    onCrash(event instanceof ErrorEvent ? event.message : "worker.js could not be loaded");
  };
  return {
    send: (call) => { worker.postMessage(call); },
    setBusy: () => undefined,
    stop: () => { worker.terminate(); },
  };
}

let crossOriginLoader: string | undefined;

function browserWorker(): Worker {
  // Bundlers know the worker by this exact form.
  if (new URL(import.meta.url).origin === location.origin) return new Worker(new URL("../worker.js", import.meta.url), { type: "module" });
  // A worker's first script must be of the page's origin, but it may import from another.
  const loader = `import ${JSON.stringify(besideThis("../worker.js"))};`;
  crossOriginLoader ??= URL.createObjectURL(new Blob([loader], { type: "text/javascript" }));
  return new Worker(crossOriginLoader, { type: "module" });
}

function besideThis(path: string): string {
  return new URL(path, import.meta.url).href;
}

/** The worker's end: takes calls, and returns the function that sends replies. */
export function serve(onCall: (call: Call) => void): (reply: Reply) => void {
  const port = node?.getBuiltinModule("node:worker_threads").parentPort;
  if (port) {
    globalThis.reportError = (error: unknown) => { queueMicrotask(() => { throw error; }); };
    port.on("message", onCall);
    return (reply) => { port.postMessage(reply); };
  }
  addEventListener("message", ({ data }: MessageEvent<Call>) => { onCall(data); });
  // A trap inside a Rust future never settles that future's promise. As an error event, it reaches the API.
  addEventListener("unhandledrejection", (event) => { reportError(event.reason); });
  return (reply) => { postMessage(reply); };
}

export function resolveUrl(given: string): string {
  if (!node) return new URL(given, location.href).href;
  return /^(https?|file):/.test(given) ? given : node.getBuiltinModule("node:url").pathToFileURL(given).href;
}

/** `fetch`, which in Node cannot read files. */
export async function request(url: URL, cache: RequestCache): Promise<Response> {
  if (!node || url.protocol !== "file:") return fetch(url, { cache });
  return new Response(new Uint8Array(await node.getBuiltinModule("node:fs/promises").readFile(url)));
}
