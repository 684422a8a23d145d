import type { Grid, Position, Span } from "../../veritab.js";

/** Rows `start` up to, but not including, `end`. */
export interface Run {
  start: number;
  end: number;
}

/** Finds the cell that covers a position in some rows. A plain cell is a span of one. */
export function spansIn(grid: Grid, { start, end }: Run): (position: Position) => Span {
  const covering = new Map<string, Span>();
  for (const span of grid.spans) {
    const [top, left] = span.origin;
    for (let row = Math.max(top, start); row < Math.min(top + span.rows, end); row++) {
      for (let column = left; column < left + span.columns; column++) covering.set(String([row, column]), span);
    }
  }
  return (position) => covering.get(String(position)) ?? { origin: position, rows: 1, columns: 1 };
}

export function spanAt(grid: Grid, position: Position): Span {
  return spansIn(grid, { start: position[0], end: position[0] + 1 })(position);
}
