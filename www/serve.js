// Serves the built page on this machine: `npm start`, or `npm start -- PORT`. Any other file server does as well.
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

const DIST = fileURLToPath(new URL("dist", import.meta.url));
const TYPES = {
  ".css": "text/css",
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** Answers with the built file at a URL's path. */
export async function sendFile(url, response) {
  // Parsing resolves every `..`, so the path stays inside the folder.
  const { pathname } = new URL(`file:///${url}`);
  const file = join(DIST, pathname.endsWith("/") ? `${pathname}index.html` : pathname);
  try {
    const body = await readFile(file);
    response.writeHead(200, { "content-type": TYPES[extname(file)] ?? "application/octet-stream" }).end(body);
  } catch {
    response.writeHead(404).end("Not found. `npm run build` builds the page.");
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const server = createServer((request, response) => sendFile(request.url, response));
  server.listen(Number(process.argv[2] ?? 8080), "127.0.0.1", () => {
    console.log(`Veritab is at http://127.0.0.1:${server.address().port}/`);
  });
}
