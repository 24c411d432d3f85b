// Her own ramp, as a list of steps.

import { Problem } from "../shared/api.js";
import { h, put } from "../shared/dom.js";
import { controlFor, editButton } from "./fields.js";

const HELP =
  "It is priced beside the best ramp. A unit is the minimum bet. You bet 1 below the first step, and 0 sits out.";
const FLAT = "0:1";

const labelled = (label, control) => h("label", { class: "field" }, label, control);

export class RampSteps {
  #steps = [];
  #rows = h("div", { class: "list-rows" });
  #adder = editButton("Add a step", () => this.#add().count.focus());
  element = h("div", { class: "list" }, h("p", { class: "faint" }, HELP), this.#rows, this.#adder);

  get #filled() {
    return this.#steps.filter(({ count, units }) => count.value.trim() || units.value.trim());
  }

  /** As the setting `ramp`. */
  get value() {
    return this.#filled
      .map(({ count, units }) => `${count.value.trim()}:${units.value.trim()}`)
      .join(",");
  }

  show(ramp) {
    const written = ramp.replace(/^\s*none\s*$/i, "").replace(/flat/i, FLAT);
    this.#steps = [];
    put(this.#rows);
    for (const step of written.replace(/\s*:\s*/g, ":").match(/[^\s,]+/g) ?? [""])
      this.#add(...step.split(/:(.*)/));
  }

  /** The server reads the steps as one text, in which a stray comma or a blank would shift them. */
  check() {
    const seen = new Set();
    for (const { count, units } of this.#filled) {
      const at = count.value.trim().replace(/[−–]/, "-");
      const refuse = (control, detail) => {
        throw new Problem({ detail, control });
      };
      if (!/^[-+]?\d+$/.test(at)) refuse(count, "give a whole number, such as 2 or -1");
      if (seen.has(Number(at))) refuse(count, "another step has this count already");
      if (!/^(\d+\.?\d*|\.\d+)$/.test(units.value.trim()))
        refuse(units, "give a number of minimum bets, such as 4 or 2.5");
      seen.add(Number(at));
    }
  }

  /** The server quotes the value that it refuses. */
  placeOf({ field, message }) {
    if (field !== "ramp") return undefined;
    const controls = this.#filled.flatMap(({ count, units }) => [count, units]);
    const quoted = controls.find(({ value }) => message.includes(`'${value.trim()}'`));
    return quoted ? { control: quoted } : { control: controls.at(-1), label: "Your own ramp" };
  }

  #add(at = "", bet = "") {
    const count = controlFor({}, { value: at });
    const units = controlFor({}, { value: bet, inputmode: "decimal" });
    const step = { count, units };
    const remove = () => {
      this.#steps = this.#steps.filter((each) => each !== step);
      row.remove();
      this.#adder.focus();
    };
    const row = h(
      "div",
      { class: "list-row" },
      labelled("From a count of", count),
      labelled("Units to bet", units),
      editButton("×", remove, "Remove this step"),
    );
    this.#steps.push(step);
    this.#rows.append(row);
    return step;
  }
}
