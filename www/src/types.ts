/** Where the model runs. */
export type Device = "cpu" | "webgpu";

/** What `veritab export` wrote: its folder's URL, or its files. In Node, a path does for a URL. */
export type Bundle = string | URL | readonly File[];

/** How many bytes of a download have arrived. */
export interface Progress {
  loaded: number;
  total: number;
}

export interface LoadOptions {
  /** `"lite"`, the default, `"base"`, or a bundle. */
  model?: Bundle;
  /** An exported `siamese` model, which then marks the cells. */
  evidenceModel?: Bundle;
  /** `auto`, the default, is WebGPU where there is a hardware adapter and the model gains from it, or else the CPU. */
  device?: Device | "auto";
  onProgress?: (progress: Progress) => void;
  /** Called with the cause when WebGPU was tried, and the CPU carries on in its place. */
  onFallback?: (cause: string) => void;
}

/** A file's contents. Its name's extension tells the format; without one, the contents do. */
export interface TableFile {
  bytes: Uint8Array;
  name?: string;
  /** For text that is not UTF-8 and has no byte-order mark, such as `"windows-1252"`. */
  encoding?: string;
}

/** Pasted text (CSV, TSV, HTML, Markdown or a PDF's text) or a file. */
export type Source = string | TableFile;

/** Corrections to a table. Rows and columns count from 0, and whatever is not named is still worked out. */
export interface Edits {
  /** New text for the cell that covers each position. */
  cells?: [Position, string][];
  rows?: Record<number, Exclude<RowRole, "blank">>;
  columns?: Record<number, Exclude<ColumnRole, "blank">>;
  /** The unit and scale of a column's bare figures, such as `"$ millions"`, or `""` for none. */
  units?: Record<number, string>;
}

export interface TableOptions {
  /** Which of the source's tables is meant, from 0. `verify` needs it when there are several. */
  table?: number;
  edits?: Edits;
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
  /** For a refuted figure: the statement's words for it, the right figure, and the whole statement corrected. */
  correction?: { written: string; right: string; statement: string };
  /** For a statement that was read as several clauses, how each came out. */
  clauses?: { text: string; verdict: Verdict; explanation: string }[];
  /** For an unknown: whether the table does not say, or the sentence could not be read as a calculation. */
  gap?: "not-in-table" | "not-read";
  /** Readings behind it that the table cannot settle, such as whether `03/04/2024` is in March or April. */
  warnings?: string[];
}

/** A sentence, and where it is: `text.slice(start, end)`. */
export interface Sentence {
  /** Its words, on one line. */
  statement: string;
  start: number;
  end: number;
}

/** A question from a forum. */
export interface Question {
  subject: string;
  body?: string;
  category?: string;
}

export type QuestionLabel = "factual" | "opinion" | "socializing";

/** What a question asks for: a line of `veritab triage --json`. */
export interface Answer {
  label: QuestionLabel;
  probabilities: Record<QuestionLabel, number>;
}

export type RowRole = "title" | "header" | "section" | "data" | "total" | "note" | "blank";

export type ColumnRole = "label" | "data" | "total" | "blank";

export interface Row {
  role: RowRole;
  /** What explanations call it. */
  name: string;
  /** One text per column. A spanning cell's text is at every position that it covers. */
  cells: string[];
}

export interface Column {
  role: ColumnRole;
  /** What explanations call it. */
  name: string;
  /** The unit and scale of most of its figures, such as `$ millions`. Blank when there are none. */
  unit: string;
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
  /** The recipe of the model in use: `lite`, `base` or `tapas`. */
  readonly model: string;
  /** The device in use. It changes to `cpu` if the GPU is lost. */
  readonly device: Device;
  /** Checks statements against a table, and gives a finding for each, in order. */
  verify(source: Source, statements: readonly string[], options?: TableOptions): Promise<Finding[]>;
  /** Reads every table in a source: the grids that `evidence` points into. */
  read(source: Source, options?: TableOptions): Promise<Grid[]>;
  /** Splits prose into the statements to check. */
  sentences(text: string): Promise<string[]>;
  /** The same, with each sentence's place in the text. */
  locateSentences(text: string): Promise<Sentence[]>;
  /** Says of each question whether it is factual, asks for opinions or is socializing. Loads `base` if need be. */
  triage(questions: readonly (string | Question)[]): Promise<Answer[]>;
  /** Frees the worker and its memory. Calls that are under way, and later ones, reject. */
  close(): void;
}
