// The games to compare with hers, each as a list of what differs.

import { Problem } from "../shared/api.js";
import { differencesIn, labelOf, OFFERED, written } from "./differences.js";
import { h, put, setValue } from "../shared/dom.js";
import { controlFor, editButton, valueOf } from "./fields.js";

const MOST_GAMES = 5;
const HELP = "Each is your own game, but for what you list.";

const withoutHint = (label) => label.replace(/ \(.*\)/, "");

/** One thing that differs: a choice of what, and its value. */
class Difference {
  #holder = h("label", { class: "field" });

  constructor(kind, value, remove) {
    const kinds = OFFERED.includes(kind) ? OFFERED : [...OFFERED, kind];
    this.what = h(
      "select",
      { oninput: () => this.#become(kinds[this.what.selectedIndex]) },
      kinds.map(({ label }) => h("option", {}, withoutHint(label))),
    );
    this.what.selectedIndex = kinds.indexOf(kind);
    this.#become(kind, value);
    this.element = h(
      "div",
      { class: "list-row" },
      h("label", { class: "field" }, "What differs", this.what),
      this.#holder,
      editButton("×", () => remove(this), "Remove this difference"),
    );
  }

  get value() {
    return valueOf(this.kind, this.control);
  }

  get inWords() {
    const value = this.control.selectedOptions?.[0].text ?? this.value;
    return `${withoutHint(this.kind.label)}: ${value.replace(/\.$/, "")}`;
  }

  #become(kind, value) {
    this.kind = kind;
    this.control = controlFor(kind, {});
    // A list's first choice is the usual one, which her own game most likely has.
    if (value !== undefined) setValue(this.control, value);
    else if (kind.options && !kind.repeats) this.control.selectedIndex = 1;
    this.#holder.classList.toggle("wide", Boolean(kind.wide));
    put(this.#holder, withoutHint(kind.label), this.control);
  }
}

class Game {
  differences = [];
  legend = h("legend");
  #rows = h("div", { class: "list-rows" });
  #adder = editButton("Add a difference", () => this.#add(this.#nextKind).what.focus());
  #whenEmpty;
  element = h("fieldset", { class: "list" }, this.legend, this.#rows, this.#adder);

  constructor(differences, whenEmpty) {
    this.#whenEmpty = whenEmpty;
    for (const [kind, value] of differences) this.#add(kind, value);
  }

  /** As an entry of `compare`. */
  get entry() {
    return this.differences.map(({ kind, value }) => written(kind, value)).join(" ");
  }

  get #nextKind() {
    return OFFERED.find((kind) => kind.repeats || !this.differences.some((d) => d.kind === kind));
  }

  #add(kind, value) {
    const difference = new Difference(kind, value, (each) => this.#remove(each));
    this.differences.push(difference);
    this.#rows.append(difference.element);
    return difference;
  }

  #remove(difference) {
    this.differences = this.differences.filter((each) => each !== difference);
    difference.element.remove();
    if (this.differences.length) this.#adder.focus();
    else this.#whenEmpty(this);
  }
}

export class OtherGames {
  #nameOf;
  #games = [];
  #list = h("div", { class: "list-rows" });
  #adder = editButton("Add a game", () => this.#add([[OFFERED[0]]]).differences[0].what.focus());
  element = h("div", { class: "list" }, h("p", { class: "faint" }, HELP), this.#list, this.#adder);

  constructor(nameOf) {
    this.#nameOf = nameOf;
  }

  /** As the setting `compare`. */
  get value() {
    return this.#games.map(({ entry }) => entry).join(";");
  }

  show(compare) {
    this.#games = [];
    this.#showGames();
    for (const entry of compare.split(";"))
      if (entry.trim()) this.#add(differencesIn(entry, this.#nameOf));
  }

  /** For the `game` of a plan. */
  titleOf(entry) {
    const { legend, differences } = this.#games.find((game) => game.entry === entry);
    return `${legend.textContent}. ${differences.map(({ inWords }) => inWords).join(" · ")}`;
  }

  check() {
    for (const { legend, differences } of this.#games) {
      const isRepeated = ({ kind }, at) =>
        !kind.repeats && differences.slice(0, at).some((earlier) => earlier.kind === kind);
      const repeated = differences.find(isRepeated);
      if (!repeated) continue;
      const detail = `“${withoutHint(repeated.kind.label)}” is listed twice; add a game for each`;
      throw new Problem({ detail, control: repeated.what, label: legend.textContent });
    }
  }

  /** The server names the entry, and then the setting, which may be one that it takes from hers. */
  placeOf({ field, message }) {
    const startOf = ({ entry }) => `compare "${entry}": `;
    const game = this.#games.find((each) => message.startsWith(startOf(each)));
    if (!game) return undefined;
    const cause = message.slice(startOf(game).length);
    const isNamed = ({ kind, value }) =>
      kind.rule ? cause.split(/\W+/).includes(value) : kind.name === field;
    const { control, kind } = game.differences.findLast(isNamed) ?? game.differences.at(-1);
    const label = withoutHint(labelOf(field) ?? kind.label);
    return { control, label: `${game.legend.textContent}, ${label}`, message: cause };
  }

  #add(differences) {
    const game = new Game(differences, () => {
      this.#games = this.#games.filter((each) => each !== game);
      this.#showGames();
      this.#adder.focus();
    });
    this.#games.push(game);
    this.#showGames();
    return game;
  }

  /** Her own game is the first. */
  #showGames() {
    this.#games.forEach(({ legend }, at) => put(legend, `Game ${at + 2}`));
    put(
      this.#list,
      this.#games.map(({ element }) => element),
    );
    this.#adder.hidden = this.#games.length >= MOST_GAMES;
  }
}
