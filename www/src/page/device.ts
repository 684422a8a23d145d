// The device menu, and the engine that it has chosen.
import { load, type Device, type Veritab } from "../veritab.js";
import { byId, showError } from "./dom.js";
import { namedModels } from "./models.js";

const NAMES: Record<Device, string> = { cpu: "the CPU", webgpu: "WebGPU" };

const menu = byId("device", HTMLSelectElement);
const status = byId("engine", HTMLSpanElement);
const alert = byId("device-error", HTMLParagraphElement);

/** Loads an engine now and whenever the user picks a device. One that fails to load leaves the last in use. */
export function watchDevice(onEngine: (veritab: Veritab) => void): void {
  let current: { choice: string; veritab: Veritab } | undefined;
  let latest = 0;

  async function change() {
    const attempt = ++latest;
    const choice = menu.value as Device | "auto";
    alert.textContent = "";
    status.textContent = "Loading the model…";
    try {
      const veritab = await load({ ...namedModels(), device: choice });
      if (attempt !== latest) {
        veritab.close();
        return;
      }
      current?.veritab.close();
      current = { choice, veritab };
      onEngine(veritab);
    } catch (error) {
      if (attempt !== latest) return;
      showError(alert, error);
      if (current) menu.value = current.choice;
    }
    status.textContent = current ? `Running on ${NAMES[current.veritab.device]}` : "Not running";
  }

  menu.addEventListener("change", () => void change());
  void change();
}
