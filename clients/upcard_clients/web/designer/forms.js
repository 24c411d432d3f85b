// The form of a game's rules, or of a side bet's pays and the game that it is dealt in.
// It only says what she has changed since it was shown. The server makes that in the text.

import { RulesForm } from "../rules/rules-form.js";
import { Problem } from "../shared/api.js";
import { $, h, put } from "../shared/dom.js";
import { explain } from "../shared/form-problems.js";
import { capital, nameInWords } from "../shared/words.js";

export const assignments = (fields) =>
  Object.entries(fields)
    .map(([name, value]) => `${name}=${value}`)
    .join("\n");

export class Forms {
  #rules = new RulesForm($("design-rules"));
  #shown = null; // the fields as they were shown; null while the text is ahead of them
  #isABet = false;
  #dealtIn = new RulesForm($("dealt-in"));
  #usuallyDealtIn = assignments(this.#dealtIn.fields());

  constructor() {
    // The page has its own list of games, and the file says which this is.
    $("design-rules").elements.game.closest("label").hidden = true;
  }

  get isDealtAsUsual() {
    return assignments(this.#dealtIn.fields()) === this.#usuallyDealtIn;
  }

  /** The fields of a side bet's game: none for the usual one, and otherwise all of them. */
  get dealtIn() {
    return this.isDealtAsUsual ? {} : this.#dealtIn.fields(true);
  }

  set dealtIn(fields) {
    this.#dealtIn.showFields(fields);
  }

  get isBehind() {
    return this.#shown === null;
  }

  /** The text has changed, and the form may not be used until the server has read it. */
  fallBehind() {
    this.#shown = null;
    $("design-fields").disabled = true;
  }

  /** It takes the server's `design`, which is null if the text has a mistake. */
  show(design) {
    $("design-fields").disabled = !design;
    $("design-stopped").hidden = Boolean(design);
    if (!design) return;
    this.#isABet = design.kind === "side_bet";
    $("design-rules").hidden = this.#isABet;
    $("design-pays").hidden = $("dealt-in-panel").hidden = !this.#isABet;
    $("design-form-title").textContent = this.#isABet ? "What each line pays, to 1" : "Rules";
    put($("design-pays"), this.#isABet && design.side_bets[0].lines.map(paysField));
    this.#rules.show(design.rules, design.game_name);
    this.#shown = this.#fields();
  }

  /** Marks the field at fault, and gives the message. */
  explain(problem) {
    // An address may bring a game that is refused, before the file is known to be a side bet's.
    const isOfTheGame = this.isBehind ? !this.isDealtAsUsual : this.#isABet;
    if (isOfTheGame) $("dealt-in-panel").hidden = false;
    const form = $(isOfTheGame ? "dealt-in" : "design-rules");
    const message = explain(form, problem);
    form.closest("details").open ||= this.isBehind || form.matches(":has([aria-invalid])");
    return message;
  }

  /** The same, for a mistake in the file that one of the form's pays has brought. */
  explainPays(cause) {
    const [, line, detail] = /^lines\.([\w-]+)\.pays: (.*)/.exec(cause) ?? [];
    if (!line || !Object.hasOwn(this.changes, line)) return undefined;
    const control = $("design-pays").querySelector(`[data-line="${line}"]`);
    const label = capital(nameInWords(line));
    return explain($("design-pays"), new Problem({ detail, control, label }));
  }

  get changes() {
    if (this.isBehind) return {};
    const isNew = ([name, value]) => value !== this.#shown[name];
    const changes = Object.fromEntries(Object.entries(this.#fields()).filter(isNew));
    if (changes.rules && !this.#isABet) {
      const before = this.#shown.rules.split(",");
      const words = changes.rules.split(",");
      changes.rules = words.filter((word) => !before.includes(word)).join(",");
    }
    return changes;
  }

  #fields() {
    if (!this.#isABet) return this.#rules.fields(true);
    const inputs = [...$("design-pays").querySelectorAll("input")];
    return Object.fromEntries(inputs.map((input) => [input.dataset.line, input.value.trim()]));
  }
}

const paysField = ({ name, pays, words }) =>
  h(
    "label",
    { class: "pays" },
    h("span", {}, capital(nameInWords(name)), h("small", {}, ` ${capital(words)}`)),
    h("input", { "data-line": name, value: pays, autocomplete: "off", spellcheck: "false" }),
  );
