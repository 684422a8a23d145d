import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { harvest, harvestStatements } from "./fixtures.mjs";
import { inWorkers, passForHardware, watchGpu } from "./gpu.mjs";
import { asShown, call, choose, load, paste, settled, shownFindings, type, useBrowser } from "./site.mjs";
import { assertSameFindings, terminalFindings } from "./terminal.mjs";

const expected = terminalFindings(harvest["text/html"], harvestStatements);

async function assertPasteMatchesTerminal(page) {
  await paste(page, harvest);
  await type(page, harvestStatements);
  assertSameFindings(await shownFindings(page), expected.map(asShown));
}

describe("with a software adapter", () => {
  const open = useBrowser({ adapter: true });

  test("a pasted table gets the terminal's verdicts on WebGPU, and on the CPU once the GPU is lost", async (t) => {
    const { page } = await open(t);
    assert.equal(await choose(page, "device", "webgpu"), "Running lite on WebGPU");
    const gpuWork = await watchGpu(page);
    await assertPasteMatchesTerminal(page);
    const { dispatchWorkgroups, mapAsync } = await gpuWork();
    assert.ok(dispatchWorkgroups > 0, "no shader ran");
    assert.ok(mapAsync > 0, "no result was read from the GPU");

    await page.workers().at(-1).evaluate(() => {
      const { createCommandEncoder } = GPUDevice.prototype;
      GPUDevice.prototype.createCommandEncoder = function (...args) {
        this.destroy();
        return createCommandEncoder.apply(this, args);
      };
    });
    await assertPasteMatchesTerminal(page);
    assert.equal(await page.locator("#engine").textContent(), "Running lite on the CPU");
    assert.match(await page.getByRole("alert").textContent(), /Carrying on with the CPU. The GPU failed/);
  });

  test("a GPU that returns wrong numbers is not used", async (t) => {
    const respond = inWorkers(`
      const { getMappedRange } = GPUBuffer.prototype;
      GPUBuffer.prototype.getMappedRange = function (...args) {
        const range = getMappedRange.apply(this, args);
        if (this.usage & GPUBufferUsage.MAP_READ) new Float32Array(range).forEach((value, at, all) => (all[at] = value * 0.9));
        return range;
      };`);
    const { page } = await open(t, { html: "", respond });
    assert.equal(await load(page, { device: "webgpu" }), "cpu");
    assert.match(await page.evaluate(() => window.fallbacks.join()), /differ from the CPU's/);
    assertSameFindings(await call(page, "verify", harvest["text/html"], harvestStatements), expected);
  });

  test("auto keeps lite on the CPU, and fetches no GPU module", async (t) => {
    const { page, served } = await open(t, { html: "", before: passForHardware });
    assert.equal(await load(page), "cpu");
    const gpuWork = await watchGpu(page);
    assertSameFindings(await call(page, "verify", harvest["text/html"], harvestStatements), expected);
    assert.deepEqual(await gpuWork(), { dispatchWorkgroups: 0, mapAsync: 0 });
    assert.deepEqual(served.filter((request) => /webgpu|bundles|models/.test(request)), []);
  });
});

describe("with no adapter", () => {
  const open = useBrowser({ adapter: false });

  test("the page says why it cannot use WebGPU, and carries on", async (t) => {
    const { page } = await open(t);
    await page.locator("#device").selectOption("webgpu");
    await page.getByRole("alert").filter({ hasText: "WebGPU is not available: there is no WebGPU adapter" }).waitFor();
    await settled(page);
    assert.equal(await page.locator("#engine").textContent(), "Running lite on the CPU");
    assert.equal(await page.locator("#device").inputValue(), "auto");
    await assertPasteMatchesTerminal(page);
  });
});
