import type { Call, Methods, Reply, Setup } from "./protocol.js";

interface Pending {
  resolve(result: unknown): void;
  reject(error: Error): void;
}

/** Calls into the worker. A worker that crashes fails its calls, and the next call starts another. */
export class Connection {
  readonly #setup: Setup;
  readonly #pending = new Map<number, Pending>();
  #worker: Worker | undefined;
  #nextId = 0;
  #closed = false;

  constructor(setup: Setup) {
    this.#setup = setup;
  }

  call<M extends keyof Methods>(method: M, ...args: Parameters<Methods[M]>): Promise<Awaited<ReturnType<Methods[M]>>> {
    return new Promise((resolve, reject) => {
      if (this.#closed) throw new Error("Veritab has been closed.");
      const call: Call<M> = { id: this.#nextId++, setup: this.#setup, method, args };
      (this.#worker ??= this.#start()).postMessage(call);
      this.#pending.set(call.id, { resolve, reject });
    });
  }

  close(): void {
    this.#closed = true;
    this.#stop("Veritab has been closed.");
  }

  #start(): Worker {
    const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      const pending = this.#pending.get(data.id);
      this.#pending.delete(data.id);
      if ("error" in data) pending?.reject(new Error(data.error));
      else pending?.resolve(data.result);
    };
    worker.onerror = (event: Event) => {
      if (worker !== this.#worker) return;
      const cause = event instanceof ErrorEvent ? event.message : "worker.js could not be loaded";
      this.#stop(`Veritab's worker stopped: ${cause}`);
    };
    return worker;
  }

  #stop(reason: string): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    for (const pending of this.#pending.values()) pending.reject(new Error(reason));
    this.#pending.clear();
  }
}
