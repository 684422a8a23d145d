// Fetches the two files that `veritab export` wrote. The wasm module checks their version and hash.

/** A bundle inside the wasm module's memory. */
export interface Download {
  weightsFile(): string;
  setWeights(weights: Uint8Array): void;
}

export type DownloadClass = new (manifest: Uint8Array) => Download;

/** `url` is the bundle's folder, or its `manifest.json`. */
export async function download(url: string, Download: DownloadClass): Promise<Download> {
  const manifest = new URL(url);
  manifest.pathname = manifest.pathname.replace(/(\/manifest\.json|\/)?$/, "/manifest.json");
  // The weights are named by their hash, so only the manifest can go stale.
  const bundle = new Download(await fetchBytes(manifest, "no-cache"));
  bundle.setWeights(await fetchBytes(new URL(bundle.weightsFile(), manifest), "default"));
  return bundle;
}

async function fetchBytes(url: URL, cache: RequestCache): Promise<Uint8Array> {
  try {
    const response = await fetch(url, { cache });
    if (!response.ok) throw new Error(`status ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    throw new Error(`${url.href} could not be fetched: ${cause instanceof Error ? cause.message : String(cause)}`, { cause });
  }
}
