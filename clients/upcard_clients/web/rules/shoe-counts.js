// The shoe as ten counts, in place of a number of decks.

import { Problem } from "../shared/api.js";
import { h, put } from "../shared/dom.js";
import { numbersIn } from "./rule-values.js";

const VALUES = [..."A23456789T"];
const SUITS = 4;
const PICTURES = 12;
const MOST_OF_A_VALUE = 52_000;

/** An infinite shoe has the odds of one deck. */
function fullShoe({ decks, missing_pips: missing }) {
  const copies = Math.max(1, Math.trunc(decks) || 1);
  const pips = (value) => (numbersIn(missing).includes(value) ? 0 : SUITS);
  return VALUES.map((name, at) => copies * (pips(at + 1) + (name === "T" ? PICTURES : 0)));
}

export class ShoeCounts {
  #rules;
  #wanted = h("input", { name: "shoe", type: "checkbox" });
  #inputs = VALUES.map((value) =>
    h("input", { "aria-label": `Count of ${value}`, inputmode: "numeric", autocomplete: "off" }),
  );
  #counts = h(
    "div",
    { class: "counts" },
    VALUES.map((value, at) => h("label", { class: "field" }, value, this.#inputs[at])),
    h("p", { class: "faint" }, "Counts are of the cards before any is dealt."),
  );

  constructor(form, rules) {
    this.#rules = rules;
    put(
      form.querySelector("[data-shoe]"),
      h("label", { class: "check" }, this.#wanted, "Give the shoe by counts"),
      this.#counts,
    );
    // Another game may have another deck.
    form.addEventListener("input", ({ target }) => {
      if (["shoe", "game", "missing_pips"].includes(target.name))
        this.#showCounts(fullShoe(rules.values));
    });
  }

  /** The rules form's fields, with any counts in place of its decks. */
  fields() {
    const fields = this.#rules.fields();
    if (!this.#wanted.checked) return fields;
    delete fields.decks;
    const counts = this.#inputs.map(({ value }) => value.trim().replaceAll(",", ""));
    return { ...fields, shoe: counts.join(",") };
  }

  /** From an address. Between two commas, a blank keeps its place. */
  show(shoe) {
    this.#wanted.checked = shoe !== undefined;
    this.#showCounts(shoe?.trim().split(/\s*,\s*|\s+/) ?? []);
  }

  /** The server reads the counts as one field, so it could not say which of them is wrong. */
  check() {
    if (!this.#wanted.checked) return;
    const isCount = (text) => /^\d+$/.test(text) && Number(text) <= MOST_OF_A_VALUE;
    const wrong = this.fields()
      .shoe.split(",")
      .findIndex((text) => !isCount(text));
    const detail = `type a whole number from 0 to ${MOST_OF_A_VALUE.toLocaleString("en")}`;
    if (wrong >= 0) throw new Problem({ detail, control: this.#inputs[wrong] });
  }

  #showCounts(counts) {
    this.#inputs.forEach((input, at) => (input.value = counts[at] ?? ""));
    this.#counts.hidden = !this.#wanted.checked;
    this.#rules.decks.disabled = this.#wanted.checked;
  }
}
