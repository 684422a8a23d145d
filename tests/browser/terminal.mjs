// What the real binary says, to hold the browser against.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { resolve } from "node:path";
import { fileURLToPath } from "node:url";

const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const BINARY = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "release/veritab");

/** The findings of `veritab verify - --json`, with the table on standard input. */
export function terminalFindings(table, statements) {
  const output = execFileSync(BINARY, ["verify", "--json", "-", ...statements], { input: table, encoding: "utf8" });
  const findings = output.trimEnd().split("\n").map((line) => JSON.parse(line));
  assert.equal(findings.length, statements.length);
  return findings;
}

/** Probabilities must be within 0.001, and every other field equal. */
export function assertSameFindings(actual, expected) {
  const exactPart = (finding) => ({ ...finding, probabilities: Object.keys(finding.probabilities) });
  assert.deepEqual(actual.map(exactPart), expected.map(exactPart));
  expected.forEach(({ statement, probabilities }, index) => {
    for (const [verdict, probability] of Object.entries(probabilities)) {
      const got = actual[index].probabilities[verdict];
      assert.ok(Math.abs(got - probability) <= 0.001, `${statement} P(${verdict}) is ${got}, not ${probability}`);
    }
  });
}
