import type { Device, LoadOptions } from "../types.js";
import { Connection, Crash } from "./connection.js";
import { agrees, hasHardwareAdapter, requireAdapter } from "./gpu.js";
import { messageOf, type Methods, type Models, type Result } from "./protocol.js";

type Listeners = Pick<LoadOptions, "onProgress" | "onFallback">;

/** Runs models on the device that suits them, and moves to the CPU when the GPU lets it down. */
export class Runner {
  #connection: Connection;

  private constructor(
    readonly recipe: string,
    connection: Connection,
    readonly listeners: Listeners,
  ) {
    this.#connection = connection;
  }

  /** The CPU starts first, since the GPU is checked against it. */
  static async start(models: Models, wanted: Device | "auto", listeners: Listeners): Promise<Runner> {
    if (wanted === "webgpu") await requireAdapter();
    const cpu = new Connection({ ...models, device: "cpu" }, listeners.onProgress);
    try {
      const runner = new Runner(await cpu.call("recipe"), cpu, listeners);
      // The networks of `lite` are too small to pay for the GPU module's download and its shaders.
      const gains = runner.recipe !== "lite" || models.evidence !== undefined;
      if (wanted === "webgpu" || (wanted === "auto" && gains && (await hasHardwareAdapter()))) await runner.#tryGpu(wanted);
      return runner;
    } catch (error) {
      cpu.close();
      throw error;
    }
  }

  get device(): Device {
    return this.#connection.setup.device;
  }

  async call<M extends keyof Methods>(method: M, ...args: Parameters<Methods[M]>): Result<M> {
    const used = this.#connection;
    try {
      return await used.call(method, ...args);
    } catch (error) {
      if (!(error instanceof Crash) || used.setup.device === "cpu") throw error;
      if (used === this.#connection) {
        this.#moveTo(this.#connect("cpu"));
        this.listeners.onFallback?.(`The GPU failed. ${error.message}`);
      }
      return await this.#connection.call(method, ...args);
    }
  }

  close(): void {
    this.#connection.close();
  }

  async #tryGpu(wanted: Device | "auto"): Promise<void> {
    const gpu = this.#connect("webgpu");
    try {
      if (await agrees(gpu, this.#connection)) this.#moveTo(gpu);
      else this.listeners.onFallback?.("The GPU's answers to a known input differ from the CPU's.");
    } catch (error) {
      if (wanted === "webgpu") throw error;
      this.listeners.onFallback?.(`The GPU could not start. ${messageOf(error)}`);
    } finally {
      if (gpu !== this.#connection) gpu.close();
    }
  }

  #connect(device: Device): Connection {
    return new Connection({ ...this.#connection.setup, device }, this.listeners.onProgress);
  }

  #moveTo(connection: Connection): void {
    this.#connection.close();
    this.#connection = connection;
  }
}
