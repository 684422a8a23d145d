// Keeps bundles for later visits. Storage may be missing, refused or full, and a model must load all the same.
import { bytesOf } from "./download.js";

async function withCache<T>(use: (cache: Cache) => Promise<T>): Promise<T | undefined> {
  try {
    return await use(await caches.open("veritab-models"));
  } catch {
    return undefined;
  }
}

export function recall(url: URL): Promise<Uint8Array<ArrayBuffer> | undefined> {
  return withCache(async (cache) => {
    const response = await cache.match(url);
    return response && bytesOf(response);
  });
}

export async function forget(url: URL): Promise<void> {
  await withCache((cache) => cache.delete(url));
}

/** Stores a bundle's files in place of any earlier ones from their folder. */
export async function keep(files: [URL, Uint8Array<ArrayBuffer>][]): Promise<void> {
  const folderOf = (url: URL | string) => new URL(".", url).href;
  await withCache(async (cache) => {
    for (const [url, bytes] of files) await cache.put(url, new Response(bytes));
    for (const { url } of await cache.keys()) {
      const isReplaced = files.some(([kept]) => folderOf(kept) === folderOf(url)) && files.every(([kept]) => kept.href !== url);
      if (isReplaced) await cache.delete(url);
    }
  });
}
