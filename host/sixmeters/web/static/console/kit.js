// Badges, tags and links: who carries what.

import { h, submit } from "../dom.js";
import { chip, panel, qrCard } from "../parts.js";
import { deckCodes, key, nextGroup } from "../venue.js";

export function kitTab(link) {
  const { state } = link;
  const headings = ["Runner", "Badge", "Tag", "Deck"].map((name) => h("th", { scope: "col" }, name));
  return [
    panel(
      "Badges and tags",
      h(
        ".scroller",
        h(
          "table",
          h("thead", h("tr", headings)),
          h(
            "tbody",
            state.runners.map((runner) => row(link, runner)),
          ),
        ),
      ),
      h(
        "p.nothing",
        state.freeTags.length
          ? `Free in the pool: ${state.freeTags.join(", ")}.`
          : "No tag is free in the pool.",
      ),
    ),
    h(
      ".columns",
      panel("Decks", deckCodes(state)),
      h(
        ".column",
        panel("Add a runner", addRunner(link)),
        panel(
          "Carry on",
          h("p.nothing", "A fresh architecture for the same runners, with their wounds, decks and links."),
          nextGroup(link, "Next game, same runners", "reset keep"),
        ),
      ),
      panel(
        "Other pages",
        h(
          "details",
          h("summary", "Codes that players must not scan"),
          h(
            ".qrs",
            qrCard("Wall display", state.origin, state.wall),
            qrCard("Staff page", state.origin, state.staff),
          ),
        ),
        h("button.danger", { onclick: () => changeKeys(link) }, "Change the console's secret"),
      ),
    ),
  ];
}

function row(link, { name, badge, enrolling, tag, lent }) {
  const whose = (label) => [label, h("span.unseen", ` for ${name}`)];
  const cell = (...body) => h("td", h(".row", body));
  return h(
    "tr",
    { key: name },
    h("th", { scope: "row" }, name),
    cell(
      enrolling
        ? chip("hint", "Tap the new badge now")
        : [h("span", badge ?? "none"), key(link, whose("Enrol by tapping"), `enrol ${name}`)],
    ),
    cell(
      h("span", tag ?? "none"),
      link.state.freeTags.length > 0 && key(link, whose(tag ? "Lend another" : "Lend a tag"), `lend ${name}`),
      lent && key(link, whose("Take it back"), `return ${name}`),
    ),
    cell(key(link, whose("Revoke the link"), `revoke ${name}`)),
  );
}

function addRunner(link) {
  const add = ({ name, like }) => link.ask("add runner", name, { who: like });
  return h(
    "form.column",
    { onsubmit: submit(add) },
    h(
      "label.field",
      h("span", "Name"),
      h("input", { name: "name", required: true, maxlength: 80, autocomplete: "off" }),
    ),
    h(
      "label.field",
      h("span", "With a sheet like"),
      h(
        "select",
        { name: "like" },
        link.state.everybody.map((name) => h("option", { value: name }, name)),
      ),
    ),
    h("button", "Add to the scenario"),
  );
}

async function changeKeys(link) {
  if (!confirm("The links of the console, the staff page and every wall display will stop working. Go on?"))
    return;
  const changed = await link.ask("change keys");
  if (changed) location.replace(changed.path);
}
