// The scenario's text, to change a deck or a floor in mid-game.

import { h } from "../dom.js";
import { panel } from "../parts.js";

let file = null; // as the host last gave it
let draft = null; // what has been typed since
let outcome = "";

export async function openScenario(link) {
  if (draft === null) await exchange(link, "", "open");
}

async function exchange(link, done, ...request) {
  const { result, refused } = await link.send(...request);
  outcome = refused ?? done;
  if (result) [file, draft] = [result, null];
  link.draw();
  const editor = document.querySelector("textarea");
  if (result && editor && editor.value !== file.text) editor.value = file.text;
}

function goToLine(number) {
  const editor = document.querySelector("textarea");
  const lines = editor.value.split("\n");
  const start = lines.slice(0, number - 1).reduce((count, line) => count + line.length + 1, 0);
  editor.focus();
  editor.setSelectionRange(start, start + (lines[number - 1]?.length ?? 0));
  editor.scrollTop = (number - 2) * parseFloat(getComputedStyle(editor).lineHeight);
}

export function scenarioTab(link) {
  const save = () => exchange(link, "Saved, and in play.", "save", draft ?? file.text, { who: file.stamp });
  const reload = () =>
    (draft === null || confirm("Throw away what you typed here?")) && exchange(link, "Reloaded.", "reload");
  const sheet = ([name, line]) => h("button", { onclick: () => goToLine(line) }, `${name}'s sheet`);
  const faultAt = Number(outcome.match(/:(\d+): /)?.[1]);
  return panel(
    "Scenario",
    h("p.nothing", "Wounds, places, clocks and links are kept. ", file?.path),
    file && h(".row", Object.entries(file.lines).map(sheet)),
    file &&
      h(
        "textarea",
        {
          "aria-label": "The scenario's text",
          spellcheck: "false",
          oninput: (event) => (draft = event.target.value),
        },
        draft ?? file.text,
      ),
    h(
      ".row",
      file && h("button.primary", { onclick: save }, "Save and apply"),
      h("button", { onclick: reload }, "Reload the file"),
      faultAt > 0 && file && h("button", { onclick: () => goToLine(faultAt) }, `Go to line ${faultAt}`),
    ),
    h("p.trouble", { role: "status" }, outcome),
  );
}
