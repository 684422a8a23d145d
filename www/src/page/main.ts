// The page: joins its parts.
import { changed, replaceTable, upToDate, wanted } from "./checking.js";
import { byId, showError } from "./dom.js";
import { setText, text, watchEditor } from "./editor.js";
import { watchEngine } from "./engine.js";
import { examples } from "./examples.js";
import { watchExports } from "./exports.js";
import { clearBox, watchForTables } from "./intake.js";
import { hasLink, readLink, watchShare } from "./share.js";
import { watchTablePanel } from "./table-panel.js";
import { watchTabs } from "./tabs.js";
import { watchTheme } from "./theme.js";
import { watchTriage } from "./triage.js";
import { followCaret } from "./verdicts.js";

const TYPING_PAUSE_MS = 200;

const exampleMenu = byId("examples", HTMLSelectElement);

function hasOwnText(): boolean {
  return text().trim() !== "" && examples.every((example) => example.text !== text());
}

function showExample({ file, text }: (typeof examples)[number]): void {
  clearBox();
  setText(text);
  replaceTable({ label: "Example", name: file, content: new URL(`../examples/${file}`, import.meta.url) });
}

async function openLink(): Promise<void> {
  try {
    const shared = await readLink();
    setText(shared.text);
    replaceTable(shared.opening);
  } catch (error) {
    replaceTable(undefined);
    showError(byId("table-error", HTMLParagraphElement), error);
  }
}

watchTheme();
watchTabs();
watchTriage(() => wanted.veritab);
watchExports(async () => (await upToDate()).results);
watchShare(async () => (await upToDate()).opened);
watchEditor(() => { changed(TYPING_PAUSE_MS); }, followCaret);
watchTablePanel((change) => {
  wanted.opening &&= change(wanted.opening);
  changed();
});
watchForTables((opening) => {
  exampleMenu.selectedIndex = 0;
  if (!hasOwnText()) setText("");
  replaceTable(opening);
});

exampleMenu.append(...examples.map(({ title }) => new Option(title)));
exampleMenu.onchange = () => {
  const example = examples[exampleMenu.selectedIndex - 1];
  if (example && (!hasOwnText() || confirm("Replace your table and text with the example?"))) showExample(example);
  else exampleMenu.selectedIndex = 0;
};
addEventListener("hashchange", () => {
  if (hasLink()) void openLink();
});

if (hasLink()) await openLink();
else showExample(examples[0]);
watchEngine((veritab) => {
  wanted.veritab = veritab;
  changed();
});
