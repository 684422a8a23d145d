import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { Scale } from "../../www/dist/page/grid/window.js";
import { PRICES_CSV } from "./fixtures.mjs";
import { asShown, cell, openFile, paste, settled, shownCells, shownFindings, type, useBrowser } from "./site.mjs";
import { assertSameFindings, terminalFindings } from "./terminal.mjs";

const tags = (page) => page.locator("#grid .tag:not(:empty)").allTextContents();

describe("the grid", () => {
  const open = useBrowser({ adapter: false });

  test("can show any row of a table that is taller than a browser allows", () => {
    const [rows, rowHeight, viewHeight] = [2_000_000, 36, 400];
    const scale = new Scale({ start: 0, end: rows }, rowHeight, viewHeight);
    for (const row of [0, 20, 45, 1_000_000, rows - 45, rows - 20, rows - 1]) {
      const scrollTop = scale.scrollToShow(row, 0);
      const { start, end, above, below } = scale.windowAt(scrollTop);
      const top = above + (row - start) * rowHeight - scrollTop;
      assert.ok(row >= start && row < end && top >= 0 && top + rowHeight <= viewHeight + 0.001, `row ${row} is at ${top}`);
      assert.ok(above >= 0 && below >= 0 && above + below < 16e6);
    }
  });

  test("shows headers, totals and units, and checks by the user's corrections of them", async (t) => {
    const { page } = await open(t);
    assert.deepEqual(await tags(page), ["labels", "$ millions", "$ millions", "1 title", "2 header", "3", "4", "5", "6", "7 total"]);

    await paste(page, { "text/plain": "Team,Cost\nSales,9\nDesign,4\nLegal,2\nFirm,16" });
    await type(page, ["Sales has the highest cost."]);
    const verdict = () => page.locator(".verdict").textContent();
    assert.equal(await verdict(), "refuted");
    await cell(page, 4, 1).click();
    await page.getByLabel("Row 5").selectOption("total");
    await settled(page);
    assert.equal(await verdict(), "entailed");

    await page.getByLabel("Unit").fill("smiles");
    await page.keyboard.press("Enter");
    await page.getByRole("alert").filter({ hasText: '"smiles" is not a known unit' }).waitFor();
    await page.getByLabel("Unit").fill("€ thousands");
    await page.keyboard.press("Enter");
    await type(page, ["Design has a cost of €4,000."]);
    assert.equal(await verdict(), "entailed");
    assert.deepEqual(await tags(page), ["labels", "€ thousands", "1 header", "2", "3", "4", "5 total"]);

    await cell(page, 0, 0).click();
    await page.getByLabel("Row 1").selectOption("data");
    await settled(page);
    assert.match(await page.locator("#warnings").textContent(), /columns have no names/);
    for (let edit = 0; edit < 3; edit++) await page.getByRole("button", { name: "Undo" }).click();
    await settled(page);
    assert.deepEqual(await tags(page), ["labels", "numbers", "1 header", "2", "3", "4", "5"]);
  });

  test("cells are edited with the keyboard or the mouse", async (t) => {
    const { page } = await open(t);
    const statements = ["Pear has the highest price."];
    await paste(page, { "text/plain": PRICES_CSV });
    await type(page, statements);
    await page.getByRole("grid").focus();
    for (const key of ["ArrowDown", "ArrowRight", "1", "2", "Enter"]) await page.keyboard.press(key);
    await settled(page);
    for (const key of ["ArrowDown", "Enter", "0", "Escape"]) await page.keyboard.press(key);
    assert.equal(await page.getByRole("grid").getAttribute("aria-activedescendant"), "cell-2-1");
    await cell(page, 1, 0).dblclick();
    await page.keyboard.type("Fig");
    await page.keyboard.press("Tab");
    await settled(page);
    const edited = [["Fruit", "Price"], ["Fig", "12"], ["Pear", "5"]];
    assert.deepEqual(await shownCells(page), edited);
    assertSameFindings(await shownFindings(page), terminalFindings(edited.join("\n"), statements).map(asShown));
  });

  test("100,000 rows are all checked and can all be reached, with few drawn at a time", async (t) => {
    const { page } = await open(t);
    const rows = Array.from({ length: 100_000 }, (_, index) => (index === 70_000 ? "Zanzibar,777" : `Shop ${index},${index % 90}`));
    await openFile(page, "shops.csv", ["Shop,Sales", ...rows].join("\n"));
    assert.equal(await page.getByRole("grid").getAttribute("aria-rowcount"), "100002");
    const isInView = (locator) =>
      locator.evaluate((cell) => {
        const { x, y, width, height } = cell.getBoundingClientRect();
        return document.elementFromPoint(x + width / 2, y + height / 2) === cell;
      });

    await type(page, ["Zanzibar has sales of 777."]);
    assert.ok(await isInView(page.locator("td.marked", { hasText: "777" })));

    const heights = new Set();
    for (const share of [0.25, 0.5, 1]) {
      heights.add(await page.locator("#grid").evaluate((frame, share) => (frame.scrollTo(0, frame.scrollHeight * share), frame.scrollHeight), share));
      await cell(page, 100_000 * share, 0).waitFor();
      assert.ok((await page.locator("#grid tr").count()) < 60);
      assert.ok(await isInView(cell(page, 0, 1)), "the header stays in view");
    }
    assert.equal(heights.size, 1, "the scroll bar does not jump");
    assert.ok(await isInView(cell(page, 100_000, 0)));
    await page.getByRole("grid").press("Control+Home");
    await page.keyboard.press("ArrowDown");
    assert.ok(await isInView(cell(page, 1, 0)));
  });
});
