// Which rows of a long table to draw, and how much room to leave for the others.
import type { Run } from "./spans.js";

/** Browsers cap an element's height. Past this, a pixel of scrolling stands for more than one. */
const TALLEST = 8_000_000;
/** Rows are drawn in steps of this many, and this many beyond the view. */
const STEP = 8;

export interface Window extends Run {
  /** The room above and below, in pixels. */
  above: number;
  below: number;
}

export class Scale {
  readonly #height: number;
  readonly #ratio: number;

  constructor(
    readonly rows: Run,
    readonly rowHeight: number,
    readonly viewHeight: number,
  ) {
    const full = (rows.end - rows.start) * rowHeight;
    this.#height = Math.min(full, TALLEST);
    this.#ratio = full > TALLEST ? (full - viewHeight) / (TALLEST - viewHeight) : 1;
  }

  windowAt(scrollTop: number): Window {
    const top = Math.max(Math.min(scrollTop, this.#height - this.viewHeight), 0);
    const skipped = Math.max(Math.floor((top * this.#ratio) / this.rowHeight / STEP - 1), 0) * STEP;
    const start = this.rows.start + skipped;
    const end = Math.min(start + Math.ceil(this.viewHeight / this.rowHeight) + 3 * STEP, this.rows.end);
    const above = Math.max(skipped * this.rowHeight - top * (this.#ratio - 1), 0);
    return { start, end, above, below: Math.max(this.#height - above - (end - start) * this.rowHeight, 0) };
  }

  /** The nearest scroll position that has a row in view. */
  scrollToShow(row: number, scrollTop: number): number {
    if (row < this.rows.start) return scrollTop;
    const top = (row - this.rows.start) * this.rowHeight;
    const least = Math.ceil((top + this.rowHeight - this.viewHeight) / this.#ratio);
    return Math.min(Math.max(scrollTop, least), Math.floor(top / this.#ratio));
  }
}
