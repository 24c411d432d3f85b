// Fields for the game and its rules, as the server describes them.
// They go in the form's [data-rules]. A table's form, with data-rules="table", has side bets too.

import { FIELDS, GAMES } from "../shared/description.js";
import { h, put, setValue } from "../shared/dom.js";
import { HouseRuleBoxes, SideBetBoxes } from "./rule-boxes.js";
import { familyOf, gameNamed, hostsGameOf, valueIn, valuesIn } from "./rule-values.js";

const listed = (text) => text.split(/[\s,]+/).filter(Boolean);

function controlFor({ name, options, example, default: usual }) {
  const option = ({ word, label }) => h("option", { value: word }, label);
  if (options.length) return h("select", { name }, options.map(option));
  return h("input", {
    name,
    placeholder: example ? `None, or ${example}` : null,
    inputmode: /^\d+$/.test(usual) ? "decimal" : null,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });
}

function gameOptions() {
  const options = (ofHost) =>
    GAMES.filter(({ is_hosts }) => is_hosts === ofHost).map(({ name, title }) =>
      h("option", { value: name }, title),
    );
  const own = options(true);
  return [options(false), own.length > 0 && h("optgroup", { label: "This server's own" }, own)];
}

export class RulesForm {
  #game = h("select", { name: "game", oninput: () => this.#chooseGame() }, gameOptions());
  #summary = h("p", { class: "faint wide" });
  #fields = FIELDS.map((field) => {
    const control = controlFor(field);
    return { ...field, control, element: h("label", { class: "field" }, field.label, control) };
  });
  #houseRules = new HouseRuleBoxes();
  #sideBets = null;

  constructor(form) {
    const holder = form.querySelector("[data-rules]");
    if (holder.dataset.rules === "table") this.#sideBets = new SideBetBoxes();
    const inSection = (name) =>
      this.#fields.filter(({ section }) => section === name).map(({ element }) => element);
    put(
      holder,
      h("label", { class: "field wide" }, "Game", this.#game),
      this.#summary,
      inSection("usual"),
      this.#houseRules.element,
      this.#sideBets?.element,
      h(
        "details",
        { class: "fold-out" },
        h("summary", {}, "Change the game itself"),
        h("div", { class: "fields" }, inSection("game")),
      ),
    );
    holder.addEventListener("input", () => this.#showWhatApplies());
    this.decks = this.#fields.find(({ name }) => name === "decks").control;
    this.#showLine(this.#usualLine);
  }

  get #usualLine() {
    return GAMES[this.#game.selectedIndex].rules;
  }

  #chooseGame() {
    this.#showLine(this.#usualLine);
    this.#sideBets?.offerThoseOf(gameNamed(this.game));
  }

  /** Each field's value, by its name. That of a choice is a word of `rules`. */
  get values() {
    return Object.fromEntries(
      this.#fields.map(({ name, control }) => [name, control.value.trim()]),
    );
  }

  /** As a query's fields. Only `whole` has those that are as the game has them. */
  fields(whole = false) {
    const { values } = this;
    const usual = valuesIn(this.#usualLine);
    const wanted = this.#fields.filter(
      ({ name }) => whole || name === "decks" || values[name] !== usual[name],
    );
    const rules = wanted.filter(({ options }) => options.length).map(({ name }) => values[name]);
    rules.push(...this.#houseRules.words(whole ? undefined : this.#usualLine.split(" ")));
    const typed = wanted
      .filter(({ options }) => !options.length)
      .map(({ name, example }) => [name, values[name] || (example && "none")]);
    const { decks, ...rest } = Object.fromEntries(typed);
    if (rest.bonuses && values.bonuses) rest.bonuses = onlyBonuses(values.bonuses, usual.bonuses);
    return {
      ...((whole || this.#game.selectedIndex > 0) && { game: this.#game.value }),
      decks,
      ...(rules.length && { rules: rules.join(",") }),
      ...rest,
      ...(this.#sideBets && (this.takesSideBets ? this.#sideBets.fields() : { side_bets: "none" })),
    };
  }

  get takesSideBets() {
    const { values } = this;
    return familyOf(values).has_side_bets && values.switching !== "switching";
  }

  /** From the server. Rules that make no known game are shown as changes to their family's first. */
  show(line, gameName) {
    const family = familyOf(valuesIn(line)).name;
    const chosen = gameNamed(this.game);
    const isAsChosen = chosen.is_hosts && chosen.rules === line;
    const named = isAsChosen ? chosen : (gameNamed(gameName) ?? hostsGameOf(line));
    this.#game.value = [named, ...GAMES].find((game) => game?.family === family).name;
    this.#showLine(line);
  }

  /** Those that the table offers, each with its `name` and its `text`. */
  showSideBets(bets) {
    this.#sideBets.showStated(bets);
  }

  /** From an address, which the server may yet refuse. */
  showFields(fields) {
    this.#game.value = (gameNamed(fields.game) ?? GAMES[0]).name;
    this.#showLine(this.#usualLine);
    const words = listed((fields.rules ?? "").toLowerCase());
    for (const field of this.#fields) {
      const typed = field.options.length ? undefined : fields[field.name];
      const value = typed ?? valueIn(words, field);
      if (value !== undefined) setValue(field.control, value === "none" ? "" : value);
    }
    this.#houseRules.change(words);
    this.#sideBets?.showListed(fields.side_bets ?? "");
    this.#showWhatApplies();
  }

  /** The name of the game that is chosen. */
  get game() {
    return this.#game.value;
  }

  #showLine(line) {
    const values = valuesIn(line);
    for (const field of this.#fields)
      if (field.name !== "decks" || /\ddecks/.test(line))
        setValue(field.control, values[field.name]);
    this.#houseRules.show(line.split(" "));
    this.#showWhatApplies();
  }

  #showWhatApplies() {
    const { hole_card } = this.values;
    const { name: family, has_house_rules } = familyOf(this.values);
    for (const field of this.#fields) field.element.hidden = (field.only_for ?? family) !== family;
    if (hole_card === "holeshown") {
      // There is then nothing to insure against.
      const { element, control } = this.#fields.find(({ name }) => name === "insurance_pays");
      element.hidden = true;
      control.selectedIndex = 0;
    }
    this.#houseRules.element.hidden = !has_house_rules;
    if (this.#sideBets) this.#sideBets.element.hidden = !this.takesSideBets;
    this.#summary.textContent = [this.#aboutTheGame, ...this.#meanings].join(" ").trim();
    this.#summary.hidden = !this.#summary.textContent;
  }

  /** A game's summary may be false once any rule is changed. */
  get #aboutTheGame() {
    if (this.#game.selectedIndex < 1) return "";
    const { title, summary } = gameNamed(this.game);
    const { values } = this;
    const usual = valuesIn(this.#usualLine);
    const isChanged =
      this.#fields.some(({ name }) => values[name] !== usual[name]) ||
      this.#houseRules.words(this.#usualLine.split(" ")).length > 0;
    return isChanged ? `${title}, with changes.` : summary;
  }

  /** Of the terms that these rules bring. */
  get #meanings() {
    const meaningOf = ({ control: { value }, options, meaning }) =>
      options.find(({ word }) => word === value)?.meaning ?? (value.trim() && meaning);
    return new Set(this.#fields.map(meaningOf).filter(Boolean));
  }
}

/** A game's bonus stays unless it is taken away by name. */
function onlyBonuses(wanted, usual) {
  const nameOf = (bonus) => bonus.split("@")[0];
  const kept = listed(wanted).map(nameOf);
  const dropped = listed(usual)
    .map(nameOf)
    .filter((name) => !kept.includes(name));
  return [...listed(wanted), ...dropped.map((name) => `${name}@none`)].join(",");
}
