// The file that `eval --report` writes, as a browser shows it.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { useBrowser } from "./site.mjs";
import { scratchFolder, terminal } from "./terminal.mjs";

const MARKUP = '</td><img src="x"><script>document.title = "ran"</script>';
const data = JSON.stringify({
  id: MARKUP,
  caption: MARKUP,
  rows: [["City", "Shops", "Note"], ["Oslo", 7, MARKUP], ["Bergen", 4, ""]],
  statements: [
    { text: "Oslo has 7 shops.", label: "entailed", kind: MARKUP, evidence: [[0, 1], [1, 0], [1, 1]] },
    { text: "Bergen has 4 shops.", label: "refuted", kind: "mislabelled", evidence: [[2, 2]] },
  ],
});

describe("the report", () => {
  const open = useBrowser({ adapter: false });

  test("shows the scores, the plots and each error, with users' text as text", async (t) => {
    const file = join(scratchFolder(), "report.html");
    const scores = JSON.parse(terminal(["eval", "-", "--json", "--report", file], data));
    const respond = ({ url }, response) =>
      url.endsWith("/report.html") && response.setHeader("content-security-policy", "").end(readFileSync(file));
    const { page, url } = await open(t, { respond, html: "" });
    await page.goto(`${url}report.html`);

    const counts = await page.locator(".confusion td").allTextContents();
    assert.deepEqual(counts.map(Number), [scores.confusion, scores.cell_confusion].flat(2));
    assert.equal(scores.cell_confusion.flat().reduce((sum, count) => sum + count), 2 * 9);
    assert.equal(await page.locator("section:has-text('by statement length') svg text", { hasText: "50%" }).count(), 1);
    assert.equal(await page.locator("section:has-text('Calibration') svg circle").count(), scores.calibration.length);
    assert.deepEqual(await page.locator("tr:has(meter) th").allTextContents(), [MARKUP, "mislabelled"]);

    assert.deepEqual(await page.locator(".mistake h3").allTextContents(), ["Bergen has 4 shops."]);
    assert.ok((await page.locator(".mistake td.marked").allTextContents()).includes("4"));
    assert.equal(await page.locator(".mistake td.relevant").count(), 1);
    assert.equal(await page.locator(".mistake td").nth(5).textContent(), MARKUP);
    assert.equal(await page.locator("img, script").count(), 0);
  });
});
