import assert from "node:assert/strict";
import { projectFile } from "./terminal.mjs";

export async function assertAccessible(page) {
  await page.evaluate(projectFile("www/node_modules/axe-core/axe.min.js").toString());
  const { violations, passes } = await page.evaluate(() => window.axe.run({ preload: false }));
  const serious = violations.filter(({ impact }) => ["serious", "critical"].includes(impact));
  assert.deepEqual(serious.flatMap(({ nodes }) => nodes.map(({ target, failureSummary }) => `${target}: ${failureSummary}`)), []);
  assert.ok(passes.length > 0);
}
