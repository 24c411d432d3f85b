// What she drills, besides the rules. Each field is one of /flash-cards'.

import { COUNTS } from "../shared/description.js";
import { $, h } from "../shared/dom.js";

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
    const typed = shown.map(({ name, value }) => [name, value.trim()]);
    return Object.fromEntries(typed.filter(([, value]) => value));
  }

  show(fields) {
    for (const control of [this.#count, ...this.#forCount]) {
      const value = fields[control.name] ?? "";
      // A link may have a count that the list lacks, such as ten tags.
      if (control.options && ![...control.options].some((option) => option.value === value))
        control.append(h("option", {}, value));
      control.value = value;
    }
    this.#showWhatApplies();
  }

  #showWhatApplies() {
    const { indices, best } = $("drills-form").elements;
    $("drill-plays").hidden = !this.#count.value;
    best.closest("label").hidden = Boolean(indices.value);
  }
}
