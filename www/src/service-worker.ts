// Keeps the page's own files, for when there is no network. Models have a cache of their own.
import { essential, optional, version } from "./offline-files.js";

// TypeScript cannot have a window's types and a service worker's in one project.
interface ExtendableEvent {
  waitUntil(work: Promise<unknown>): void;
}
interface Events {
  install: ExtendableEvent;
  activate: ExtendableEvent;
  message: ExtendableEvent & { data: string[]; ports: MessagePort[] };
  fetch: { request: Request; respondWith(response: Promise<Response>): void };
}
declare const self: {
  addEventListener<K extends keyof Events>(type: K, listener: (event: Events[K]) => void): void;
  skipWaiting(): Promise<void>;
  clients: { claim(): Promise<void> };
};

const FOLDER = new URL(".", import.meta.url).href;
/** One origin may host several copies. */
const PREFIX = `veritab-page ${FOLDER} `;
const CACHE = PREFIX + version;

/** A file that is cut off makes `addAll` fail and store nothing. */
async function keep(files: string[]): Promise<void> {
  const cache = await caches.open(CACHE);
  const kept = new Set((await cache.keys()).map(({ url }) => url));
  const missing = files.map((file) => FOLDER + file).filter((url) => !kept.has(url));
  await cache.addAll(missing.map((url) => new Request(url, { cache: "no-cache" })));
}

async function dropOlderVersions(): Promise<void> {
  for (const name of await caches.keys()) if (name.startsWith(PREFIX) && name !== CACHE) await caches.delete(name);
}

/** The network comes first, so that a visitor who is online never sees an old page. */
async function fetchOrRecall(request: Request, file: string): Promise<Response> {
  try {
    return await fetch(request);
  } catch {
    return (await caches.match(FOLDER + file, { cacheName: CACHE })) ?? Response.error();
  }
}

self.addEventListener("install", (event) => {
  event.waitUntil(keep(essential).then(() => self.skipWaiting()));
});

self.addEventListener("activate", (event) => {
  event.waitUntil(dropOlderVersions().then(() => self.clients.claim()));
});

// The page names the wasm modules that it has used.
self.addEventListener("message", (event) => {
  const files = optional.filter((file) => event.data.some((name) => file.startsWith(`wasm/${name}`)));
  event.waitUntil(keep(files).then(() => event.ports[0]?.postMessage("kept")));
});

self.addEventListener("fetch", (event) => {
  const [url = ""] = event.request.url.split(/[?#]/);
  const file = url === FOLDER ? "index.html" : url.replace(FOLDER, "");
  if (essential.includes(file) || optional.includes(file)) event.respondWith(fetchOrRecall(event.request, file));
});
