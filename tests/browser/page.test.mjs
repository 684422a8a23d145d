import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { harvest, harvestStatements } from "./fixtures.mjs";
import { asShown, markedCells, openFile, paste, settled, shownCells, shownFindings, type, useBrowser } from "./site.mjs";
import { assertSameFindings, terminalFindings } from "./terminal.mjs";

const PRICES = [["Fruit", "Price"], ["Apple", "3"], ["Pear", "5"]];
const PRICES_CSV = PRICES.join("\n");

describe("the page", () => {
  const open = useBrowser({ adapter: false });

  test("opens on an example that has been checked", async (t) => {
    const { page } = await open(t);
    const statements = await page.locator(".statement").allTextContents();
    const expected = terminalFindings(readFileSync(new URL("../../examples/revenue.csv", import.meta.url)), statements);
    assert.deepEqual(await page.locator(".verdict").allTextContents(), expected.map(({ verdict }) => verdict));
    assert.notDeepEqual(await markedCells(page), []);
  });

  test("prefers the clipboard's HTML, which keeps merged cells", async (t) => {
    const { page } = await open(t);
    await paste(page, harvest);
    assert.deepEqual((await shownCells(page)).slice(0, 2), [["Orchard", "Harvest (tonnes)"], ["2023", "2024"]]);
    assert.equal(await page.getByRole("columnheader", { name: "Harvest" }).getAttribute("colspan"), "2");
    assert.equal(await page.locator("#statements").inputValue(), "", "the example's statements go with its table");
  });

  test("takes the clipboard's text when its HTML has no table", async (t) => {
    const { page } = await open(t);
    await paste(page, { "text/html": `<pre>${PRICES_CSV}</pre>`, "text/plain": PRICES_CSV });
    assert.deepEqual(await shownCells(page), PRICES);
  });

  test("reads a typed table and a dropped file", async (t) => {
    const { page } = await open(t);
    await page.getByLabel("Paste a table").fill("Nut;Price\nPecan;9");
    await settled(page);
    assert.deepEqual(await shownCells(page), [["Nut", "Price"], ["Pecan", "9"]]);
    const dataTransfer = await page.evaluateHandle((text) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([text], "prices.csv"));
      return transfer;
    }, PRICES_CSV);
    await page.dispatchEvent("main", "drop", { dataTransfer });
    await settled(page);
    assert.deepEqual(await shownCells(page), PRICES);
  });

  test("checks against the table that the user picks from a file", async (t) => {
    const { page } = await open(t);
    const prices = `<table>${PRICES.map((row) => `<tr><td>${row.join("<td>")}`).join("")}</table>`;
    await openFile(page, "report.html", prices + harvest["text/html"]);
    assert.deepEqual(await shownCells(page), PRICES);
    await type(page, harvestStatements);
    await page.getByLabel("Table to check").selectOption({ index: 1 });
    await settled(page);
    assertSameFindings(await shownFindings(page), terminalFindings(harvest["text/html"], harvestStatements).map(asShown));
  });

  test("splits a paragraph into sentences", async (t) => {
    const { page } = await open(t);
    await type(page, ["Sales were 4,812.6 in 2024. North sold the most."]);
    assert.deepEqual(await page.locator(".statement").allTextContents(), ["Sales were 4,812.6 in 2024.", "North sold the most."]);
  });

  test("checks every row of a long table, and draws a marked row far down", async (t) => {
    const { page } = await open(t);
    const rows = Array.from({ length: 5000 }, (_, index) => (index === 4000 ? "Zanzibar,777" : `Shop ${index},${index % 90}`));
    await paste(page, { "text/plain": ["Shop,Sales", ...rows].join("\n") });
    await type(page, ["Zanzibar has sales of 777."]);
    assert.ok((await page.locator("#grid .marked").allTextContents()).includes("777"));
    const gaps = await page.locator("#grid .gap").allTextContents();
    assert.deepEqual(gaps, ["3,801 rows checked but not shown", "999 rows checked but not shown"]);
  });

  test("keeps markup as text, and sends none of it anywhere", async (t) => {
    const { page, served } = await open(t);
    const markup = "<img src=secret onerror=alert(1)>";
    const escaped = markup.replace("<", "&lt;");
    await paste(page, {
      "text/html": `<table><caption>${escaped}</caption><tr><th>Name<th>Score<tr><td>${escaped}<td>7<tr><td>Bo<img src=secret><td>2</table>`,
    });
    await type(page, [`${markup} has the highest score.`]);
    assert.deepEqual((await shownCells(page)).slice(1), [[markup, "7"], ["Bo", "2"]]);
    assert.equal(await page.locator("caption").textContent(), markup);
    assert.equal(await page.locator(".statement").textContent(), `${markup} has the highest score.`);
    assert.equal(await page.locator("main img").count(), 0);
    const files = ["", ...readdirSync(new URL("../../www/dist", import.meta.url), { recursive: true })];
    assert.deepEqual(served.filter((request) => !files.some((file) => request === `GET ${file}`)), []);
  });

  for (const [name, contents, cause] of [
    ["empty.csv", "", /empty/i],
    ["binary.csv", [7, 0, 0, 0, 13, 0xff, 0xfe], /binary/i],
    ["prose.html", "<p>Nothing tabular.</p>", /no table/i],
    ["cut-off.xlsx", "PK\x03\x04\x14\0\0\0", /cut off|damaged/i],
  ]) {
    test(`says what is wrong with ${name}, drops the old verdicts, and recovers`, async (t) => {
      const { page } = await open(t);
      await type(page, ["Pear has the highest price."]);
      await openFile(page, name, contents);
      assert.match(await page.getByRole("alert").textContent(), cause);
      assert.equal(await page.locator(".finding, #grid table").count(), 0);
      await openFile(page, "prices.csv", PRICES_CSV);
      assert.equal(await page.getByRole("alert").count(), 0);
      assert.equal(await page.locator(".finding").count(), 1);
    });
  }

  test("says when a statement is too long", async (t) => {
    const { page } = await open(t);
    await type(page, ["word ".repeat(1000)]);
    assert.match(await page.getByRole("alert").textContent(), /2,?000/);
    assert.equal(await page.locator(".finding").count(), 0);
  });

  test("works from the keyboard", async (t) => {
    const { page } = await open(t);
    const selected = page.locator('.finding[aria-pressed="true"] .statement');
    const statements = await page.locator(".statement").allTextContents();
    const first = await markedCells(page);
    await page.locator("#statements").focus();
    for (const key of ["Tab", "ArrowDown"]) await page.keyboard.press(key);
    assert.equal(await selected.textContent(), statements[1]);
    assert.notDeepEqual(await markedCells(page), first);
    for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
    assert.equal(await selected.textContent(), statements[2]);
  });

  test("fits a phone, with a wide table", async (t) => {
    const { page } = await open(t, { viewport: { width: 360, height: 740 } });
    const row = (cell) => Array.from({ length: 30 }, (_, column) => cell(column)).join(",");
    await paste(page, { "text/plain": `${row((column) => `Measure ${column}`)}\n${row((column) => column * 1000)}` });
    await type(page, [`${"Long".repeat(40)} is 5.`]);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  });
});
