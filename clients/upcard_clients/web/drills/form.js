// What she drills, besides the rules. Each field is one of /flash-cards'.

import { COUNTS } from "../shared/description.js";
import { $, h, setValue } from "../shared/dom.js";
import { asShare } from "../shared/words.js";

export class DrillForm {
  #count = $("drills-form").elements.count;
  #forCount = [...$("drill-plays").querySelectorAll("[name]")];

  constructor() {
    const option = ({ name, title }) => h("option", { value: name }, `Index plays for ${title}`);
    this.#count.append(...COUNTS.map(option));
    $("drills-form").addEventListener("input", () => this.#showWhatApplies());
  }

  /** Those that are empty or out of sight are left out. */
  fields() {
    const shown = [this.#count, ...this.#forCount].filter(
      (control) => !control.closest("#drills-form [hidden]"),
    );
    const tidy = (name, text) => (name === "penetration" ? asShare(text) : text);
    const typed = shown.map(({ name, value }) => [name, tidy(name, value.trim())]);
    return Object.fromEntries(typed.filter(([, value]) => value));
  }

  show(fields) {
    for (const control of [this.#count, ...this.#forCount])
      setValue(control, fields[control.name] ?? "");
    this.#showWhatApplies();
  }

  #showWhatApplies() {
    const { indices, best } = $("drills-form").elements;
    $("drill-plays").hidden = !this.#count.value;
    best.closest("label").hidden = Boolean(indices.value);
  }
}
