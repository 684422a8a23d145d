import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { harvest, harvestStatements } from "./fixtures.mjs";
import { asShown, chooseDevice, paste, settled, shownFindings, type, useBrowser, watchGpu } from "./site.mjs";
import { assertSameFindings, terminalFindings } from "./terminal.mjs";

const expected = terminalFindings(harvest["text/html"], harvestStatements);

async function assertPasteMatchesTerminal(page) {
  await paste(page, harvest);
  await type(page, harvestStatements);
  assertSameFindings(await shownFindings(page), expected.map(asShown));
}

function loadedDevice(page, device) {
  return page.evaluate(async (device) => {
    const { load } = await import("./veritab.js");
    window.veritab = await load({ model: "lite", device });
    return window.veritab.device;
  }, device);
}

describe("with a software adapter", () => {
  const open = useBrowser({ adapter: true });

  test("a pasted table gets the terminal's verdicts on WebGPU", async (t) => {
    const { page } = await open(t);
    await chooseDevice(page, "webgpu");
    assert.equal(await page.locator("#engine").textContent(), "Running on WebGPU");
    const gpuWork = await watchGpu(page);
    await assertPasteMatchesTerminal(page);
    const { dispatchWorkgroups, mapAsync } = await gpuWork();
    assert.ok(dispatchWorkgroups > 0, "no shader ran");
    assert.ok(mapAsync > 0, "no result was read from the GPU");
  });

  test("a pasted table gets the terminal's verdicts on the CPU", async (t) => {
    const { page, served } = await open(t);
    await chooseDevice(page, "cpu");
    assert.equal(await page.locator("#engine").textContent(), "Running on the CPU");
    const gpuWork = await watchGpu(page);
    await assertPasteMatchesTerminal(page);
    assert.deepEqual(await gpuWork(), { dispatchWorkgroups: 0, mapAsync: 0 });
    assert.deepEqual(served.filter((request) => request.includes("webgpu")), []);
  });

  for (const device of ["cpu", "webgpu"]) {
    test(`the API gives the objects of verify --json on ${device}`, async (t) => {
      const { page } = await open(t);
      assert.equal(await loadedDevice(page, device), device);
      const gpuWork = await watchGpu(page);
      const findings = await page.evaluate((args) => window.veritab.verify(...args), [harvest["text/html"], harvestStatements]);
      assertSameFindings(findings, expected);
      assert.equal((await gpuWork()).dispatchWorkgroups > 0, device === "webgpu");
    });
  }

  test("a lost GPU fails the call under way, and the next call starts afresh", async (t) => {
    const { page } = await open(t);
    await loadedDevice(page, "webgpu");
    await page.workers().at(-1).evaluate(() => {
      const { createCommandEncoder } = GPUDevice.prototype;
      GPUDevice.prototype.createCommandEncoder = function (...args) {
        this.destroy();
        return createCommandEncoder.apply(this, args);
      };
    });
    const verify = () => page.evaluate((args) => window.veritab.verify(...args), [harvest["text/html"], harvestStatements]);
    await assert.rejects(verify(), /worker stopped|device failed/);
    assertSameFindings(await verify(), expected);
  });

  test("auto prefers the CPU to a software adapter", async (t) => {
    const { page } = await open(t);
    assert.equal(await loadedDevice(page, "auto"), "cpu");
  });

  /** Serves a worker that first runs `script`, with the adapter passed off as hardware. */
  const withHardware = (script = "") => ({
    respond: ({ url }, response) =>
      url.endsWith("/worker.js") &&
      response.writeHead(200, { "content-type": "text/javascript" }).end(`
        import "./worker.js?real";
        Object.defineProperty(GPUAdapterInfo.prototype, "isFallbackAdapter", { value: false });
        ${script}`),
  });

  test("auto uses a hardware adapter", async (t) => {
    const { page } = await open(t, withHardware());
    assert.equal(await page.locator("#engine").textContent(), "Running on WebGPU");
    assert.equal(await page.locator(".finding").count(), 3);
  });

  test("when the adapter gives no device, auto uses the CPU and webgpu rejects", async (t) => {
    const broken = 'GPUAdapter.prototype.requestDevice = () => Promise.reject(new Error("driver fault"));';
    const { page } = await open(t, withHardware(broken));
    assert.equal(await page.locator("#engine").textContent(), "Running on the CPU");
    await assert.rejects(loadedDevice(page, "webgpu"), /driver fault/);
  });
});

describe("with no adapter", () => {
  const open = useBrowser({ adapter: false });

  test("auto falls back to the CPU and webgpu rejects", async (t) => {
    const { page } = await open(t);
    assert.equal(await loadedDevice(page, "auto"), "cpu");
    await assert.rejects(loadedDevice(page, "webgpu"), /WebGPU is not available: this browser has no WebGPU adapter/);
  });

  test("the page says why it cannot use WebGPU, and carries on", async (t) => {
    const { page } = await open(t);
    await page.getByLabel("Device").selectOption("webgpu");
    await page.getByRole("alert").filter({ hasText: "no WebGPU adapter" }).waitFor();
    await settled(page);
    assert.equal(await page.locator("#engine").textContent(), "Running on the CPU");
    assert.equal(await page.getByLabel("Device").inputValue(), "auto");
    await assertPasteMatchesTerminal(page);
  });
});
