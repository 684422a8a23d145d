// A table that the user has given, with their choices about it.
import { bytesOf, download } from "../engine/download.js";
import type { Edits, Grid, TableFile, TableOptions, Veritab } from "../veritab.js";

export interface Opening {
  /** What the page calls it. */
  label: string;
  content: Blob | URL | Uint8Array;
  name?: string;
  encoding?: string;
  table?: number;
  edits?: Edits;
  /** How it stood before the latest edit. */
  beforeEdit?: Opening;
}

export interface Opened {
  opening: Opening;
  source: TableFile;
  options: TableOptions;
  grid: Grid;
  /** One line for each table in the source. */
  summaries: string[];
}

export function ofText(label: string, text: string): Opening {
  return { label, content: new TextEncoder().encode(text) };
}

export function ofFile(file: File): Opening {
  return { label: file.name, name: file.name, content: file };
}

export function withEdit(opening: Opening, { cells = [], rows, columns, units }: Edits): Opening {
  const old = opening.edits;
  const edits = {
    cells: [...(old?.cells ?? []), ...cells],
    rows: { ...old?.rows, ...rows },
    columns: { ...old?.columns, ...columns },
    units: { ...old?.units, ...units },
  };
  return { ...opening, edits, beforeEdit: opening };
}

export async function open(veritab: Veritab, opening: Opening): Promise<Opened> {
  const { content, name, encoding, table = 0, edits } = opening;
  // Read once, since the file may change or go.
  opening.content =
    content instanceof URL ? await download(content, "default") : content instanceof Blob ? await bytesOf(content) : content;
  const [source, options] = [{ bytes: opening.content, name, encoding }, { table, edits }];
  const grids = await veritab.read(source, options);
  const grid = grids[table];
  if (!grid) throw new Error(`There is no table ${table + 1}.`);
  return { opening, source, options, grid, summaries: grids.map(({ summary }) => summary) };
}
