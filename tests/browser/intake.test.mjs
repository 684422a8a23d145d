// The ways a table gets into the page.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { harvest, harvestStatements, PRICES, PRICES_CSV } from "./fixtures.mjs";
import { asShown, openFile, paste, settled, shownCells, shownFindings, type, useBrowser } from "./site.mjs";
import { assertSameFindings, projectFile, terminalFindings, terminalLines } from "./terminal.mjs";

/** What each program puts on the clipboard for the same three rows. */
const rowsOf = (cell) => PRICES.map((row) => `<tr>${row.map(cell).join("")}</tr>`).join("\r\n");
const CLIPBOARDS = {
  Excel: {
    "text/html": `<html xmlns:x="urn:schemas-microsoft-com:office:excel"><body><table><!--StartFragment--><col span=2>
      ${rowsOf((text) => `<td class=xl65 style='height:15.0pt'>${text}</td>`)}<!--EndFragment--></table></body></html>`,
    "text/plain": "not this",
  },
  "Excel, as text": { "text/plain": `${PRICES.map((row) => row.join("\t")).join("\r\n")}\r\n` },
  Word: { "text/html": `<table class=MsoTableGrid>${rowsOf((text) => `<td><p class=MsoNormal>${text}<o:p></o:p></p></td>`)}</table>` },
  Sheets: { "text/html": `<google-sheets-html-origin><style>td {}</style><table>${rowsOf((text) => `<td>${text}</td>`)}</table>` },
  Docs: { "text/html": `<b id="docs-internal-guid-1"><div><table>${rowsOf((text) => `<td><p><span>${text}</span></p></td>`)}</table></div></b>` },
  LibreOffice: { "text/html": `<table cellspacing="0">${rowsOf((text) => `<td sdnum="1033;"><font>${text}</font><br></td>`)}</table>` },
  Wikipedia: { "text/html": `<table class="wikitable">${rowsOf((text) => `<td>${text}<sup class="reference"><a>[1]</a></sup></td>`)}</table>` },
  Markdown: { "text/plain": "| Fruit | Price |\n|---|--:|\n| Apple | 3 |\n| **Pear** | 5 |" },
  "a PDF": { "text/plain": PRICES.map((row) => row.join(" ")).join("\n") },
  "a code editor": { "text/html": `<pre>${PRICES_CSV}</pre>`, "text/plain": PRICES_CSV },
};

describe("giving the page a table", () => {
  const open = useBrowser({ adapter: false });

  test("each example gets the terminal's findings", async (t) => {
    const { page } = await open(t);
    for (const [index, file] of ["revenue.csv", "league.md", "trial.html"].entries()) {
      if (index > 0) await page.getByLabel("Examples").selectOption({ index: index + 1 });
      await settled(page);
      const text = await page.locator("#statements").inputValue();
      const expected = terminalLines(["verify", `examples/${file}`, "--text", "-", "--json"], text);
      assertSameFindings(await shownFindings(page), expected.map(asShown));
    }
  });

  test("a paste from any program reads the same", async (t) => {
    const { page } = await open(t);
    for (const [program, flavours] of Object.entries(CLIPBOARDS)) {
      await paste(page, flavours);
      assert.deepEqual(await shownCells(page), PRICES, program);
    }
    assert.equal(await page.locator("#statements").inputValue(), "", "the example's statements go with its table");
  });

  test("merged cells stay merged, and text that only overflows does not", async (t) => {
    const { page } = await open(t);
    await paste(page, harvest);
    assert.deepEqual((await shownCells(page)).slice(0, 2), [["Orchard", "Harvest (tonnes)"], ["2023", "2024"]]);
    assert.equal(await page.getByRole("columnheader", { name: "Harvest" }).getAttribute("colspan"), "2");
    const overflowing = "<tr><td colspan=2 style='mso-ignore:colspan'>Blood orange</td></tr>";
    await paste(page, { "text/html": `<table>${rowsOf((text) => `<td>${text}</td>`)}${overflowing}</table>` });
    assert.deepEqual(await shownCells(page), [...PRICES, ["Blood orange", ""]]);
  });

  test("a typed table and a dropped file are read", async (t) => {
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

  test("the user picks one of a file's tables or sheets", async (t) => {
    const { page } = await open(t);
    await openFile(page, "report.html", CLIPBOARDS.Word["text/html"] + harvest["text/html"]);
    assert.deepEqual(await shownCells(page), PRICES);
    await type(page, harvestStatements);
    await page.getByLabel("Table to check").selectOption({ index: 1 });
    await settled(page);
    assertSameFindings(await shownFindings(page), terminalFindings(harvest["text/html"], harvestStatements).map(asShown));

    await openFile(page, "budget.xlsx", projectFile("examples/budget.xlsx"));
    await page.getByLabel("Table to check").selectOption({ index: 1 });
    await settled(page);
    const [{ cells }] = terminalLines(["table", "examples/budget.xlsx", "--table", "2", "--json"]);
    assert.deepEqual((await shownCells(page)).at(-1), cells.at(-1));
  });

  test("a file that cannot be read gets its cause, and takes the old verdicts away", async (t) => {
    const { page } = await open(t);
    await type(page, ["Pear has the highest price."]);
    for (const [name, contents, cause] of [
      ["empty.csv", "", /empty.csv: .*empty/],
      ["binary.csv", [7, 0, 0, 0, 13, 0xff, 0xfe], /binary/],
      ["prose.html", "<p>Nothing tabular.</p>", /no table/],
      ["cut-off.xlsx", "PK\x03\x04\x14\0\0\0", /cut off|damaged/],
    ]) {
      await openFile(page, name, contents);
      assert.match(await page.getByRole("alert").textContent(), cause);
      assert.equal(await page.locator(".finding, #grid td").count(), 0);
      await openFile(page, "prices.csv", PRICES_CSV);
      assert.equal(await page.getByRole("alert").count(), 0);
      assert.equal(await page.locator(".finding").count(), 1);
    }
  });

  test("the user can name an encoding, or mend a paste", async (t) => {
    const { page } = await open(t);
    await openFile(page, "old.csv", Buffer.from("Fruit,Price\nPêche,4", "latin1"));
    assert.match(await page.getByRole("alert").textContent(), /line 2: the text is not valid UTF-8/);
    await page.getByLabel("The file's encoding").selectOption("windows-1252");
    await settled(page);
    assert.deepEqual((await shownCells(page))[1], ["Pêche", "4"]);

    const unclear = "Team Won Lost\nBay 4 2\nQuay 3\nFerry 1 6";
    await paste(page, { "text/plain": unclear });
    assert.match(await page.getByRole("alert").textContent(), /Line 3: .*put a dash/);
    assert.equal(await page.getByLabel("Paste a table").inputValue(), unclear);
  });
});
