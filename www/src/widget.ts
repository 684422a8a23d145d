// `<veritab-check for="#table">`. This is only its text box: the rest is fetched when someone uses it.
import { element } from "./ui/dom.js";
import type { Checker } from "./widget/checker.js";

// `all: initial` stops what would be inherited from the host, and `px` its root font size.
const STYLES = `
:host { display: block; }
:host([hidden]) { display: none; }
.veritab { all: initial; display: grid; gap: 8px; color-scheme: inherit; color: CanvasText; font: 16px/1.45 system-ui, sans-serif; }
form { display: flex; gap: 8px; margin: 0; }
form > * { padding: 8px 12px; border: 1px solid GrayText; border-radius: 8px; background: Canvas; color: inherit; font: inherit; }
input { flex: 1; min-width: 0; }
button { cursor: pointer; }
[role="status"] { margin: 0; padding: 4px 12px; border-radius: 8px; background: Canvas; font-size: 14px; overflow-wrap: anywhere; }
[role="status"]:empty, ol:empty { position: absolute; padding: 0; }
`;

class VeritabCheck extends HTMLElement {
  readonly #box = Object.assign(element("input", ""), { spellcheck: false, autocomplete: "off", enterKeyHint: "go" });
  readonly #status = Object.assign(element("p", ""), { role: "status" });
  readonly #frame: HTMLElement;
  #checker: Promise<Checker> | undefined;

  constructor() {
    super();
    this.#box.placeholder = this.#box.ariaLabel = "Check a statement against the table";
    // A visitor who starts to type will want the model soon.
    this.#box.addEventListener("input", () => void this.#use((checker) => { checker.prepare(); }), { once: true });
    const form = element("form", "", this.#box, element("button", "", "Check"));
    form.onsubmit = (event) => {
      event.preventDefault();
      void this.#use((checker) => checker.check());
    };
    this.#frame = element("div", "veritab", form, this.#status);
    const styles = new CSSStyleSheet();
    styles.replaceSync(STYLES);
    const shadow = this.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [styles];
    shadow.append(this.#frame);
  }

  disconnectedCallback(): void {
    if (this.#checker) void this.#use((checker) => { checker.clear(); });
  }

  async #use(work: (checker: Checker) => unknown): Promise<void> {
    try {
      this.#checker ??= import("./widget/checker.js").then(({ Checker }) => new Checker(this, this.#frame, this.#box, this.#status));
      await work(await this.#checker);
    } catch (error) {
      this.#status.textContent = `Veritab could not be loaded. ${String(error)}`;
    }
  }
}

if (!customElements.get("veritab-check")) customElements.define("veritab-check", VeritabCheck);
