// The messages between the API and its worker.
import type { Answer, Device, Finding, Grid, Progress, Question, Sentence } from "../types.js";

export interface Methods {
  recipe: () => string;
  read: (table: TableInput) => Grid[];
  sentences: (text: string) => Sentence[];
  verify: (table: TableInput, statements: readonly string[]) => Promise<Finding[]>;
  triage: (questions: Question[]) => Promise<Answer[]>;
}

export type Result<M extends keyof Methods> = Promise<Awaited<ReturnType<Methods[M]>>>;

/** A file, and the JSON of `Choices` in `web/src/choices.rs`. */
export interface TableInput {
  bytes: Uint8Array;
  choices: string;
}

/** `base` is the bundle that is shipped beside the scripts. */
export type BundlePlace = "base" | { url: string } | { files: Map<string, Blob> };

/** `lite` does the job of a model that is not given. */
export interface Models {
  verdicts: BundlePlace | undefined;
  evidence: BundlePlace | undefined;
}

export interface Setup extends Models {
  device: Device;
}

export interface Call<M extends keyof Methods = keyof Methods> {
  id: number;
  /** What the worker starts with, if this is its first call. */
  setup: Setup;
  method: M;
  args: Parameters<Methods[M]>;
}

export type Reply = { id: number; result: unknown } | { id: number; error: string } | { progress: Progress };

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
