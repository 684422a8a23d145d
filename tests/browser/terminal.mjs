// What the real binary says, to hold the browser against.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const BINARY = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target", "release/veritab");

/** What the binary prints, run in the repository's root. */
export function terminal(args, input = "") {
  return execFileSync(BINARY, args, { cwd: ROOT, input, encoding: "utf8", stdio: "pipe" });
}

/** A file of the repository. */
export function projectFile(path) {
  return readFileSync(join(ROOT, path));
}

/** A folder that is removed when the tests end. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "veritab-"));
  process.on("exit", () => rmSync(folder, { recursive: true }));
  return folder;
}

/** The objects of a command that prints JSON lines. */
export function terminalLines(args, input) {
  return terminal(args, input).trimEnd().split("\n").map((line) => JSON.parse(line));
}

/** The findings of `veritab verify - --json`, with the table on standard input. */
export function terminalFindings(table, statements, options = []) {
  const findings = terminalLines(["verify", "--json", ...options, "-", ...statements], table);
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
