// A ruleset's actions as buttons: with a cost, with the reason that they are barred, with a box to type in, or
// with a pad for real dice.

import { h, submit } from "./dom.js";
import { choice } from "./parts.js";

const JACK_IN = "jack in";
const MOST_CHARS = 200;
const SEVERAL = 3;
const BOUNCE_MS = 300; // the second half of a double tap would land on whichever move came next
const sentence = (words) => words[0].toUpperCase() + words.slice(1).replace(/(?<![.?!])$/, ".");

export class Moves {
  #link;
  #play;
  #faces = [];
  #throw = "";
  #point = "";
  #bouncing = false;

  constructor(link, play) {
    this.#link = link;
    this.#play = (line) => (link.busy ? false : play(line));
  }

  /** `points` are the access points to choose among, for a runner with no prop to walk up to. */
  draw(actions, points = []) {
    const asked = actions.find(({ dice }) => dice);
    const which = JSON.stringify([asked, asked && this.#link.log.at(-1)?.n]);
    if (which !== this.#throw) [this.#throw, this.#faces] = [which, []];
    if (asked) return this.#pad(asked);
    if (!points.includes(this.#point)) this.#point = points[0] ?? "";
    // A reason that bars several moves, such as having no actions left, soon passes. Those keep their places, or a
    // rash move would slide under a finger that is still tapping. Other barred moves go last.
    const sharing = (reason) => actions.filter(({ barred }) => barred === reason).length;
    const last = actions.filter(({ barred }) => barred && sharing(barred) < SEVERAL);
    const oneReason =
      actions.length > 1 && sharing(actions[0].barred) === actions.length && actions[0].barred;
    return h(
      ".moves",
      { "aria-busy": this.#bouncing },
      points.length > 1 && choice("Access point", points, this.#point, (name) => (this.#point = name)),
      oneReason && h("p.why", sentence(oneReason)),
      [...actions.filter((action) => !last.includes(action)), ...last].map((action) =>
        action.asks && !action.barred
          ? this.#form(action)
          : this.button(action, oneReason, points.length > 1),
      ),
    );
  }

  button({ move, label, cost, barred }, saidAbove, chooses) {
    const line = () => (move === JACK_IN && chooses ? `${move} ${this.#point}` : move);
    // "Run Sword (3d6 damage)" and "Start Fog: it hides you" are a name, and what it does.
    const [, name, about] = label.match(/^([^:]+?) \((.+)\)$/) ??
      label.match(/^(.+?): (.+)$/) ?? [label, label];
    return h(
      "button.move",
      {
        key: move,
        "data-move": move,
        class: move === JACK_IN && !barred && "primary",
        "aria-disabled": Boolean(barred),
        "aria-busy": this.#link.isPending(line()),
        onclick: () => this.#press(line(), barred),
      },
      h("strong", name),
      barred && !saidAbove
        ? h("small", sentence(barred))
        : h("small", cost && h("b", cost), cost && about && " · ", about),
    );
  }

  #press(line, barred) {
    if (this.#bouncing) return;
    if (barred) return this.#link.say(sentence(barred));
    this.#bouncing = true;
    setTimeout(() => {
      this.#bouncing = false;
      this.#link.draw();
    }, BOUNCE_MS);
    this.#play(line);
  }

  #form({ move, label, cost, asks }) {
    const plain = { autocomplete: "off", autocapitalize: "none", autocorrect: "off", spellcheck: "false" };
    return h(
      "form.ask",
      { key: move, onsubmit: submit(({ said }) => this.#play(`${move} ${said.trim()}`)) },
      h(
        "label",
        h("span", h("strong", label), " ", cost && h("small", cost)),
        h("input", {
          name: "said",
          required: true,
          placeholder: asks,
          maxlength: MOST_CHARS - move.length - 1,
          enterkeyhint: "send",
          ...plain,
        }),
      ),
      h("button.primary", { "aria-label": `Enter: ${label}` }, "Enter"),
    );
  }

  /** One die at a time, in the order in which the rules read them. */
  #pad({ move, label, asks, dice }) {
    const die = dice[this.#faces.length];
    const change = (faces) => {
      this.#faces = faces;
      this.#link.draw();
    };
    const face = (shown) =>
      h("button.face", { key: shown, onclick: () => change([...this.#faces, shown]) }, shown);
    const thrown = dice.map((_, at) =>
      h("span.die", { class: at === this.#faces.length && "next" }, this.#faces[at] ?? "?"),
    );
    return h(
      ".pad",
      h("p", h("strong", label), ` ${asks}`),
      h(".roll", thrown),
      die &&
        h(
          ".faces",
          { role: "group", "aria-label": `What the ${die.name} shows` },
          h("small", `Tap what the ${die.name} shows`),
          die.faces.map(face),
        ),
      h(
        ".row",
        !die &&
          h(
            "button.primary",
            { onclick: () => this.#play(`${move} ${this.#faces.join(" ")}`) },
            "Send the roll",
          ),
        this.#faces.length > 0 &&
          h("button.back", { onclick: () => change(this.#faces.slice(0, -1)) }, "Back"),
        !this.#faces.length && h("button.auto", { onclick: () => this.#play(move) }, "Roll for me"),
      ),
    );
  }
}
