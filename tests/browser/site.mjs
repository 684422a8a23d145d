// Serves www/dist under a subpath with a strict content security policy, and drives it in Chromium as a user would.
import assert from "node:assert/strict";
import { once } from "node:events";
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

/** `respond` may answer a request in the server's place, and then returns true. */
async function openPage(browser, test, { respond, ...options } = {}) {
  const served = [];
  const server = createServer((request, response) => {
    served.push(`${request.method} ${request.url.replace(`${SUBPATH}/`, "")}`);
    response.setHeader("content-security-policy", POLICY);
    if (respond?.(request, response)) return;
    if (request.url.startsWith(`${SUBPATH}/`)) sendFile(request.url.slice(SUBPATH.length), response);
    else response.writeHead(404).end();
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}${SUBPATH}/`;

  const context = await browser.newContext({ permissions: ["clipboard-read", "clipboard-write"], ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => /Content Security Policy/.test(message.text()) && faults.push(message.text()));
  context.on("request", (request) => request.url().startsWith(url) || faults.push(`Asked for ${request.url()}`));
  test.after(async () => {
    await context.close();
    server.close();
    assert.deepEqual(faults, []);
  });

  await page.goto(url);
  await settled(page);
  return { page, served, url };
}

/** Waits until the verdicts on show belong to what is in the page. */
export function settled(page) {
  return page.locator('#findings[aria-busy="false"]').waitFor({ state: "attached" });
}

/** Puts text on the real clipboard and presses the paste keys. */
export async function paste(page, flavours) {
  await page.evaluate((flavours) => navigator.clipboard.write([new ClipboardItem(flavours)]), flavours);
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

export async function chooseDevice(page, device) {
  await page.getByLabel("Device").selectOption(device);
  await page.locator("#engine", { hasText: "Running" }).waitFor();
  await settled(page);
}

export function shownCells(page) {
  return page.locator("#grid tr").evaluateAll((rows) => rows.map((row) => [...row.cells].map((cell) => cell.textContent)));
}

export function markedCells(page) {
  return page.locator("#grid .marked").evaluateAll((cells) => cells.map((cell) => cell.dataset.position.split(",").map(Number)));
}

/** What a user sees of each finding after selecting it. */
export async function shownFindings(page) {
  const findings = [];
  for (const finding of await page.locator(".finding").all()) {
    await finding.click();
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

/** Counts the compute passes that the page's newest worker sends to the GPU from now on, and the results it reads. */
export async function watchGpu(page) {
  const worker = page.workers().at(-1);
  await worker.evaluate(() => {
    self.gpuWork = { dispatchWorkgroups: 0, mapAsync: 0 };
    for (const [{ prototype }, name] of [[GPUComputePassEncoder, "dispatchWorkgroups"], [GPUBuffer, "mapAsync"]]) {
      const original = prototype[name];
      prototype[name] = function (...args) {
        self.gpuWork[name]++;
        return original.apply(this, args);
      };
    }
  });
  return () => worker.evaluate(() => self.gpuWork);
}
