// The base model and triage, on the CPU: one pass of the encoder takes a software adapter far too long.
import assert from "node:assert/strict";
import { describe, test } from "node:test";
import { harvest, harvestStatements } from "./fixtures.mjs";
import { asShown, call, choose, load, paste, settled, shownFindings, type, useBrowser } from "./site.mjs";
import { assertWithinBudget } from "./sizes.mjs";
import { assertSameFindings, terminalFindings, terminalLines } from "./terminal.mjs";

const QUESTIONS = [
  "What documents do I need to open a bank account?",
  "Which phone should I buy for my mother?",
  "Happy Friday everyone!!! What are you all up to?",
  "When does the post office close on Thursdays?",
  "Is it worth moving here with two small children?",
];
const triaged = (...options) => terminalLines(["triage", "--json", ...options, ...QUESTIONS]);
const labels = (answers) => answers.map(({ label }) => label);

async function sortQuestions(page) {
  await page.getByRole("tab", { name: "Triage" }).click();
  await page.getByRole("textbox", { name: "Questions" }).fill(QUESTIONS.join("\n\n"));
  await page.getByRole("button", { name: "Sort the questions" }).click();
  await page.locator("#triage-summary", { hasText: /\d/ }).waitFor();
  return page.locator("#answers .kind").allTextContents();
}

describe("base", () => {
  const open = useBrowser({ adapter: false });

  test("loads within its budget, gives the terminal's findings, and lends triage its encoder", async (t) => {
    const { page, served } = await open(t);
    assertWithinBudget(t, served.splice(0), 4e6);
    await page.locator("#progress").evaluate((bar) => {
      window.steps = [];
      new MutationObserver(() => bar.hidden || window.steps.push(bar.value)).observe(bar, { attributes: true });
    });
    assert.equal(await choose(page, "model", "base"), "Running base on the CPU");
    assert.ok((await page.evaluate(() => window.steps)).some((share) => share > 0 && share < 1));
    assertWithinBudget(t, served.splice(0), 30e6);

    await paste(page, harvest);
    await type(page, harvestStatements);
    const expected = terminalFindings(harvest["text/html"], harvestStatements, ["--model", "base"]);
    assertSameFindings(await shownFindings(page), expected.map(asShown));
    assert.deepEqual(await sortQuestions(page), labels(triaged()));
    assert.deepEqual(served.filter((request) => /wasm|models/.test(request)), []);
  });

  test("triage loads it beside lite, and gives the terminal's answers", async (t) => {
    const { page } = await open(t, { html: "" });
    await load(page);
    const questions = QUESTIONS.map((subject) => ({ subject, category: "Visas and Permits" }));
    const expected = triaged("--category", "Visas and Permits").map(({ label, probabilities }) => ({ label, probabilities }));
    assertSameFindings(await call(page, "triage", questions), expected);
    await assert.rejects(call(page, "triage", ["Why?", " "]), /question 2/);
  });

  test("the page works offline after a visit, with the models that it has used", async (t) => {
    const { page, url, stop } = await open(t, { serviceWorkers: "allow" });
    const saved = () => page.getByText("Saved for use offline").waitFor();
    await saved();
    await choose(page, "model", "base");
    await saved();
    stop();
    for (const model of ["base", "lite"]) {
      await page.goto(`${url}?model=${model}`);
      await settled(page);
      assert.equal(await page.locator("#engine").textContent(), `Running ${model} on the CPU`);
      assert.equal(await page.locator(".verdict").count(), 3);
    }
  });
});
