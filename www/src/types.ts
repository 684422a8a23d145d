/** Where the model runs. */
export type Device = "cpu" | "webgpu";

export interface LoadOptions {
  /** `"lite"`, the default, is built in. Any other model is the URL of a folder that `veritab export` wrote. */
  model?: string | URL;
  /** The URL of an exported `siamese` model, which then marks the cells. */
  evidenceModel?: string | URL;
  /** `auto`, the default, is WebGPU where there is a hardware adapter and the CPU otherwise. */
  device?: Device | "auto";
}

/** A file's contents. Its name's extension tells the format; without one, the contents do. */
export interface TableFile {
  bytes: Uint8Array;
  name?: string;
}

/** Pasted text (CSV, TSV, HTML or Markdown) or a file. */
export type Source = string | TableFile;

export interface VerifyOptions {
  /** Which of the source's tables to check against, from 0. Needed when it has several. */
  table?: number;
}

/** `[row, column]` in the grid as given, from 0, counting header rows. A spanning cell is its top-left corner. */
export type Position = [row: number, column: number];

export type Verdict = "entailed" | "refuted" | "unknown";

/** What a check says about one statement: a line of `veritab verify --json`. */
export interface Finding {
  statement: string;
  verdict: Verdict;
  probabilities: Record<Verdict, number>;
  /** The deciding cells with their headers and row labels. */
  evidence: Position[];
  explanation: string;
  /** The program that backs the verdict, or `null` when the verdict is the model's judgement. */
  program: string | null;
}

export type RowRole = "title" | "header" | "section" | "data" | "total" | "note" | "blank";

export interface Row {
  role: RowRole;
  /** One text per column. A spanning cell's text is at every position that it covers. */
  cells: string[];
}

export interface Column {
  role: "label" | "data" | "total" | "blank";
  /** What most of its cells are. */
  kind: "text" | "number" | "date";
}

/** A cell that covers several rows or columns. */
export interface Span {
  origin: Position;
  rows: number;
  columns: number;
}

/** A table as it was read and understood. */
export interface Grid {
  /** One line that tells this table from the others in its source. */
  summary: string;
  caption: string;
  notes: string;
  rows: Row[];
  columns: Column[];
  spans: Span[];
  /** What was ambiguous, and what was done about it. */
  warnings: string[];
}

export interface Veritab {
  /** The device in use. */
  readonly device: Device;
  /** Checks statements against a table, and gives a finding for each, in order. */
  verify(source: Source, statements: readonly string[], options?: VerifyOptions): Promise<Finding[]>;
  /** Reads every table in a source: the grids that `evidence` points into. */
  read(source: Source): Promise<Grid[]>;
  /** Splits prose into the statements to check. */
  sentences(text: string): Promise<string[]>;
  /** Frees the worker and its memory. Calls that are under way, and later ones, reject. */
  close(): void;
}
