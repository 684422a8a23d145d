// Takes docs/screenshot.png from the built page: `npm --prefix www run screenshot`.
import { once } from "node:events";
import { createServer } from "node:http";
import { fileURLToPath } from "node:url";
import { sendFile } from "../../www/serve.js";
import { chromium, findChromium } from "./find-chromium.mjs";
import { settled } from "./site.mjs";

const server = createServer((request, response) => sendFile(request.url, response));
await once(server.listen(0, "127.0.0.1"), "listening");
const browser = await chromium.launch({ executablePath: findChromium() });
const page = await browser.newPage({ viewport: { width: 1200, height: 700 }, deviceScaleFactor: 1.5 });
await page.goto(`http://127.0.0.1:${server.address().port}/`);
await settled(page);
await page.screenshot({ path: fileURLToPath(new URL("../../docs/screenshot.png", import.meta.url)), fullPage: true });
await browser.close();
server.close();
