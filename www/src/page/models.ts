// The models that the page's address names: `?model=URL&evidence-model=URL`.
import type { LoadOptions } from "../veritab.js";

/** Only this site's bundles are taken, so that a link cannot make the page show a stranger's verdicts. */
export function namedModels(): Pick<LoadOptions, "model" | "evidenceModel"> {
  const query = new URLSearchParams(location.search);
  const bundle = (parameter: string) => {
    const given = query.get(parameter);
    if (!given || given === "lite") return undefined;
    const url = new URL(given, location.href);
    if (url.origin !== location.origin) throw new Error(`The page loads models from its own site only, not from ${url.origin}.`);
    return url;
  };
  return { model: bundle("model"), evidenceModel: bundle("evidence-model") };
}
