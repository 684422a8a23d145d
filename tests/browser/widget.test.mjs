import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { assertAccessible } from "./axe.mjs";
import { harvest } from "./fixtures.mjs";
import { serveSite, useBrowser } from "./site.mjs";
import { assertWithinBudget } from "./sizes.mjs";
import { terminalFindings, terminalLines } from "./terminal.mjs";

const hostPage = (script) => `<html lang="en"><title>Host</title><link rel="stylesheet" href="host.css">
  <script type="module" src="${script}"></script>
  <main>
    ${harvest["text/html"].replace("<table>", '<table id="harvest">')}
    <veritab-check id="first" for="#harvest"></veritab-check>
    <div id="prices"><table>
      <thead><tr><th>Fruit<th>Price</thead><tfoot><tr><th>Total<td>8</tfoot>
      <tbody><tr><th>Apple<td>3<tr><th>Pear<td><table><tr><td>5</table></tbody>
    </table></div>
    <veritab-check id="second" for="#prices"></veritab-check>
    <veritab-check id="lost" for="#nothing"></veritab-check>
    <p class="finding">The host's own text</p>
  </main>`;
const HOST_STYLES = "html { font-size: 40px } main { text-transform: uppercase; letter-spacing: 5px } input, li { display: none }";
const sendStyles = ({ url }, response) => url.endsWith("/host.css") && response.setHeader("content-type", "text/css").end(HOST_STYLES);

async function check(page, id, text) {
  const status = page.locator(`#${id}`).getByRole("status");
  await page.locator(`#${id} input`).fill(text);
  await page.keyboard.press("Enter");
  return status.filter({ hasText: /./, hasNotText: /Checking|Loading/ }).textContent();
}

const markedIn = (page, table) => page.locator(`${table} [data-veritab]`).allTextContents();
const styleOf = (locator, name) => locator.evaluate((element, name) => getComputedStyle(element)[name], name);

describe("the widget", () => {
  const open = useBrowser({ adapter: false });

  test("costs little until used, marks the host's tables, and shares one engine", async (t) => {
    const { page, served } = await open(t, { html: hostPage("widget.js"), respond: sendStyles });
    await page.locator("#first input").waitFor();
    assertWithinBudget(t, served.filter((request) => !request.includes("favicon")), 10e3);
    assert.equal(page.workers().length, 0);
    const tableBefore = await page.locator("#harvest").innerHTML();

    const statement = "Dale's harvest was 500 tonnes in 2023.";
    const [expected] = terminalFindings(harvest["text/html"], [statement]);
    assert.equal(await check(page, "first", statement), "1 refuted");
    assert.equal(await page.locator("#first .explanation").textContent(), expected.explanation);
    const [{ cells }] = terminalLines(["table", "-", "--json"], harvest["text/html"]);
    assert.deepEqual(await markedIn(page, "#harvest"), expected.evidence.map(([row, column]) => cells[row][column]));
    assert.equal(await styleOf(page.getByRole("cell", { name: "210" }), "outlineStyle"), "solid");
    await page.getByRole("button", { name: "Change 500 to 210" }).click();
    await page.locator("#first").getByText("1 entailed").waitFor();

    assert.equal(await check(page, "second", "Pear has a price of 5."), "1 entailed");
    const marked = await markedIn(page, "#prices");
    assert.ok(marked.includes("Pear") && marked.includes("5"), "a foot before the body and a table in a cell shift nothing");
    assert.equal(await check(page, "lost", "Pear is dear."), "There is no table at #nothing.");
    assert.equal(page.workers().length, 1);
    await assertAccessible(page);

    const explanation = page.locator("#first .explanation");
    assert.equal(await styleOf(explanation, "textTransform"), "none");
    assert.equal(await styleOf(page.locator("#first .finding"), "fontSize"), "16px");
    assert.equal(await styleOf(page.getByText("The host's own text"), "display"), "block");
    await page.locator("#first").evaluate((widget) => widget.remove());
    await page.locator("#harvest:not(:has([data-veritab]))").waitFor();
    assert.equal(await page.locator("#harvest").innerHTML(), tableBefore);
    assert.equal(await styleOf(page.getByRole("cell", { name: "210" }), "outlineStyle"), "none");
  });

  test("works from another origin that allows it", async (t) => {
    const other = await serveSite(t, (_, response) => void response.setHeader("access-control-allow-origin", "*"));
    const respond = (_, response) => void response.removeHeader("content-security-policy");
    const { page } = await open(t, { html: hostPage(`${other.url}widget.js`), respond, alsoFrom: [other.url] });
    assert.equal(await check(page, "second", "Apple has a price of 3."), "1 entailed");
    assert.ok(other.served.includes("GET worker.js"));
  });
});
