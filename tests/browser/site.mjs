// Serves www/dist under a subpath with a strict content security policy, and drives it in Chromium as a user would.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { after, before } from "node:test";
import { sendFile } from "../../www/serve.js";
import { chromium, findChromium } from "./find-chromium.mjs";

const SUBPATH = "/some/folder";
const POLICY = "default-src 'self' 'wasm-unsafe-eval'";
/** A software adapter takes seconds to compile each shader. */
const PATIENCE_MS = 180_000;

/** With `adapter`, the browser has a software WebGPU adapter; without, it has none. Returns a page opener. */
export function useBrowser({ adapter }) {
  let browser;
  before(async () => {
    const args = adapter ? ["--enable-unsafe-webgpu", "--use-webgpu-adapter=swiftshader"] : ["--disable-gpu"];
    browser = await chromium.launch({ executablePath: findChromium(), args });
  });
  after(() => browser?.close());
  return (test, options) => openPage(browser, test, options);
}

/** Serves the build until the test ends. `respond` may answer a request in the server's place, and then returns true. */
export async function serveSite(test, respond) {
  const served = [];
  const server = createServer((request, response) => {
    served.push(`${request.method} ${request.url.replace(`${SUBPATH}/`, "")}`);
    response.setHeader("content-security-policy", POLICY);
    if (respond?.(request, response)) return;
    if (request.url.startsWith(`${SUBPATH}/`)) sendFile(request.url.slice(SUBPATH.length), response);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  test.after(stop);
  return { served, stop, url: `http://127.0.0.1:${server.address().port}${SUBPATH}/` };
}

/** Opens the app, or else a page of the same site that holds `html`. `before` is a script that runs first. */
async function openPage(browser, test, { respond, html, before, alsoFrom = [], ...options } = {}) {
  const sendHost = ({ url }, response) =>
    url.endsWith("/host.html") && response.setHeader("content-type", "text/html; charset=utf-8").end(`<!doctype html>${html}`);
  const { served, stop, url } = await serveSite(test, (...args) => respond?.(...args) || sendHost(...args));

  const permissions = ["clipboard-read", "clipboard-write"];
  const context = await browser.newContext({ permissions, serviceWorkers: "block", ...options });
  if (before) await context.addInitScript(before);
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  const isAllowed = (request) => [url, "blob:", ...alsoFrom].some((start) => request.url().startsWith(start));
  context.on("request", (request) => isAllowed(request) || faults.push(`Asked for ${request.url()}`));
  test.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });

  await page.goto(html === undefined ? url : `${url}host.html`);
  if (html === undefined) await settled(page);
  return { page, served, stop, url };
}

/** Loads the API as `window.veritab`, and notes what it reports in `window.progress` and `window.fallbacks`. */
export function load(page, options = {}) {
  return page.evaluate(async (options) => {
    Object.assign(window, { progress: [], fallbacks: [] });
    const listeners = { onProgress: (step) => window.progress.push(step), onFallback: (cause) => window.fallbacks.push(cause) };
    window.veritab = await (await import("./veritab.js")).load({ ...options, ...listeners });
    return window.veritab.device;
  }, options);
}

/** Calls a method of the API that `load` loaded. */
export function call(page, method, ...args) {
  return page.evaluate(([method, args]) => window.veritab[method](...args), [method, args]);
}

/** Waits until the verdicts on show belong to what is in the page. */
export function settled(page) {
  return page.locator('#findings[aria-busy="false"]').waitFor({ state: "attached" });
}

/** Puts text on the real clipboard and presses the paste keys. A copy event leaves HTML as another program wrote it. */
export async function paste(page, flavours) {
  await page.evaluate((flavours) => {
    const fill = (event) => {
      event.preventDefault();
      for (const [type, text] of Object.entries(flavours)) event.clipboardData.setData(type, text);
    };
    document.addEventListener("copy", fill, { once: true });
    document.execCommand("copy");
  }, flavours);
  await page.getByLabel("Paste a table").press("ControlOrMeta+V");
  await settled(page);
}

export async function type(page, statements) {
  await page.getByRole("textbox", { name: "Statements" }).fill(statements.join("\n"));
  await settled(page);
}

export async function openFile(page, name, contents) {
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Open a file" }).click();
  await (await chooser).setFiles({ name, mimeType: "application/octet-stream", buffer: Buffer.from(contents) });
  await settled(page);
}

/** Picks from the model or the device menu, and returns what the page then says that it runs. */
export async function choose(page, menu, value) {
  await page.locator(`#${menu}`).selectOption(value);
  const status = await page.locator("#engine", { hasText: "Running" }).textContent();
  await settled(page);
  return status;
}

/** The text of the file that a button saves. */
export async function saved(page, name) {
  const download = page.waitForEvent("download");
  await page.getByRole("button", { name }).click();
  return readFileSync(await (await download).path(), "utf8");
}

export function cell(page, row, column) {
  return page.locator(`#cell-${row}-${column}`);
}

export function shownCells(page) {
  const texts = (rows) => rows.map((row) => [...row.querySelectorAll("[data-position]")].map((cell) => cell.textContent));
  return page.locator("#grid tr:has([data-position])").evaluateAll(texts);
}

export function markedCells(page) {
  return page.locator("#grid .marked").evaluateAll((cells) => cells.map((cell) => cell.dataset.position.split(",").map(Number)));
}

/** What a user sees of each finding after selecting it. */
export async function shownFindings(page) {
  const findings = [];
  for (const finding of await page.locator(".finding").all()) {
    await finding.locator(".statement").click();
    const odds = (await finding.locator(".confidence").getAttribute("title")).matchAll(/(\w+) ([\d.]+)%/g);
    findings.push({
      statement: await finding.locator(".statement").textContent(),
      symbol: await finding.locator(".symbol").textContent(),
      verdict: await finding.locator(".verdict").textContent(),
      explanation: await finding.locator(".explanation").textContent(),
      probabilities: Object.fromEntries([...odds].map(([, verdict, percent]) => [verdict, percent / 100])),
      evidence: await markedCells(page),
      isJudgement: (await finding.locator(".judgement").count()) === 1,
    });
  }
  return findings;
}

/** What the page should show of a finding. */
export function asShown({ statement, verdict, explanation, probabilities, evidence, program }) {
  const symbol = { entailed: "✓", refuted: "✗", unknown: "?" }[verdict];
  return { statement, symbol, verdict, explanation, probabilities, evidence, isJudgement: program === null };
}
