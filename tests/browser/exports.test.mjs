// What leaves the page, and what does not.
import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { describe, test } from "node:test";
import { harvest, harvestStatements, PRICES_CSV } from "./fixtures.mjs";
import { cell, openFile, paste, saved, settled, shownCells, shownFindings, type, useBrowser } from "./site.mjs";
import { assertSameFindings, ROOT, terminalFindings } from "./terminal.mjs";

const MARKUP = "<img src=secret onerror=alert(1)>";
const FORMULA = '=HYPERLINK("secret")';
const escaped = MARKUP.replace("<", "&lt;");
const TABLE = `<table><caption>${escaped}</caption><tr><th>Name<th>Score<tr><td>${escaped}<td>7
  <tr><td>${FORMULA}<td>2<tr><td>Bo<img src=secret><td>4</table>`;
const STATEMENTS = [`${MARKUP} has the highest score.`, `${FORMULA} has the lowest score.`, "@Bo has a score of 4;=1+1."];

async function shareLink(page) {
  await page.getByRole("button", { name: "Share link" }).click();
  await page.getByText("Copied.").waitFor();
  return page.evaluate(() => navigator.clipboard.readText());
}

describe("exports and links", () => {
  const open = useBrowser({ adapter: false });

  test("markup and formulas stay text in the page and in every export, and no request carries them", async (t) => {
    const { page, served } = await open(t, { serviceWorkers: "allow" });
    const requests = [];
    page.context().on("request", (request) => requests.push(request));
    await paste(page, { "text/html": TABLE });
    await type(page, STATEMENTS);
    const assertShownAsText = async (page) => {
      assert.deepEqual(await page.locator("th[scope=row]").allTextContents(), [MARKUP, FORMULA, "Bo"]);
      assert.equal(await page.locator("caption").textContent(), MARKUP);
      assert.deepEqual(await page.locator(".statement").allTextContents(), STATEMENTS);
      assert.equal(await page.locator("main img, main script").count(), 0);
    };
    await assertShownAsText(page);

    const expected = terminalFindings(TABLE, STATEMENTS);
    assertSameFindings(JSON.parse(await saved(page, "Export JSON")), expected);

    const lines = (await saved(page, "Export CSV")).trimEnd().split("\r\n");
    const rows = lines.map((line) => [...line.matchAll(/"((?:[^"]|"")*)"/g)].map(([, field]) => field.replaceAll('""', '"')));
    assert.deepEqual(rows.map(([statement]) => statement), ["statement", STATEMENTS[0], `'${STATEMENTS[1]}`, "'@Bo has a score of 4;'=1+1."]);
    assert.deepEqual(rows.slice(1).map(([, verdict]) => verdict), expected.map(({ verdict }) => verdict));
    assert.deepEqual(rows.flat().filter((field) => /^\s*[=+\-@]/.test(field)), []);

    const report = await page.context().newPage();
    await report.setContent(await saved(page, "Printable report"));
    await assertShownAsText(report);
    assert.deepEqual(await report.locator(".explanation").first().textContent(), expected[0].explanation);

    await page.bringToFront();
    const link = await shareLink(page);
    await report.goto(link);
    await settled(report);
    await assertShownAsText(report);

    const files = ["", ...readdirSync(`${ROOT}/www/dist`, { recursive: true })];
    assert.deepEqual(served.filter((request) => !files.some((file) => request === `GET ${file}`)), []);
    const sent = requests.map((request) => JSON.stringify([request.url().split("#")[0], request.headers(), request.postData()]));
    assert.deepEqual(sent.filter((request) => /secret|share=/.test(request)), []);
  });

  test("a link brings back the chosen table with its corrections, and nothing else of its file", async (t) => {
    const { page } = await open(t);
    await openFile(page, "two.html", `${harvest["text/html"]}<table><tr><td>Salary<td>private<tr><td>Al<td>9</table>`);
    await type(page, harvestStatements);
    await cell(page, 5, 1).dblclick();
    await page.keyboard.type("90\n");
    await page.getByLabel("Row 6").selectOption("total");
    await settled(page);
    const [cells, findings] = [await shownCells(page), await shownFindings(page)];
    const link = await shareLink(page);
    assert.match(link, /\/#share=[\w-]+$/);

    await paste(page, { "text/plain": PRICES_CSV });
    await page.goto(link);
    await page.getByText("Shared table").waitFor();
    await settled(page);
    assert.deepEqual(await shownCells(page), cells);
    assertSameFindings(await shownFindings(page), findings);
    assert.equal(await page.locator("#grid tr.total").count(), 1);
    assert.equal(await page.locator("#which-table option").count(), 1);

    await page.goto(link.slice(0, -20));
    await page.getByRole("alert").filter({ hasText: "damaged or was cut short" }).waitFor();
    assert.equal(await page.locator(".finding").count(), 0);
  });
});
