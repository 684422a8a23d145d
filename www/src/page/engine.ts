// The model and device menus, and the engine that they have chosen.
import { downloaded } from "../ui/wording.js";
import { load, type Device, type LoadOptions, type Progress, type Veritab } from "../veritab.js";
import { byId, showError, watchPicker } from "./dom.js";
import { chosenModels, offerFiles, rememberModel } from "./models.js";

const NAMES: Record<Device, string> = { cpu: "the CPU", webgpu: "WebGPU" };

const modelMenu = byId("model", HTMLSelectElement);
const deviceMenu = byId("device", HTMLSelectElement);
const picker = byId("bundle", HTMLInputElement);
const status = byId("engine", HTMLSpanElement);
const bar = byId("progress", HTMLProgressElement);
const amount = byId("downloaded", HTMLSpanElement);
const alert = byId("engine-error", HTMLParagraphElement);

let current: { model: string; device: string; veritab: Veritab } | undefined;
let latest = 0;

function showProgress(progress: Progress | undefined): void {
  const isUnderWay = progress !== undefined && progress.loaded < progress.total;
  bar.hidden = !isUnderWay;
  bar.value = isUnderWay ? progress.loaded / progress.total : 0;
  amount.textContent = isUnderWay ? downloaded(progress) : "";
}

function showStatus(): void {
  showProgress(undefined);
  status.textContent = current ? `Running ${current.veritab.model} on ${NAMES[current.veritab.device]}` : "Not running";
}

/** Loads an engine now and whenever the user changes a menu. The last one stays in use until the next is ready. */
export function watchEngine(onEngine: (veritab: Veritab) => void): void {
  async function change() {
    const attempt = ++latest;
    const [model, device] = [modelMenu.value, deviceMenu.value as Device | "auto"];
    const listeners: LoadOptions = {
      onProgress(progress) {
        if (attempt === latest) showProgress(progress);
      },
      onFallback(cause) {
        if (attempt !== latest) return;
        alert.textContent = `Carrying on with the CPU. ${cause}`;
        showStatus();
      },
    };
    alert.textContent = "";
    status.textContent = "Loading the model…";
    try {
      const veritab = await load({ ...chosenModels(), ...listeners, device });
      if (attempt !== latest) {
        veritab.close();
        return;
      }
      current?.veritab.close();
      current = { model, device, veritab };
      rememberModel();
      onEngine(veritab);
    } catch (error) {
      if (attempt !== latest) return;
      showError(alert, error);
      if (current) [modelMenu.value, deviceMenu.value] = [current.model, current.device];
    }
    showStatus();
  }

  modelMenu.onchange = deviceMenu.onchange = () => void change();
  byId("open-bundle", HTMLButtonElement).onclick = () => { picker.click(); };
  watchPicker(picker, (files) => void offerFiles(files).then(change));
  void change();
}
