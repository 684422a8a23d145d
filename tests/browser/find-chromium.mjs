// Finds the browser to test in. Run as a program, it prints the path, or exits 1 when there is none.
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const { chromium } = createRequire(new URL("../../www/package.json", import.meta.url))("playwright-core");

export function findChromium() {
  if (process.env.VERITAB_CHROMIUM) return process.env.VERITAB_CHROMIUM;
  const onPath = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"].flatMap((name) =>
    process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
  );
  const onMacOs = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";
  return [...onPath, onMacOs, chromium.executablePath()].find((path) => existsSync(path));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const path = findChromium();
  if (path) console.log(path);
  else process.exitCode = 1;
}
