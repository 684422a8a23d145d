// Whether there is a GPU, and whether it can be trusted.
import type { Finding, Verdict } from "../types.js";
import { toTable } from "./arguments.js";
import type { Connection } from "./connection.js";

const KNOWN_TABLE = "City,Shops,Staff\nOslo,7,120\nBergen,4,95\nTromsø,2,31";
/** The vague ones leave a model in doubt, where wrong arithmetic shows most. */
const KNOWN_STATEMENTS = ["Oslo has the most shops.", "Bergen has 12 staff.", "Tromsø is small.", "Staff like Oslo."];
/** Far above what the order of additions changes. */
const TOLERANCE = 0.01;

async function adapter(): Promise<GPUAdapter | null> {
  if (typeof navigator === "undefined" || !("gpu" in navigator)) return null;
  return navigator.gpu.requestAdapter({ powerPreference: "high-performance" }).catch(() => null);
}

/** A fallback adapter imitates a GPU in software, far slower than the CPU module. */
export async function hasHardwareAdapter(): Promise<boolean> {
  return (await adapter())?.info.isFallbackAdapter === false;
}

/** Asks for an adapter before burn does, since burn panics without one. */
export async function requireAdapter(): Promise<void> {
  if (await adapter()) return;
  const isInsecure = typeof isSecureContext !== "undefined" && !isSecureContext;
  const cause = isInsecure ? "it needs a page served over HTTPS or from localhost" : "there is no WebGPU adapter";
  throw new Error(`WebGPU is not available: ${cause}. Use the CPU instead.`);
}

/** Some drivers return wrong numbers and no error. */
export async function agrees(gpu: Connection, cpu: Connection): Promise<boolean> {
  const ask = (connection: Connection) => connection.call("verify", toTable(KNOWN_TABLE), KNOWN_STATEMENTS);
  const [found, expected] = await Promise.all([ask(gpu), ask(cpu)]);
  return expected.every((finding, index) => isClose(finding, found[index]));
}

function isClose(expected: Finding, found: Finding | undefined): boolean {
  if (!found || String(found.evidence) !== String(expected.evidence)) return false;
  const verdicts = Object.keys(expected.probabilities) as Verdict[];
  return verdicts.every((verdict) => Math.abs(found.probabilities[verdict] - expected.probabilities[verdict]) <= TOLERANCE);
}
