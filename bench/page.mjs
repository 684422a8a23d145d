// Times the built page in Chromium, for bench/run.py: node bench/page.mjs TABLE STATEMENTS MODEL.onnx ORT_DIST
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { chromium, findChromium } from "../tests/browser/find-chromium.mjs";
import { serveSite } from "../tests/browser/site.mjs";

const [table, statements, onnx, runtime] = process.argv.slice(2);
const respond = ({ url }, response) => {
  response.removeHeader("content-security-policy");
  if (url.endsWith("/blank.html")) return response.setHeader("content-type", "text/html").end();
  if (url.endsWith("/model.onnx")) return response.end(readFileSync(onnx));
  if (!url.includes("/ort/")) return false;
  response.setHeader("content-type", url.endsWith(".wasm") ? "application/wasm" : "text/javascript");
  return response.end(readFileSync(join(runtime, basename(url))));
};
const site = await serveSite({ after() {} }, respond);
const browser = await chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu"] });
const page = await browser.newPage();
await page.goto(`${site.url}blank.html`);

async function measure([table, statements]) {
  const timed = async (work, items, warmUps) => {
    const times = [];
    for (const item of Array(warmUps + 2).fill(items).flat()) {
      const start = performance.now();
      await work(item);
      times.push(performance.now() - start);
    }
    return times.slice(warmUps * items.length).sort((a, b) => a - b);
  };
  const mean = (times) => times.reduce((sum, time) => sum + time) / times.length;
  const median = (times) => times[times.length >> 1];
  const veritab = await (await import("./veritab.js")).load({ device: "cpu" });
  const verify = (statement) => veritab.verify(table, [statement]);
  // The browser optimises wasm only once it has run for a while.
  const [early, single] = [await timed(verify, statements, 0), await timed(verify, statements, 10)];
  // Triage of 94 one-token words is one pass over 96 tokens, and little else.
  const encoder = await timed((question) => veritab.triage([question]), Array(5).fill("word ".repeat(94)), 1);
  const ort = await import("./ort/ort.wasm.min.mjs");
  const session = await ort.InferenceSession.create("./model.onnx");
  const filled = (value) => new ort.Tensor("int64", new BigInt64Array(96).fill(value), [1, 96]);
  const inputs = { input_ids: filled(2000n), attention_mask: filled(1n), token_type_ids: filled(0n) };
  const peer = await timed(() => session.run(inputs), Array(5).fill(), 1);
  return { early: mean(early), mean: mean(single), slowest: single.at(-1), encoder: median(encoder), peer: median(peer) };
}

const inputs = [readFileSync(table, "utf8"), readFileSync(statements, "utf8").split("\n")];
console.log(JSON.stringify(await page.evaluate(measure, inputs)));
await browser.close();
site.stop();
