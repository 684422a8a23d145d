// One engine for all the widgets that ask for the same model and device.
import { load, type LoadOptions, type Progress, type Veritab } from "../veritab.js";

const engines = new Map<string, { loading: Promise<Veritab>; watchers: Set<(progress: Progress) => void> }>();

export async function sharedEngine(widget: HTMLElement, onProgress?: (progress: Progress) => void): Promise<Veritab> {
  const model = widget.getAttribute("model") ?? "lite";
  const device = (widget.getAttribute("device") ?? "auto") as LoadOptions["device"];
  const key = JSON.stringify([model, device]);
  let engine = engines.get(key);
  if (!engine) {
    const watchers = new Set<(progress: Progress) => void>();
    const loading = load({ model, device, onProgress: (progress) => { for (const watcher of watchers) watcher(progress); } });
    loading.catch(() => engines.delete(key));
    engines.set(key, (engine = { loading, watchers }));
  }
  if (onProgress) engine.watchers.add(onProgress);
  try {
    return await engine.loading;
  } finally {
    engine.watchers.clear();
  }
}
