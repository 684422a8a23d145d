// Share links. Their data is in the fragment, which browsers never send to a server.
import { bytesOf } from "../engine/download.js";
import { element, serialize } from "../ui/dom.js";
import type { Edits, Grid } from "../veritab.js";
import { byId, showError } from "./dom.js";
import { text } from "./editor.js";
import { drawRows } from "./grid/rows.js";
import { ofText, type Opened, type Opening } from "./opening.js";

const PREFIX = "#share=";
/** Every browser opens an address this long. */
const LONGEST_LINK = 60_000;
/** No table with more cells than this would fit, and drawing it would take long. */
const MOST_CELLS = 100_000;
const TOO_LARGE = "The table and the text are too large for a link. Send the file, or export a report.";

interface Shared {
  table: string;
  edits?: Edits;
  text: string;
}

const panel = byId("shared", HTMLDivElement);
const box = byId("link", HTMLInputElement);
const status = byId("link-status", HTMLParagraphElement);
const alert = byId("statements-error", HTMLParagraphElement);

export function watchShare(opened: () => Promise<Opened | undefined>): void {
  byId("share", HTMLButtonElement).onclick = () => void opened().then(share).catch((error: unknown) => { showError(alert, error); });
}

/** A link goes out of date with any change. */
export function hideLink(): void {
  panel.hidden = true;
}

async function share(opened: Opened | undefined): Promise<void> {
  if (!opened) throw new Error("There is no table to share yet.");
  const { grid, opening: { edits } } = opened;
  if (grid.rows.length * grid.columns.length > MOST_CELLS) throw new Error(TOO_LARGE);
  const shared: Shared = { table: toHtml(grid), edits: edits && { ...edits, cells: undefined }, text: text() };
  const packed = await through(new Blob([JSON.stringify(shared)]), new CompressionStream("deflate"));
  const digits = btoa(Array.from(packed, (byte) => String.fromCharCode(byte)).join(""));
  const link = location.href.replace(/#.*/, "") + PREFIX + digits.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  if (link.length > LONGEST_LINK) throw new Error(TOO_LARGE);
  box.value = link;
  panel.hidden = false;
  box.select();
  // Without HTTPS there is no clipboard.
  const isCopied = await Promise.resolve().then(() => navigator.clipboard.writeText(link)).then(() => true, () => false);
  status.textContent = `${isCopied ? "Copied." : "Copy this link."} It holds this table and your text: anyone who has it can read them.`;
}

/** Only the table on show, as it now reads. Its file may hold other sheets, or cells that have since been changed. */
function toHtml(grid: Grid): string {
  const leading = grid.rows.findIndex(({ role }) => role !== "header" && role !== "title");
  const isHeader = (row: number) => row < leading && grid.rows[leading - 1]?.role === "header";
  const lines = drawRows(grid, { start: 0, end: grid.rows.length }, ([row]) => isHeader(row)).map(({ line }) => line);
  const table = element("table", "", element("caption", "", grid.caption));
  for (const line of lines) table.append(line);
  if (grid.notes) table.append(element("tr", "", Object.assign(element("td", "", grid.notes), { colSpan: grid.columns.length })));
  return serialize(table);
}

export function hasLink(): boolean {
  return location.hash.startsWith(PREFIX);
}

export async function readLink(): Promise<{ opening: Opening; text: string }> {
  try {
    const digits = location.hash.slice(PREFIX.length, LONGEST_LINK).replaceAll("-", "+").replaceAll("_", "/");
    const packed = Uint8Array.from(atob(digits), (character) => character.charCodeAt(0));
    const json = new TextDecoder().decode(await through(new Blob([packed]), new DecompressionStream("deflate")));
    const { table, edits, text } = JSON.parse(json) as Partial<Shared>;
    if (typeof table !== "string" || typeof text !== "string") throw new TypeError("not a table and a text");
    return { opening: { ...ofText("Shared table", table), edits }, text };
  } catch (cause) {
    throw new Error("This link is damaged or was cut short. Ask for it again.", { cause });
  }
}

function through(input: Blob, transform: CompressionStream | DecompressionStream): Promise<Uint8Array> {
  return bytesOf(new Response(input.stream().pipeThrough(transform)));
}
