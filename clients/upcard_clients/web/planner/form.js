// The planner's whole form, as the fields of its address.

import { CountBoxes } from "./counts.js";
import { $, h, put, setValue } from "../shared/dom.js";
import { controlFor, placeholderOf, PLAN_FIELDS, SECTIONS, valueOf } from "./fields.js";
import { OtherGames } from "./other-games.js";
import { RampSteps } from "./ramp-steps.js";
import { RulesForm } from "../rules/rules-form.js";

function labelled(field) {
  const placeholder = field.options ? null : placeholderOf(field);
  const control = controlFor(field, { name: field.name, placeholder });
  return h("label", { class: field.wide ? "field wide" : "field" }, field.label, control);
}

const foldOut = (title, ...children) => h("details", {}, h("summary", {}, title), children);

export class PlannerForm {
  #controls = $("planner-form").elements;
  #ramp = new RampSteps();
  #counts = new CountBoxes();

  /** `nameOf` gives a setting's own name, from any of its spellings. */
  constructor(nameOf) {
    this.games = new OtherGames(nameOf);
    const section = (name) => h("div", { class: "fields" }, SECTIONS[name].map(labelled));
    put(
      $("planner-fields"),
      section("first"),
      foldOut("Game and rules", h("div", { class: "fields", "data-rules": "" }), section("table")),
      foldOut("Your own ramp", this.#ramp.element),
      foldOut("Goal and trip", section("aims")),
      foldOut("Compare games", this.games.element),
      foldOut("Compare counts", this.#counts.element),
      foldOut("Mistakes, cover and habits", section("habits")),
      foldOut("A side bet", section("side")),
      foldOut("The simulation", section("run")),
    );
    this.rules = new RulesForm($("planner-form"));
  }

  /** All but the rules. Those that are left empty are left out. */
  ownFields() {
    const typed = [
      ...PLAN_FIELDS.map((field) => [field.name, valueOf(field, this.#controls[field.name])]),
      ["ramp", this.#ramp.value],
      ["compare", this.games.value],
      ["counts", this.#counts.value],
    ];
    return Object.fromEntries(typed.filter(([, value]) => value));
  }

  fields() {
    return { ...this.ownFields(), ...this.rules.fields() };
  }

  /** From an address. With none, it shows a question to start from. */
  show(fields) {
    for (const { name, start = "", options, onlyIfLinked } of PLAN_FIELDS) {
      const control = this.#controls[name];
      setValue(control, fields ? (fields[name] ?? (options ? start : "")) : start);
      if (onlyIfLinked) control.closest("label").hidden = !control.value;
    }
    const lists = { ramp: this.#ramp, compare: this.games, counts: this.#counts };
    for (const [name, list] of Object.entries(lists)) {
      list.show(fields?.[name] ?? "");
      list.element.closest("details").open ||= Boolean(list.value);
    }
    this.rules.showFields(fields ?? {});
    this.showAsRead();
  }

  /** So that she sees, say, that her risk of 5 was taken for 5%. */
  showAsRead() {
    for (const field of PLAN_FIELDS)
      this.#controls[field.name].value = valueOf(field, this.#controls[field.name]);
  }

  /** It throws what the server could not place at one control. */
  check() {
    this.#ramp.check();
    this.games.check();
  }

  /** Points a refusal of the server's at its control, if that is in a list. */
  place(problem) {
    return Object.assign(problem, this.games.placeOf(problem) ?? this.#ramp.placeOf(problem));
  }
}
