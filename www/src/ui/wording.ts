import { messageOf } from "../engine/protocol.js";
import type { Grid, Position, Progress, Verdict } from "../types.js";

export const SYMBOLS: Record<Verdict, string> = { entailed: "✓", refuted: "✗", unknown: "?" };

/** "1 row", "1,200 rows". */
export function count(amount: number, noun: string): string {
  return `${amount.toLocaleString("en")} ${noun}${amount === 1 ? "" : "s"}`;
}

/** "2 entailed · 1 refuted". */
export function tally(labels: string[]): string {
  const amounts = [...new Set(labels)].sort().map((label) => `${labels.filter((other) => other === label).length} ${label}`);
  return amounts.join(" · ");
}

/** Rounded down, so that it never claims certainty. */
export function sureness(probability: number): string {
  return `${Math.min(Math.floor(probability * 100), 99)}% sure`;
}

export function downloaded({ loaded, total }: Progress): string {
  return `${(loaded / 1e6).toFixed(1)} of ${(total / 1e6).toFixed(1)} MB`;
}

export function asSentence(error: unknown): string {
  const message = messageOf(error);
  // A message may open with a URL or a file's name.
  return /^[a-z]+ /.test(message) ? message.charAt(0).toUpperCase() + message.slice(1) : message;
}

export interface NamedCell {
  name: string;
  text: string;
}

/** The cells of some evidence by row label and header, without the labels and headers themselves unless that is all. */
export function namedCells(grid: Grid, evidence: Position[]): NamedCell[] {
  const inBody = evidence.filter(([row]) => ["data", "total"].includes(grid.rows[row]?.role ?? ""));
  const values = inBody.filter(([, column]) => grid.columns[column]?.role !== "label");
  return (values.length > 0 ? values : inBody).map(([row, column]) => ({
    name: `${grid.rows[row]?.name ?? ""} · ${grid.columns[column]?.name ?? ""}`,
    text: grid.rows[row]?.cells[column] ?? "",
  }));
}
