// The messages between the API and its worker.
import type { Device, Finding, Grid, TableFile } from "./types.js";

export interface Methods {
  device: () => Device;
  read: (file: TableFile) => Grid[];
  sentences: (text: string) => string[];
  verify: (file: TableFile, table: number | undefined, statements: readonly string[]) => Promise<Finding[]>;
}

export interface Call<M extends keyof Methods = keyof Methods> {
  id: number;
  /** What the worker starts on, if this is its first call. */
  device: Device | "auto";
  method: M;
  args: Parameters<Methods[M]>;
}

export type Reply = { id: number; result: unknown } | { id: number; error: string };
