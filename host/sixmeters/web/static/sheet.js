// What to print before a game: labels for the cards, links, and the whole scenario in case the host fails.

import { h, render } from "./dom.js";
import * as parts from "./parts.js";

const sheet = await (await fetch("sheet.json")).json();
const { origin, runners, sites, cards } = sheet;
const section = (title, about, ...body) => h("section.leaf", h("h2", title), h("p.about", about), body);
const of = (site, words) => (sites.length > 1 ? `${words}: ${site.name}` : words);

function label({ uid, move }) {
  return h(
    "li",
    h("small", sheet.title),
    h("strong", move),
    h("small", sheet.moves[move] && `${sheet.moves[move].split(": ").at(-1)} · `, uid),
  );
}

function runnerSheet({ name, badge, tag, meters, programs }) {
  const box = ({ name: meter, value, maximum }) =>
    h("li", h("strong", `${meter} ${value}`, maximum !== null && `/${maximum}`), h("span.blank"));
  return h(
    "article.sheet",
    h("h3", name),
    h("p", `Badge ${badge ?? "none"} · tag ${tag ?? "none"}`),
    h("ul.boxes", meters.map(box)),
    parts.items(programs, "deck"),
  );
}

function fallback(site) {
  const list = (title, entries) =>
    entries.length > 0 && [
      h("h3", title),
      h(
        "ol.plain",
        entries.map((entry) => h("li", entry)),
      ),
    ];
  return section(
    of(site, "Paper fallback"),
    [
      "For the game master alone. ",
      sheet.system,
      site.limit && `, ${parts.minutes(site.limit)} on the clock`,
      ".",
    ],
    parts.goals(site.goals),
    h("div", parts.map(site.places)),
    h(".meters", site.meters.map(parts.meter)),
    parts.items(site.threats, "ice"),
    list("Devices to work by hand", site.devices),
    list("Hints", site.hints),
  );
}

document.title = `Sheet · ${sheet.title}`;
render(
  document.getElementById("page"),
  h("header", h("h1", sheet.title), h("button.primary", { onclick: () => print() }, "Print")),
  h(
    "main.paper",
    cards.length > 0 &&
      section(
        "Card labels",
        "Each fits a credit card. Cut along the dashes.",
        h("ul.labels", cards.map(label)),
      ),
    section(
      "Decks",
      "Each code controls one runner, until it is revoked or the next group begins.",
      h(
        ".qrs",
        runners.map(({ name, deck }) => parts.qrCard(`${name}'s deck`, origin, deck)),
      ),
    ),
    section(
      "For the venue",
      "These last from group to group. Keep them from players.",
      h(
        ".qrs",
        parts.qrCard("Staff page", origin, sheet.staff),
        sites.map((site) => parts.qrCard(of(site, "Wall display"), origin, site.wall)),
      ),
    ),
    sites.map(fallback),
    section(
      "Runners",
      "As they begin.",
      runners.map(runnerSheet),
      h("h3", "Moves"),
      h(
        "dl",
        Object.entries(sheet.moves).map(([verb, help]) => h("div", h("dt", verb), h("dd", help))),
      ),
    ),
    sites.map(
      (site) =>
        site.files.some(({ text }) => text) &&
        section(
          of(site, "Handouts"),
          "Give each to the players when they read it.",
          parts.files(site.files.filter(({ text }) => text)),
        ),
    ),
  ),
);
// A picture that is not on the screen yet would be missing from the print.
for (const picture of document.images) picture.loading = "eager";
