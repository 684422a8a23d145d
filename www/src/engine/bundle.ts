// The two files that `veritab export` wrote. The wasm module checks their version and hash.
import { base } from "../assets.js";
import { bytesOf, download } from "./download.js";
import { forget, keep, recall } from "./model-cache.js";
import type { BundlePlace } from "./protocol.js";
import type { Download, WasmModule } from "./wasm.js";

const MANIFEST = "manifest.json";

export interface Bundle {
  recipe: string;
  /** The size of the weights. */
  bytes: number;
  fetchInto(wasm: WasmModule, onBytes: (count: number) => void): Promise<Download>;
  /** Caches weights that have passed their hash, and drops any that have not. */
  settle(isSound: boolean): Promise<void>;
}

/** Reads a bundle's manifest. */
export async function openBundle(place: BundlePlace): Promise<Bundle> {
  const manifestAt = locate(place, MANIFEST);
  const manifest = manifestAt instanceof Blob ? await bytesOf(manifestAt) : await fetchManifest(manifestAt);
  let fetched: { url: URL; weights: Uint8Array<ArrayBuffer> | undefined } | undefined;

  async function fetchWeights(url: URL, onBytes: (count: number) => void): Promise<Uint8Array> {
    const kept = await recall(url);
    // Past the HTTP cache, which would keep a file whatever its hash.
    const weights = kept ?? (await download(url, "no-store", onBytes));
    fetched = { url, weights: kept ? undefined : weights };
    return weights;
  }

  return {
    ...describe(manifest),
    async fetchInto(wasm, onBytes) {
      const files = new wasm.Download(manifest);
      const at = locate(place, files.weightsFile());
      files.setWeights(await (at instanceof Blob ? bytesOf(at) : fetchWeights(at, onBytes)));
      return files;
    },
    async settle(isSound) {
      if (!fetched || manifestAt instanceof Blob) return;
      const { url, weights } = fetched;
      fetched = undefined;
      if (!isSound) await forget(url);
      else if (weights) await keep([[url, weights], [manifestAt, manifest]]);
    },
  };
}

function locate(place: BundlePlace, name: string): Blob | URL {
  if (place !== "base" && "url" in place) {
    const url = new URL(place.url);
    url.pathname = url.pathname.replace(/(\/manifest\.json|\/)?$/, () => `/${name}`);
    return url;
  }
  const found = place === "base" ? base[name] : place.files.get(name);
  if (found) return found;
  if (place === "base") throw new Error("This copy of Veritab was built without the base model.");
  throw new Error(`${name} is missing. A bundle is both of the files that \`veritab export\` wrote.`);
}

/** The weights are named by their hash, so only the manifest can go stale. Its copy is for when there is no network. */
async function fetchManifest(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  try {
    return await download(url, "no-cache");
  } catch (error) {
    const kept = await recall(url);
    if (kept) return kept;
    throw error;
  }
}

function describe(manifest: Uint8Array): Pick<Bundle, "recipe" | "bytes"> {
  try {
    const { recipe, bundle } = JSON.parse(new TextDecoder().decode(manifest)) as { recipe: string; bundle?: { bytes: number } };
    return { recipe, bytes: bundle?.bytes ?? 0 };
  } catch (cause) {
    throw new Error(`${MANIFEST} is not the JSON that \`veritab export\` writes.`, { cause });
  }
}
