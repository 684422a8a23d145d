// Has the service worker keep what this visit has used.
import type { Veritab } from "../veritab.js";
import { byId } from "./dom.js";

const status = byId("offline", HTMLSpanElement);

export async function keepForOffline({ model, device }: Pick<Veritab, "model" | "device">): Promise<void> {
  status.textContent = "";
  try {
    await navigator.serviceWorker.register(new URL("../service-worker.js", import.meta.url), { type: "module" });
  } catch {
    // Browsers have no service workers without HTTPS, or in some private windows. An installed one needs no network.
    if (!("serviceWorker" in navigator)) return;
  }
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = () => (status.textContent = "Saved for use offline.");
  const modules = [...(model === "lite" ? [] : ["cpu_bundles"]), ...(device === "webgpu" ? ["webgpu"] : [])];
  (await navigator.serviceWorker.ready).active?.postMessage(modules, [port2]);
}
