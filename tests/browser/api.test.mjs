import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { harvest, harvestStatements } from "./fixtures.mjs";
import { call, load, useBrowser } from "./site.mjs";
import { assertSameFindings, projectFile, terminalFindings } from "./terminal.mjs";

describe("the API", () => {
  const openPage = useBrowser({ adapter: false });

  async function open(t, options) {
    const { page } = await openPage(t, { html: "", ...options });
    await load(page);
    return page;
  }

  test("answers calls made at the same time, each with its own findings", async (t) => {
    const page = await open(t);
    const findings = await page.evaluate(
      ([table, statements]) => Promise.all(statements.map((statement) => window.veritab.verify(table, [statement]))),
      [harvest["text/plain"], harvestStatements],
    );
    assertSameFindings(findings.flat(), terminalFindings(harvest["text/plain"], harvestStatements));
  });

  test("rejects bad arguments with the cause, and still works", async (t) => {
    const page = await open(t);
    const verify = (...args) => call(page, "verify", ...args);
    const table = harvest["text/html"];
    await assert.rejects(verify("", ["A."]), /empty/i);
    await assert.rejects(verify(null, ["A."]), /must be a string/);
    await assert.rejects(verify(table, "A."), /array of strings/);
    await assert.rejects(verify(table, [" "]), /blank|empty/i);
    await assert.rejects(verify(table, ["A."], { table: 1 }), /no table at index 1/);
    await assert.rejects(verify(table, ["A."], { table: -1 }), /index/);
    await assert.rejects(verify(table, ["A."], { edits: { rows: { 9: "total" } } }), /no row at index 9/);
    await assert.rejects(verify(table, ["A."], { edits: { rows: { 1: "sum" } } }), /options are not valid: unknown variant `sum`/);
    await assert.rejects(call(page, "triage", [5]), /Question 1 must be a string/);
    await assert.rejects(verify(table + table, ["A."]), /2 tables/);
    await assert.rejects(load(page, { model: "large" }), /Unknown model "large"/);
    await assert.rejects(load(page, { device: "cuda" }), /Unknown device "cuda"/);
    assert.deepEqual(await verify(table, []), []);
    assert.equal((await verify(table, harvestStatements)).length, harvestStatements.length);
  });

  test("reports progress, and locates sentences as JavaScript counts", async (t) => {
    const page = await open(t);
    const progress = await page.evaluate(() => window.progress);
    const total = projectFile("www/dist/wasm/cpu_bg.wasm").length;
    assert.deepEqual([progress[0], progress.at(-1)], [{ loaded: 0, total }, { loaded: total, total }]);
    const text = "Côte 🍎 grew.  Dale\nfell by 4.5.";
    const located = await call(page, "locateSentences", text);
    assert.deepEqual(located.map(({ start, end }) => text.slice(start, end)), ["Côte 🍎 grew.", "Dale\nfell by 4.5."]);
    assert.deepEqual(await call(page, "sentences", text), ["Côte 🍎 grew.", "Dale fell by 4.5."]);
  });

  test("rejects calls once it is closed", async (t) => {
    const page = await open(t);
    const reasons = await page.evaluate(async () => {
      const underWay = window.veritab.sentences("One.");
      window.veritab.close();
      return (await Promise.allSettled([underWay, window.veritab.sentences("Two.")])).map(({ reason }) => reason?.message);
    });
    assert.deepEqual(reasons, ["Veritab has been closed.", "Veritab has been closed."]);
  });

  for (const [file, cause] of [["worker.js", /worker\.js could not be loaded/], ["cpu_bg.wasm", /cpu module could not be loaded/]]) {
    test(`rejects when ${file} is missing`, async (t) => {
      let isMissing = false;
      const page = await open(t, { respond: ({ url }, response) => isMissing && url.endsWith(file) && response.writeHead(404).end() });
      isMissing = true;
      await assert.rejects(load(page), cause);
    });
  }
});
