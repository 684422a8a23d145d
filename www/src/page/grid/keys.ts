import type { Grid, Position } from "../../veritab.js";
import { spanAt } from "./spans.js";

const PAGE = 10;

/** Where a key moves the current cell, as in a spreadsheet, if it is one that does. */
export function moved(grid: Grid, [row, column]: Position, { key, ctrlKey, metaKey }: KeyboardEvent): Position | undefined {
  const { origin: [top, left], rows, columns } = spanAt(grid, [row, column]);
  const isFar = ctrlKey || metaKey;
  const moves: Record<string, Position> = {
    ArrowUp: [top - 1, column],
    ArrowDown: [top + rows, column],
    ArrowLeft: [row, left - 1],
    ArrowRight: [row, left + columns],
    PageUp: [row - PAGE, column],
    PageDown: [row + PAGE, column],
    Home: [isFar ? 0 : row, 0],
    End: [isFar ? Infinity : row, Infinity],
  };
  const to = moves[key];
  const within = (index: number, count: number) => Math.min(Math.max(index, 0), count - 1);
  return to && [within(to[0], grid.rows.length), within(to[1], grid.columns.length)];
}
