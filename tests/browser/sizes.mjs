import assert from "node:assert/strict";
import { gzipSync } from "node:zlib";
import { projectFile } from "./terminal.mjs";

/** Holds the files of the build that some requests fetched to a budget, compressed with gzip. */
export function assertWithinBudget(test, requests, budget) {
  const files = requests.map((request) => request.replace(/^GET |\?.*/g, "") || "index.html").filter((file) => !file.startsWith("host."));
  const bytes = files.reduce((sum, file) => sum + gzipSync(projectFile(`www/dist/${file}`)).length, 0);
  test.diagnostic(`${bytes} bytes in ${files.length} files`);
  assert.ok(bytes > 0 && bytes <= budget, `${bytes} bytes are over the budget of ${budget}`);
}
