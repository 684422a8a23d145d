import type { Progress } from "../types.js";
import { startWorker, type WorkerHandle } from "./host.js";
import type { Methods, Reply, Result, Setup } from "./protocol.js";

export const CLOSED = "Veritab has been closed.";

/** The worker died, as it does when its device fails. Bad input never causes this. */
export class Crash extends Error {}

interface Pending {
  resolve(result: unknown): void;
  reject(error: Error): void;
}

/** Calls into the worker. A worker that crashes fails its calls, and the next call starts another. */
export class Connection {
  readonly #pending = new Map<number, Pending>();
  #worker: WorkerHandle | undefined;
  #nextId = 0;
  #closed = false;

  constructor(
    readonly setup: Setup,
    readonly onProgress: ((progress: Progress) => void) | undefined,
  ) {}

  call<M extends keyof Methods>(method: M, ...args: Parameters<Methods[M]>): Result<M> {
    return new Promise((resolve, reject) => {
      if (this.#closed) throw new Error(CLOSED);
      const id = this.#nextId++;
      this.#worker ??= this.#start();
      this.#worker.send({ id, setup: this.setup, method, args });
      this.#worker.setBusy(true);
      this.#pending.set(id, { resolve, reject });
    });
  }

  close(): void {
    this.#closed = true;
    this.#stop(new Error(CLOSED));
  }

  #start(): WorkerHandle {
    const worker = startWorker(
      (reply) => { this.#receive(reply); },
      (cause) => {
        if (worker === this.#worker) this.#stop(new Crash(`Veritab's worker stopped: ${cause}`));
      },
    );
    return worker;
  }

  #receive(reply: Reply): void {
    if ("progress" in reply) {
      this.onProgress?.(reply.progress);
      return;
    }
    const pending = this.#pending.get(reply.id);
    this.#pending.delete(reply.id);
    this.#worker?.setBusy(this.#pending.size > 0);
    if ("error" in reply) pending?.reject(new Error(reply.error));
    else pending?.resolve(reply.result);
  }

  #stop(error: Error): void {
    this.#worker?.stop();
    this.#worker = undefined;
    for (const pending of this.#pending.values()) pending.reject(error);
    this.#pending.clear();
  }
}
