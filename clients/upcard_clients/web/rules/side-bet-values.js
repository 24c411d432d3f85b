// Side bets beside a study of a game: she ticks some, and sees what each is worth under its rules.

import { Problem, get, latest, query } from "../shared/api.js";
import { SIDE_BETS } from "../shared/description.js";
import { h, panel, put } from "../shared/dom.js";
import { capital, percent } from "../shared/words.js";
import { SideBetBoxes } from "./rule-boxes.js";
import { gameNamed } from "./rule-values.js";
import { payTable } from "./side-bet-words.js";

/** For a route that is about the main bet alone. */
export const withoutSideBets = (fields) =>
  Object.fromEntries(Object.entries(fields).filter(([name]) => name !== "side_bets"));

export class SideBetValues {
  #rules;
  #boxes = new SideBetBoxes();
  #work = latest(
    async (signal, fields) => {
      const panels = [];
      for (const name of this.#boxes.chosen) panels.push(await panelFor(name, fields, signal));
      put(this.#element, panels);
    },
    ({ message }) => put(this.#element, h("p", { class: "problem" }, message)),
  );
  #element = h("div", { class: "stack side-bet-values" });

  /** The values go after `answer`, the element that holds the page's own. */
  constructor(form, rules, answer) {
    this.#rules = rules;
    answer.after(this.#element);
    form.querySelector("[data-rules] > .fold-out").after(this.#boxes.element);
    form.addEventListener("input", ({ target }) => {
      if (target.name === "game") this.#boxes.offerThoseOf(gameNamed(rules.game));
    });
  }

  /** For the address. */
  fields() {
    const { chosen } = this.#boxes;
    const isAsked = chosen.length || gameNamed(this.#rules.game).side_bets.length;
    return isAsked && this.#rules.takesSideBets ? { side_bets: chosen.join(",") || "none" } : {};
  }

  /** From an address, once the rules form shows its rules. */
  show(names) {
    this.#boxes.showListed(names ?? gameNamed(this.#rules.game).side_bets.join(","));
  }

  /** `fields` are those of the rules and the shoe. */
  value(fields) {
    this.clear();
    if (this.#rules.takesSideBets && this.#boxes.chosen.length) this.#work(fields);
  }

  /** No value may stay up under other rules. */
  clear() {
    this.#boxes.element.hidden = !this.#rules.takesSideBets;
    this.#work.cancel();
    put(this.#element);
  }
}

/** One bet may be refused, as for too short a shoe, while the others have values. */
async function panelFor(name, fields, signal) {
  try {
    const answer = await get(`/side-ev?${query({ ...fields, bet: name })}`, signal);
    return valued(answer);
  } catch (error) {
    if (!(error instanceof Problem) || error.retrySeconds) throw error;
    const cause = capital(error.message.replace(`${error.field}: `, ""));
    return panel(`Side bet: ${name}`, h("p", { class: "problem" }, `${cause}.`));
  }
}

/** The lines are the answer's, as the game may have a pay table of its own. */
function valued({ bet, ev, hit_frequency: wins, lines }) {
  const { title = bet, terms = [] } = SIDE_BETS.find(({ name }) => name === bet) ?? {};
  const named = Object.entries(lines).map(([name, line]) => ({ name, ...line }));
  const edge = `${ev > 0 ? "Player's" : "House"} edge ${percent(Math.abs(ev), 4)}`;
  return panel(
    `Side bet: ${title}`,
    h("p", {}, h("strong", {}, edge), `. It wins ${percent(wins)} of the time.`),
    h("p", { class: "faint" }, terms.join(" ")),
    payTable({ title, lines: named }, { Chance: ({ odds }) => percent(odds, 4) }),
  );
}
