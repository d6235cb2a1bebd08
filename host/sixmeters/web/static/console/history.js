// The games in this journal, and the timeline of one.

import { h } from "../dom.js";
import { logLines, minutes, panel } from "../parts.js";

const COLUMNS = {
  Architecture: (game) => game.architecture,
  Group: (game) => game.group,
  Started: (game) => game.started,
  Result: (game) => game.result,
  Time: (game) => minutes(game.seconds * 1000),
  Moves: (game) => game.moves,
  Hints: (game) => game.hints,
  "Unsafe exits": (game) => game.unsafe_exits,
  Faults: (game) => game.faults,
};

let games = null;
let timeline = null;

export async function loadGames(link) {
  timeline = null;
  games = (await link.ask("games")).games?.reverse();
  link.draw();
}

async function loadTimeline(link, { architecture, group }) {
  const { lines = [] } = await link.ask("timeline", architecture, { x: group });
  timeline = {
    group,
    file: `timeline.csv?${new URLSearchParams({ at: architecture, group })}`,
    drawn: logLines(lines, { stamped: true }),
  };
  link.draw();
}

export function historyTab(link) {
  const headings = [...Object.keys(COLUMNS), "Timeline"].map((name) => h("th", { scope: "col" }, name));
  const row = (game) =>
    h(
      "tr",
      Object.values(COLUMNS).map((cell) => h("td", cell(game))),
      h("td", h("button", { onclick: () => loadTimeline(link, game) }, `Show group ${game.group}`)),
    );
  return [
    panel(
      "Games",
      games?.length
        ? h(".scroller", h("table", h("thead", h("tr", headings)), h("tbody", games.map(row))))
        : h("p.nothing", "No game has been played yet."),
      h("a", { href: "games.csv" }, "Statistics as CSV"),
    ),
    timeline &&
      panel(
        `Timeline of group ${timeline.group}`,
        h("a", { href: timeline.file }, "Timeline as CSV"),
        h("div", timeline.drawn),
      ),
  ];
}
