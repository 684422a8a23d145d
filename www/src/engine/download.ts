import { request } from "./host.js";
import { messageOf } from "./protocol.js";

/** Fetches a file, telling `onBytes` the size of each piece as it arrives. */
export async function download(url: URL, cache: RequestCache, onBytes?: (count: number) => void): Promise<Uint8Array<ArrayBuffer>> {
  try {
    const response = await request(url, cache);
    if (!response.ok) throw new Error(`status ${response.status}`);
    const counter = new TransformStream<Uint8Array, Uint8Array>({
      transform(piece, output) {
        onBytes?.(piece.length);
        output.enqueue(piece);
      },
    });
    return await bytesOf(new Response(response.body?.pipeThrough(counter)));
  } catch (cause) {
    throw new Error(`${url.href} could not be fetched: ${messageOf(cause)}`, { cause });
  }
}

export async function bytesOf(body: Blob | Response): Promise<Uint8Array<ArrayBuffer>> {
  return new Uint8Array(await body.arrayBuffer());
}
