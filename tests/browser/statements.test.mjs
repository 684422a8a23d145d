import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { harvest } from "./fixtures.mjs";
import { markedCells, paste, settled, type, useBrowser } from "./site.mjs";
import { terminalFindings } from "./terminal.mjs";

const SENTENCES = ["Brook had the highest harvest in 2024.", "Dale's harvest was 500 tonnes in 2023.", "The pickers are well paid."];
const expected = terminalFindings(harvest["text/html"], SENTENCES);

const marks = (page) => page.locator("#marks mark").evaluateAll((all) => all.map((mark) => [mark.dataset.symbol, mark.textContent]));

describe("the statements", () => {
  const openPage = useBrowser({ adapter: false });

  async function open(t) {
    const { page } = await openPage(t);
    await paste(page, harvest);
    await page.evaluate((text) => navigator.clipboard.writeText(text), SENTENCES.join(" "));
    await page.locator("#statements").press("ControlOrMeta+V");
    await settled(page);
    return page;
  }

  test("a pasted paragraph is marked in place, and the marks follow the typing", async (t) => {
    const page = await open(t);
    const symbols = { entailed: "✓", refuted: "✗", unknown: "?" };
    const expectedMarks = expected.map(({ verdict, statement }) => [symbols[verdict], statement]);
    assert.deepEqual(await marks(page), expectedMarks);
    await page.keyboard.press("Control+Home");
    await page.keyboard.type("Ashby's harvest was 120 in 2023. ");
    await settled(page);
    assert.deepEqual(await marks(page), [["✓", "Ashby's harvest was 120 in 2023."], ...expectedMarks]);
    const isAligned = await page.locator("#statements").evaluate((box) => box.scrollHeight === box.previousElementSibling.clientHeight);
    assert.ok(isAligned, "the marks wrap as the text does");
  });

  test("the caret selects a sentence, which lights its cells and names them", async (t) => {
    const page = await open(t);
    await page.locator("#marks mark").nth(1).click({ force: true });
    assert.equal(await page.locator(".finding.selected .statement").textContent(), SENTENCES[1]);
    assert.deepEqual(await markedCells(page), expected[1].evidence);
    assert.ok((await page.locator(".selected .cells li").allTextContents()).includes("Dale · Harvest (tonnes) 2023: 210"));
    assert.equal(await page.locator("#spoken").textContent(), `refuted. ${expected[1].explanation}`);
  });

  test("one click corrects a refuted number, and Undo takes it back", async (t) => {
    const page = await open(t);
    await page.getByRole("button", { name: "Change 500 to 210" }).click();
    await settled(page);
    assert.equal(await page.locator("#statements").inputValue(), SENTENCES.join(" ").replace("500", "210"));
    assert.equal(await page.locator(".verdict").nth(1).textContent(), "entailed");
    await page.locator("#statements").press("ControlOrMeta+Z");
    assert.equal(await page.locator("#statements").inputValue(), SENTENCES.join(" "));
  });

  test("a sentence that is too long is named, and the others are still checked", async (t) => {
    const page = await open(t);
    await type(page, [SENTENCES[0], `${"Word ".repeat(500)}end.`, SENTENCES[1]]);
    assert.match(await page.locator(".unchecked .explanation").textContent(), /Not checked: it is longer than 2,?000/);
    assert.deepEqual(await page.locator(".verdict").allTextContents(), [expected[0].verdict, expected[1].verdict]);
  });
});
