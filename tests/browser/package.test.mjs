// The packed tarball, installed in a new project.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { harvest, harvestStatements } from "./fixtures.mjs";
import { useBrowser } from "./site.mjs";
import { assertSameFindings, ROOT, scratchFolder, terminalFindings } from "./terminal.mjs";

const project = scratchFolder();
const tools = join(ROOT, "www/node_modules");
const run = (program, ...args) => execFileSync(program, args, { cwd: project, encoding: "utf8", stdio: "pipe" });
const write = (file, text) => writeFileSync(join(project, file), text);
const table = harvest["text/html"];
const ARGUMENTS = `${JSON.stringify(table)}, ${JSON.stringify(harvestStatements)}`;
const expected = (model) => terminalFindings(table, harvestStatements, ["--model", model]);

describe("the npm package", () => {
  const open = useBrowser({ adapter: false });

  before(() => {
    write("package.json", '{ "type": "module", "private": true }');
    const tarball = run("npm", "pack", "--silent", join(ROOT, "www")).trim();
    run("npm", "install", "--offline", "--no-audit", `./${tarball}`);
    write("index.html", `<!doctype html><script type="module" src="/main.ts"></script>${table}<veritab-check for="table"></veritab-check>`);
    write(
      "main.ts",
      `import { load, type Finding } from "veritab";
      import "veritab/widget.js";
      const check = async (model: "lite" | "base"): Promise<Finding[]> => (await load({ model })).verify(${ARGUMENTS});
      // @ts-expect-error The types know the devices.
      void (() => load({ device: "cuda" }));
      Object.assign(window, { check });`,
    );
  });

  test("runs in Node, which exits without being told to", () => {
    const script = `import { load } from "veritab";
      for (const model of ["lite", "./node_modules/veritab/dist/models/base"]) {
        const veritab = await load({ model });
        console.log(JSON.stringify([veritab.device, await veritab.verify(${ARGUMENTS})]));
      }`;
    const [lite, base] = run(process.execPath, "--input-type=module", "--eval", script).trim().split("\n").map((line) => JSON.parse(line));
    assert.deepEqual([lite[0], base[0]], ["cpu", "cpu"]);
    assertSameFindings(lite[1], expected("lite"));
    assertSameFindings(base[1], expected("base"));
  });

  test("has types", () => {
    const options = ["--noEmit", "--strict", "--module", "esnext", "--moduleResolution", "bundler", "--target", "es2022"];
    assert.equal(run(process.execPath, join(tools, "typescript/bin/tsc"), ...options, "main.ts"), "");
  });

  for (const [mode, model] of [["build", "base"], ["dev", "lite"]]) {
    test(`works in a Vite project's ${mode} mode, with no configuration`, async (t) => {
      const vite = await import(pathToFileURL(join(tools, "vite/dist/node/index.js")));
      const address = { host: "127.0.0.1", port: 0 };
      const config = { root: project, configFile: false, logLevel: "error", server: address, preview: address };
      if (mode === "build") await vite.build(config);
      const server = mode === "build" ? await vite.preview(config) : await (await vite.createServer(config)).listen();
      const [url] = server.resolvedUrls.local;
      const { page } = await open(t, { html: "", alsoFrom: [url, "data:"] });
      t.after(() => server.close());
      await page.goto(url);
      assertSameFindings(await page.evaluate((model) => window.check(model), model), expected(model));
      await page.getByRole("textbox").fill(harvestStatements[0]);
      await page.keyboard.press("Enter");
      assert.equal(await page.locator(".explanation").textContent(), expected("lite")[0].explanation);
    });
  }
});
