// The rules form's fold-outs of checkboxes.

import { HOUSE_RULES, SIDE_BETS } from "../shared/description.js";
import { h } from "../shared/dom.js";
import { capital, nameInWords } from "../shared/words.js";
import { isAnOption } from "./rule-values.js";

class Boxes {
  #title;
  #name;
  #summary = h("summary");
  boxes = [];
  element = h("details", { class: "fold-out" }, this.#summary);

  /** Each entry has a `word` and a `description`. Those that share an `off` exclude each other. */
  constructor(title, name, entries) {
    this.#title = title;
    this.#name = name;
    for (const entry of entries) this.add(entry);
    this.#showCount();
  }

  add(entry) {
    const oninput = () => this.#choose(entry);
    const input = h("input", { type: "checkbox", name: this.#name, oninput });
    this.boxes.push({ ...entry, input });
    this.element.append(h("label", { class: "check" }, input, entry.description));
  }

  get chosen() {
    return this.boxes.filter(({ input }) => input.checked).map(({ word }) => word);
  }

  show(words) {
    for (const { input, word } of this.boxes) input.checked = words.includes(word);
    this.#showCount();
  }

  #choose({ word, off }) {
    for (const box of this.boxes)
      if (off && box.off === off && box.word !== word) box.input.checked = false;
    this.#showCount();
  }

  #showCount() {
    this.#summary.textContent = `${this.#title} (${this.chosen.length || "none"})`;
  }
}

export class HouseRuleBoxes extends Boxes {
  constructor() {
    const others = HOUSE_RULES.filter((rule) => !isAnOption(rule));
    super("House rules", "house_rules", others);
  }

  /** The words that make these rules out of `usual`, or out of any rules if that is not given. */
  words(usual) {
    const on = this.boxes.filter(({ input }) => input.checked);
    const mayBeOn = this.boxes.filter(({ word }) => usual?.includes(word) ?? true);
    const off = new Set(mayBeOn.map((box) => box.off));
    for (const box of on) off.delete(box.off);
    return [...this.chosen.filter((word) => !usual?.includes(word)), ...off];
  }

  /** Words such as an address has: each turns a rule on or off, and the rest stay as they are. */
  change(words) {
    const named = this.boxes.filter(({ word, off }) => words.includes(word) || words.includes(off));
    const isUntouched = (box) => box.input.checked && !named.some(({ off }) => off === box.off);
    this.show([...words, ...this.boxes.filter(isUntouched).map(({ word }) => word)]);
  }
}

export class SideBetBoxes extends Boxes {
  #unlisted = new Map(); // By name, the text of each bet that the server would not know by it.

  constructor() {
    super("Side bets", "side_bets", []);
    const hostsFirst = SIDE_BETS.toSorted((one, other) => other.is_hosts - one.is_hosts);
    for (const bet of hostsFirst) this.#describe(bet);
  }

  /**
   * Those that a dealer has stated, each with its `name` and its `text`. One that the server does
   * not list gains a box, or takes over its namesake's, so that the form does not drop it.
   */
  showStated(bets) {
    for (const listed of SIDE_BETS) if (this.#unlisted.delete(listed.name)) this.#describe(listed);
    for (const bet of bets.filter(({ name, text }) => listedBet(name)?.text !== text)) {
      this.#unlisted.set(bet.name, bet.text);
      this.#describe(bet);
    }
    this.show(bets.map(({ name }) => name));
  }

  /** From an address, which may name one that the server will refuse. */
  showListed(written) {
    const names = written
      .toLowerCase()
      .split(/[\s,]+/)
      .filter((name) => name && name !== "none");
    for (const name of names) if (!listedBet(name)) this.#describe({ name });
    this.show(names);
  }

  /** A game that has none leaves her choice as it is. */
  offerThoseOf(game) {
    if (game.side_bets.length) this.show(game.side_bets);
  }

  /** As the fields of `set`. A bet's text says what it pays, so no setting may say otherwise. */
  fields() {
    const bets = this.chosen.map((name) => this.#unlisted.get(name) ?? name);
    const overridden = this.chosen.filter((name) => this.#unlisted.has(name)).map(listedBet);
    const usualPays = ({ name, lines }) => [
      `pays_${name.replaceAll("-", "_")}`,
      lines.map((line) => `${line.name}:${line.pays}`).join(","),
    ];
    return {
      ...Object.fromEntries(overridden.filter((bet) => bet && !bet.is_hosts).map(usualPays)),
      side_bets: bets.join(",") || "none",
    };
  }

  #describe({ name, title = capital(nameInWords(name)), summary }) {
    const description = summary ? `${title}: ${summary}` : title;
    const box = this.boxes.find(({ word }) => word === name);
    if (box) box.input.nextSibling.textContent = description;
    else this.add({ word: name, description });
  }
}

const listedBet = (name) => SIDE_BETS.find((bet) => bet.name === name);
