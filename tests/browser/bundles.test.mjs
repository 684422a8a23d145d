// Models that the binary trains and exports, loaded by URL.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { harvest, harvestStatements } from "./fixtures.mjs";
import { asShown, paste, settled, shownFindings, type, useBrowser, watchGpu } from "./site.mjs";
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

/** Serves the bundles under `models/`, with the weights passed through `change`. */
const withBundles = (change = (bytes) => bytes) => ({
  respond({ url }, response) {
    const [, file] = /\/models\/((?:tapas|siamese)\/[\w.-]+)$/.exec(url) ?? [];
    const bytes = file && readFileSync(join(folder, file));
    return bytes && response.end(file.endsWith(".safetensors") ? change(bytes) : bytes);
  },
});

function load(page, options) {
  return page.evaluate(async (options) => {
    window.veritab = await (await import("./veritab.js")).load(options);
  }, options);
}

describe("exported models", () => {
  const open = useBrowser({ adapter: true });

  for (const device of ["webgpu", "cpu"]) {
    test(`tapas and siamese give the terminal's findings on ${device}`, async (t) => {
      const { page } = await open(t, withBundles());
      await load(page, { model: "models/tapas", evidenceModel: "./models/siamese/manifest.json", device });
      const gpuWork = await watchGpu(page);
      const findings = await page.evaluate((args) => window.veritab.verify(...args), [table, harvestStatements]);
      assertSameFindings(findings, natively("--evidence-model", join(folder, "siamese")));
      assert.equal((await gpuWork()).dispatchWorkgroups > 0, device === "webgpu");
    });
  }

  test("the page runs the model that its address names, if it is on the same site", async (t) => {
    const { page, url, served } = await open(t, withBundles());
    assert.deepEqual(served.filter((request) => /bundles|models\//.test(request)), []);
    await page.goto(`${url}?model=models/tapas/`);
    await settled(page);
    await paste(page, harvest);
    await type(page, harvestStatements);
    assertSameFindings(await shownFindings(page), natively().map(asShown));

    await page.goto(`${url}?model=${url.replace("127.0.0.1", "localhost")}models/tapas/`);
    await page.getByRole("alert").filter({ hasText: "from its own site only" }).waitFor();
  });

  test("a missing, changed or misplaced bundle is refused", async (t) => {
    const { page } = await open(t, withBundles((bytes) => bytes.fill(1, bytes.length - 1)));
    await assert.rejects(load(page, { model: "models/none" }), /models\/none\/manifest.json could not be fetched: status 404/);
    await assert.rejects(load(page, { model: "models/tapas" }), /does not match the hash/);
    await assert.rejects(load(page, { model: "models/siamese" }), /use it as the evidence model/);
  });
});
