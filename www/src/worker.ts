// Runs a wasm module away from the caller's thread.
import { modules } from "./assets.js";
import { openBundle } from "./engine/bundle.js";
import { serve } from "./engine/host.js";
import { messageOf, type Call, type Methods, type Reply, type Setup } from "./engine/protocol.js";
import { loadModule } from "./engine/wasm.js";
import type { Answer, Finding, Grid, Sentence } from "./types.js";

const PROGRESS_STEPS = 200;

let started: Promise<Methods> | undefined;

const send = serve((call) => void answer(call).then(send));

async function answer({ id, setup, method, args }: Call): Promise<Reply> {
  try {
    const methods = await (started ??= start(setup).catch(forgetStart));
    return { id, result: await Reflect.apply(methods[method], methods, args) };
  } catch (error) {
    // A trap leaves the module's memory in an unknown state, so the API has to replace this worker.
    if (error instanceof WebAssembly.RuntimeError) throw error;
    return { id, error: messageOf(error) };
  }
}

/** A download that failed may work for the next call. */
function forgetStart(error: unknown): never {
  started = undefined;
  throw error;
}

async function start({ device, verdicts, evidence }: Setup): Promise<Methods> {
  const bundles = await Promise.all([verdicts, evidence].map(async (place) => place && openBundle(place)));
  const name = device === "cpu" && bundles.some(Boolean) ? "cpu_bundles" : device;
  const onBytes = reportProgress(bundles.reduce((sum, bundle) => sum + (bundle?.bytes ?? 0), modules[name].bytes));
  const wasm = await loadModule(name, onBytes);
  const [forVerdicts, forEvidence] = await Promise.all(bundles.map(async (bundle) => bundle?.fetchInto(wasm, onBytes)));
  onBytes(Infinity);
  const loading = wasm.load(forVerdicts, forEvidence);
  const isSound = await loading.then(() => true, () => false);
  for (const bundle of bundles) await bundle?.settle(isSound);
  const engine = await loading;
  const recipe = bundles[0]?.recipe ?? "lite";
  return {
    recipe: () => recipe,
    read: ({ bytes, choices }) => JSON.parse(wasm.read(bytes, choices)) as Grid[],
    sentences: (text) => JSON.parse(wasm.sentences(text)) as Sentence[],
    verify: async ({ bytes, choices }, statements) => JSON.parse(await engine.verify(bytes, choices, statements)) as Finding[],
    triage: async (questions) => JSON.parse(await engine.triage(JSON.stringify(questions))) as Answer[],
  };
}

function reportProgress(total: number): (count: number) => void {
  let loaded = 0;
  const step = () => Math.floor((loaded / total) * PROGRESS_STEPS);
  send({ progress: { loaded, total } });
  return (count) => {
    const before = step();
    loaded = Math.min(loaded + count, total);
    if (step() > before) send({ progress: { loaded, total } });
  };
}
