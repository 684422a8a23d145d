// Which rows of a long table to draw, and how much room to leave for the others.
import type { Run } from "./spans.js";

/** Browsers cap an element's height. Past this, a pixel of scrolling stands for more than one. */
const TALLEST = 8_000_000;
/** Rows are drawn in steps of this many, and at least this many beyond the view. */
const STEP = 8;

export interface Window extends Run {
  /** The room above and below, in pixels. */
  above: number;
  below: number;
}

export class Scale {
  readonly #fullHeight: number;
  readonly #height: number;

  constructor(
    readonly rows: Run,
    readonly rowHeight: number,
    readonly viewHeight: number,
  ) {
    this.#fullHeight = (rows.end - rows.start) * rowHeight;
    this.#height = Math.min(this.#fullHeight, TALLEST);
  }

  windowAt(scrollTop: number): Window {
    const top = Math.max(Math.min(scrollTop, this.#height - this.viewHeight), 0);
    const squeezed = this.#squeezedAbove(top, this.#height);
    const skipped = Math.max(Math.floor((top + squeezed) / this.rowHeight / STEP - 1), 0) * STEP;
    const start = this.rows.start + skipped;
    const end = Math.min(start + Math.ceil(this.viewHeight / this.rowHeight) + 3 * STEP, this.rows.end);
    const above = skipped * this.rowHeight - squeezed;
    return { start, end, above, below: this.#height - above - (end - start) * this.rowHeight };
  }

  /** The nearest scroll position that has a row in view. */
  scrollToShow(row: number, scrollTop: number): number {
    if (row < this.rows.start) return scrollTop;
    const scrollFor = (offset: number) => offset - this.#squeezedAbove(offset, this.#fullHeight);
    const top = (row - this.rows.start) * this.rowHeight;
    return Math.min(Math.max(scrollTop, Math.ceil(scrollFor(top + this.rowHeight - this.viewHeight))), Math.floor(scrollFor(top)));
  }

  /** How much of the height that does not fit lies above a point. None is at the ends, where drawn rows need their room. */
  #squeezedAbove(offset: number, outOf: number): number {
    if (this.#fullHeight === this.#height) return 0;
    const margin = 4 * STEP * this.rowHeight;
    const share = (offset - margin) / (outOf - this.viewHeight - 2 * margin);
    return (this.#fullHeight - this.#height) * Math.min(Math.max(share, 0), 1);
  }
}
