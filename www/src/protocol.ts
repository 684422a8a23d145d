// The messages between the API and its worker.
import type { Device, Finding, Grid, TableFile } from "./types.js";

export interface Methods {
  device: () => Device;
  read: (file: TableFile) => Grid[];
  sentences: (text: string) => string[];
  verify: (file: TableFile, table: number | undefined, statements: readonly string[]) => Promise<Finding[]>;
}

/** What a worker runs, and where. The models are absolute URLs; without one, `lite` does its job. */
export interface Setup {
  device: Device | "auto";
  model: string | undefined;
  evidenceModel: string | undefined;
}

export interface Call<M extends keyof Methods = keyof Methods> {
  id: number;
  /** What the worker starts with, if this is its first call. */
  setup: Setup;
  method: M;
  args: Parameters<Methods[M]>;
}

export type Reply = { id: number; result: unknown } | { id: number; error: string };
