// What the model menu offers: `lite`, `base`, bundles that the address names, and bundles that the user opens.
import type { LoadOptions } from "../veritab.js";
import { byId } from "./dom.js";

type Models = Pick<LoadOptions, "model" | "evidenceModel">;

const menu = byId("model", HTMLSelectElement);
const query = new URLSearchParams(location.search);
const choices = new Map<string, () => Models>([
  ["lite", () => ({ model: "lite" })],
  ["base", () => ({ model: "base" })],
]);

export function chosenModels(): Models {
  return choices.get(menu.value)?.() ?? {};
}

/** Keeps a built-in model in the address, so that it survives a reload and goes with a shared link. */
export function rememberModel(): void {
  if (!["lite", "base"].includes(menu.value)) return;
  const url = new URL(location.href);
  url.searchParams.delete("evidence-model");
  if (menu.value === "lite") url.searchParams.delete("model");
  else url.searchParams.set("model", menu.value);
  history.replaceState(null, "", url);
}

/** A `siamese` bundle gives no verdicts, so it marks the cells for the model that is in use. */
export async function offerFiles(files: File[]): Promise<void> {
  const manifest = await files.find(({ name }) => name === "manifest.json")?.text().catch(() => "");
  const [, recipe = "bundle"] = /"recipe":\s*"(\w+)"/.exec(manifest ?? "") ?? [];
  const inUse = choices.get(menu.value);
  const models = () => (recipe === "siamese" ? { ...inUse?.(), evidenceModel: files } : { model: files });
  offer(`${recipe} (opened)`, models);
}

function offer(label: string, models: () => Models): void {
  const value = String(choices.size);
  choices.set(value, models);
  menu.add(new Option(label, value, false, true));
}

/** Only this site's bundles are taken, so that a link cannot make the page show a stranger's verdicts. */
function named(parameter: string): string | URL | undefined {
  const given = query.get(parameter) ?? "";
  if (["", "lite", "base"].includes(given)) return given || undefined;
  const url = new URL(given, location.href);
  if (url.origin !== location.origin) throw new Error(`The page loads models from its own site only, not from ${url.origin}.`);
  return url;
}

const wanted = query.get("model") ?? "lite";
if (choices.has(wanted) && !query.has("evidence-model")) menu.value = wanted;
else offer("from the address", () => ({ model: named("model"), evidenceModel: named("evidence-model") }));
