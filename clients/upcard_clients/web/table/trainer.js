// The counting trainer: it keeps the count, asks her for it, and grades her bets and index plays.

import { COUNTS } from "../shared/description.js";
import { $, h, put } from "../shared/dom.js";
import { keep, recall } from "../shared/kept.js";
import { familyOf, valuesIn } from "../rules/rule-values.js";
import { CountQuestion } from "./count-question.js";
import { IndexPlays } from "./index-plays.js";
import { ShoeCount } from "./shoe-count.js";
import { capital, chips, keyed, plural, signedChips } from "../shared/words.js";

const RANKS = [..."A23456789K"]; // No deck lacks its pictures.
const FEWEST_ROUNDS_UNASKED = 2;
const MOST_ROUNDS_UNASKED = 6;
const NO_SCORE = { answers: 0, rightAnswers: 0, bets: 0, rightBets: 0, plays: 0, rightPlays: 0 };

const roundsToNextQuestion = () =>
  FEWEST_ROUNDS_UNASKED +
  Math.floor(Math.random() * (MOST_ROUNDS_UNASKED - FEWEST_ROUNDS_UNASKED + 1));

export class Trainer {
  #fields = $("trainer-form").elements;
  #rules = "";
  #shoeCount = null; // It is null unless she has chosen a count, and this table can be counted.
  #limits = {};
  #seen = null; // These cards were shown since the shuffle. It is null if she missed any.
  #seenAtBet = null;
  #question = new CountQuestion({
    answered: (answer) => this.#judgeAnswer(answer),
    closed: () => this.#showCount(),
  });
  #roundsLeft = roundsToNextQuestion();
  #score = { ...NO_SCORE, ...recall("trainer score") };

  constructor(dealer, felt) {
    this.indexPlays = new IndexPlays(dealer, felt, {
      count: () =>
        this.#count && { value: this.#count.value(this.#seen), says: this.#at(this.#seen) },
      graded: (right, verdict) => {
        this.#score.plays += 1;
        if (right) this.#score.rightPlays += 1;
        this.#report(verdict);
      },
    });
    this.#followCards(dealer);
    dealer.on("rules", (...words) => (this.#rules = words.join(" ")));
    dealer.on("limits", (...words) => (this.#limits = keyed(words)));
    dealer.on("new_hand", () => this.#openRound());
    dealer.on("player_hand", (_id, _total, stake) => this.#judgeBet(Number(stake)));
    dealer.on("sitting", () => {
      this.#score = { ...NO_SCORE };
      this.#report("");
    });
    $("trainer-form").addEventListener("submit", (event) => event.preventDefault());
    $("trainer-form").addEventListener("input", () => this.#choose());
    this.#fillForm();
  }

  #fillForm() {
    const { count, shown, asks, unit, plays } = this.#fields;
    const options = COUNTS.map(({ name, title }) => h("option", { value: name }, title));
    put(count, count.options[0], options);
    const chosen = recall("trainer");
    count.value = chosen?.count ?? "";
    if (chosen) {
      shown.checked = chosen.shown;
      asks.value = chosen.asks;
      unit.value = chosen.unit;
      plays.value = chosen.plays ?? plays.value;
    }
    this.#choose();
  }

  #followCards(dealer) {
    dealer.on("joined watching", () => {
      this.#seen = null;
      this.#question.close();
    });
    dealer.on("shuffling", () => (this.#seen = []));
    dealer.on("card_player card_seat card_dealer_up card_dealer_hole card_dealer", (card) => {
      if (!card) return;
      this.#seen?.push(card);
      this.#question.close();
      if (!dealer.skipping) this.#showCount();
    });
    dealer.on("limits", () => this.#takeUpSystem());
  }

  get #system() {
    return COUNTS.find(({ name }) => name === this.#fields.count.value);
  }

  /** It is null if a count can be kept here, or until the dealer has stated his rules. */
  get #whyUncounted() {
    const values = valuesIn(this.#rules);
    if (!familyOf(values).can_be_counted) return "No count in this game";
    return Number(values.decks) ? null : "No count in an infinite shoe";
  }

  /** It is null while there is nothing to count. */
  get #count() {
    return this.#seen && this.#shoeCount;
  }

  #choose() {
    const { count, shown, asks, unit, plays } = this.#fields;
    keep("trainer", {
      count: count.value,
      shown: shown.checked,
      asks: asks.value,
      unit: unit.value,
      plays: plays.value,
    });
    this.#report("");
    this.#takeUpSystem();
  }

  #openRound() {
    this.#seenAtBet = this.#seen && [...this.#seen];
    this.#roundsLeft -= 1;
    const asks = this.#fields.asks.value;
    const due = asks === "always" || (asks === "sometimes" && this.#roundsLeft <= 0);
    if (due && this.#count && this.#seen.length) {
      this.#roundsLeft = roundsToNextQuestion();
      this.#question.ask();
      this.#report("");
    }
    this.#showCount();
  }

  #judgeAnswer(answer) {
    const running = this.#count.running(this.#seen);
    const right = answer === running;
    this.#score.answers += 1;
    if (right) this.#score.rightAnswers += 1;
    const verdict = right ? "✓ Yes" : `✗ Not ${signedChips(answer)}`;
    this.#report(`${verdict}: the running count is ${signedChips(running)}.`);
  }

  #judgeBet(stake) {
    const seen = this.#seenAtBet;
    const count = this.#count;
    this.#seenAtBet = null;
    if (!seen || !count) return;
    const unit = Math.max(Number(this.#fields.unit.value), this.#limits.min);
    const wanted = Math.min(Math.round(count.units(seen) * unit), this.#limits.max);
    this.#score.bets += 1;
    if (stake === wanted) this.#score.rightBets += 1;
    const at = this.#at(seen);
    this.#report(
      stake === wanted
        ? `✓ ${chips(stake)} is the ramp's bet${at}.`
        : `✗ You bet ${chips(stake)}. The ramp bets ${chips(wanted)}${at}.`,
    );
  }

  /** A verdict does not give away a count that she has hidden. */
  #at(seen) {
    const count = this.#count;
    return this.#fields.shown.checked ? ` at the ${count.name} of ${count.written(seen)}` : "";
  }

  #report(verdict) {
    const { answers, rightAnswers, bets, rightBets, plays, rightPlays } = this.#score;
    const indexed = plays ? ` ${rightPlays} of ${plural(plays, "index play")} right.` : "";
    keep("trainer score", this.#score);
    $("count-verdict").textContent = verdict;
    $("count-score").textContent = this.#system
      ? `${rightAnswers} of ${plural(answers, "answer")} right. ${rightBets} of ${plural(bets, "bet")} on the ramp.${indexed}`
      : "";
  }

  #showCount() {
    const count = this.#count;
    let text = "";
    if (this.#system && !count) text = this.#whyUncounted ?? "Counting starts at the next shuffle";
    else if (count && this.#fields.shown.checked && !this.#question.isOpen) {
      text = `Running ${signedChips(count.running(this.#seen))}`;
      const [kind] = count.name.split(" ");
      if (kind !== "running") text += ` · ${capital(kind)} ${count.written(this.#seen)}`;
    }
    $("count").textContent = text;
  }

  #chooseIndexPlays() {
    const { count, plays } = this.#fields;
    const isGraded = this.#shoeCount && plays.value;
    const which = Object.fromEntries(new URLSearchParams(plays.value));
    const rules = this.#rules.replaceAll(" ", ",");
    this.indexPlays.choose(isGraded ? { count: count.value, ...which, rules } : null);
  }

  #takeUpSystem() {
    const system = this.#system;
    const isCounted = system && this.#rules && !this.#whyUncounted;
    this.#shoeCount = isCounted ? new ShoeCount(system, valuesIn(this.#rules)) : null;
    if (!this.#count) this.#question.close();
    this.#showCount();
    this.#chooseIndexPlays();
    put($("count-system"), isCounted && systemInWords(system, this.#shoeCount));
  }
}

function systemInWords({ ramp }, count) {
  const tags = RANKS.filter((rank) => count.tag(`${rank}S`) !== null).map((rank) =>
    h("li", {}, h("b", {}, rank === "K" ? "10" : rank), signedChips(count.tag(`${rank}S`))),
  );
  const steps = ramp.map((step) => `${step.units} from ${signedChips(step.count)}`);
  return [
    h("ul", { class: "count-tags", "aria-label": "Each card's tag" }, tags),
    h(
      "p",
      { class: "faint" },
      count.tag("7H") !== count.tag("7S") && `A red seven is ${signedChips(count.tag("7H"))}. `,
      `${count.definition} The ramp bets 1 unit, then ${steps.join(", ")}.`,
    ),
  ];
}
