// Models that the binary trains and exports, loaded by URL.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { harvest, harvestStatements } from "./fixtures.mjs";
import { inWorkers, passForHardware, watchGpu } from "./gpu.mjs";
import { asShown, call, load, paste, settled, shownFindings, type, useBrowser } from "./site.mjs";
import { assertSameFindings, scratchFolder, terminal, terminalFindings } from "./terminal.mjs";

const folder = scratchFolder();
for (const [recipe, from, bits, ...options] of [["tapas", "tapas", "16"], ["siamese", "bert", "8", "--threshold", "0.8"]]) {
  const trained = join(folder, `trained-${recipe}`);
  const data = ["tests/fixtures/tables.jsonl", "--from", `tests/fixtures/${from}`, "--held-out", "0"];
  terminal(["train", recipe, ...data, "--steps", "2", "--out", trained, ...options]);
  terminal(["export", trained, "--bits", bits, "--out", join(folder, recipe)]);
}
const table = harvest["text/html"];
const natively = (...options) => terminalFindings(table, harvestStatements, ["--model", join(folder, "tapas"), ...options]);

/** Serves the bundles under `models/`. `sendWeights` may spoil them. */
const withBundles = (sendWeights = (bytes, response) => response.end(bytes)) => ({
  respond({ url }, response) {
    const [, file] = /\/models\/((?:tapas|siamese)\/[\w.-]+)$/.exec(url) ?? [];
    const bytes = file && readFileSync(join(folder, file));
    return bytes && (file.endsWith(".safetensors") ? sendWeights(bytes, response) : response.end(bytes));
  },
});
const filesOf = (recipe) => readdirSync(join(folder, recipe)).map((file) => join(folder, recipe, file));
const withSiamese = ["--evidence-model", join(folder, "siamese")];

describe("exported models", () => {
  const open = useBrowser({ adapter: true });

  // `auto` takes the GPU for these models, once the software adapter passes for hardware.
  for (const [wanted, device] of [["auto", "webgpu"], ["cpu", "cpu"]]) {
    test(`tapas and siamese give the terminal's findings on ${device}, when ${wanted} is asked for`, async (t) => {
      const { page, served } = await open(t, { html: "", before: passForHardware, ...withBundles() });
      const models = { model: "models/tapas", evidenceModel: "./models/siamese/manifest.json" };
      assert.equal(await load(page, { ...models, device: wanted }), device);
      const gpuWork = await watchGpu(page);
      assertSameFindings(await call(page, "verify", table, harvestStatements), natively(...withSiamese));
      assert.equal((await gpuWork()).dispatchWorkgroups > 0, device === "webgpu");
      assert.equal(served.filter((request) => request.endsWith(".safetensors")).length, 2, "each is fetched once");
    });
  }

  test("auto prefers the CPU to a software adapter", async (t) => {
    const { page, served } = await open(t, { html: "", ...withBundles() });
    assert.equal(await load(page, { model: "models/tapas" }), "cpu");
    assert.deepEqual(served.filter((request) => request.includes("webgpu")), []);
  });

  test("when the adapter gives no device, auto uses the CPU and webgpu rejects", async (t) => {
    const broken = inWorkers('GPUAdapter.prototype.requestDevice = () => Promise.reject(new Error("driver fault"));');
    const respond = (...args) => broken(...args) || withBundles().respond(...args);
    const { page } = await open(t, { html: "", before: passForHardware, respond });
    assert.equal(await load(page, { model: "models/tapas" }), "cpu");
    assert.match(await page.evaluate(() => window.fallbacks.join()), /driver fault/);
    await assert.rejects(load(page, { device: "webgpu" }), /driver fault/);
  });

  test("the page runs the model that its address names, if it is on the same site", async (t) => {
    const { page, url } = await open(t, { html: "", ...withBundles() });
    await page.goto(`${url}?model=models/tapas/`);
    await settled(page);
    await paste(page, harvest);
    await type(page, harvestStatements);
    assertSameFindings(await shownFindings(page), natively().map(asShown));

    await page.goto(`${url}?model=${url.replace("127.0.0.1", "localhost")}models/tapas/`);
    await page.getByRole("alert").filter({ hasText: "from its own site only" }).waitFor();
  });

  test("the page opens a bundle's files from the disk", async (t) => {
    const { page } = await open(t);
    await paste(page, harvest);
    await type(page, harvestStatements);
    await page.locator("#bundle").setInputFiles(filesOf("tapas").slice(0, 1));
    await page.getByRole("alert").filter({ hasText: /weights-\w+.safetensors is missing/ }).waitFor();
    for (const recipe of ["tapas", "siamese"]) {
      await page.locator("#bundle").setInputFiles(filesOf(recipe));
      await page.waitForFunction((label) => document.querySelector("#model :checked").text === label, `${recipe} (opened)`);
      await page.locator("#engine", { hasText: "Running tapas" }).waitFor();
      await settled(page);
    }
    assertSameFindings(await shownFindings(page), natively(...withSiamese).map(asShown));
  });

  test("a missing, misplaced, changed or cut-off bundle is refused, and only a sound one is cached", async (t) => {
    let send = (bytes, response) => response.end(bytes);
    const { page } = await open(t, { html: "", ...withBundles((...args) => send(...args)) });
    const cached = () => page.evaluate(async () => (await (await caches.open("veritab-models")).keys()).length);
    const sound = send;
    await assert.rejects(load(page, { model: "models/none" }), /models\/none\/manifest.json could not be fetched: status 404/);
    await assert.rejects(load(page, { model: "models/siamese" }), /use it as the evidence model/);
    for (const spoil of [(bytes) => bytes.fill(1, bytes.length - 1), (bytes) => bytes.subarray(0, 999)]) {
      send = (bytes, response) => response.setHeader("cache-control", "max-age=999").end(spoil(bytes));
      await assert.rejects(load(page, { model: "models/tapas" }), /does not match the hash/);
    }
    assert.equal(await cached(), 0);
    send = sound;
    await load(page, { model: "models/tapas" });
    assert.equal(await cached(), 2);
    send = (_, response) => response.writeHead(500).end();
    await load(page, { model: "models/tapas" });
    assertSameFindings(await call(page, "verify", table, harvestStatements), natively());
  });
});
