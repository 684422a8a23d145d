// The last step of the build: writes the modules that list what is in dist/.
import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";

process.chdir(`${import.meta.dirname}/dist`);

const urlOf = (file) => `new URL("./${file}", import.meta.url)`;
const modules = readdirSync("wasm").filter((file) => file.endsWith(".js")).map((file) => {
  const name = file.replace(".js", "");
  const code = `wasm/${name}_bg.wasm`;
  return `  ${name}: { url: ${urlOf(code)}, bytes: ${statSync(code).size}, bindings: () => import("./wasm/${file}") },\n`;
});
const base = readdirSync("models/base").map((file) => `  "${file}": ${urlOf(`models/base/${file}`)},\n`);
writeFileSync("assets.js", `export const modules = {\n${modules.join("")}};\nexport const base = {\n${base.join("")}};\n`);

const isForThePage = (file) => statSync(file).isFile() && !/^(models\/|widget|service-worker|LICENSE)|\.d\.ts$/.test(file);
const files = readdirSync(".", { recursive: true }).map((file) => file.replaceAll("\\", "/")).filter(isForThePage).sort();
const isOptional = (file) => /^wasm\/(cpu_bundles|webgpu)/.test(file);
const lists = {
  version: files.reduce((hash, file) => hash.update(readFileSync(file)), createHash("sha256")).digest("hex").slice(0, 16),
  essential: files.filter((file) => !isOptional(file)),
  optional: files.filter(isOptional),
};
const declarations = Object.entries(lists).map(([name, value]) => `export const ${name} = ${JSON.stringify(value)};\n`);
writeFileSync("offline-files.js", declarations.join(""));
