// Themes, phones, keyboards and screen readers.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { assertAccessible } from "./axe.mjs";
import { markedCells, openFile, paste, settled, type, useBrowser } from "./site.mjs";

const background = (page) => page.evaluate(() => getComputedStyle(document.body).backgroundColor);

describe("the page, for everyone", () => {
  const open = useBrowser({ adapter: false });

  test("has no serious violation in either theme, on either tab, or with a long table or an error", async (t) => {
    const { page } = await open(t, { colorScheme: "light" });
    await assertAccessible(page);
    const light = await background(page);
    await page.getByLabel("Theme").selectOption("dark");
    await page.reload();
    await settled(page);
    assert.notEqual(await background(page), light);
    await assertAccessible(page);
    await openFile(page, "long.csv", `Shop,Sales\n${"Corner,5\n".repeat(200)}`);
    await assertAccessible(page);
    await openFile(page, "empty.csv", "");
    await assertAccessible(page);
    await page.getByRole("tab", { name: "Triage" }).click();
    await assertAccessible(page);
  });

  test("works from the keyboard", async (t) => {
    const { page } = await open(t);
    const selected = page.locator('.statement[aria-pressed="true"]');
    const statements = await page.locator(".statement").allTextContents();
    await page.locator("#statements").focus();
    for (const key of ["Tab", "Enter"]) await page.keyboard.press(key);
    const first = await markedCells(page);
    assert.match(await selected.getAttribute("aria-label"), /^(entailed|refuted|unknown): /);
    await page.keyboard.press("ArrowDown");
    assert.equal(await selected.textContent(), statements[1]);
    assert.notDeepEqual(await markedCells(page), first);

    await page.getByRole("tab", { name: "Check" }).press("ArrowRight");
    assert.ok(await page.getByRole("button", { name: "Sort the questions" }).isVisible());
    await page.keyboard.press("ArrowRight");
    assert.ok(await page.getByRole("grid").isVisible());
  });

  test("fits a phone, with a wide table", async (t) => {
    const { page } = await open(t, { viewport: { width: 360, height: 740 } });
    const row = (cell) => Array.from({ length: 30 }, (_, column) => cell(column)).join(",");
    await paste(page, { "text/plain": `${row((column) => `Measure ${column}`)}\n${row((column) => column * 1000)}` });
    await type(page, [`${"Long".repeat(40)} is 5.`]);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  });
});
