// Her bet and her side bets, from the chips to the dealer.

import { $, h, put } from "../shared/dom.js";
import { keep, recall } from "../shared/kept.js";
import { CHIPS, chipColour } from "./spot.js";
import { capital, keyed, nameInWords } from "../shared/words.js";

export class Betting {
  #dealer;
  #bet = $("bet");
  #sides = new Map(); // Each side bet on offer has a field.
  #staked = new Map(); // The dealer holds so much on each, for the coming round.
  #placing = false;

  constructor(dealer) {
    this.#dealer = dealer;
    this.#wireChips();
    dealer.on("joined watching", () => {
      this.#sides.clear();
      put($("side-bets"));
    });
    dealer.on("side_offer", (name) => this.#offer(name));
    dealer.on("side_words", (bets) => bets.forEach((bet) => this.#describe(bet)));
    dealer.on("new_hand", () => this.#staked.clear());
    dealer.on("side_stake", (name, stake) => {
      if (!this.#sides.has(name)) return;
      this.#staked.set(name, Number(stake));
      if (Number(stake)) this.#sides.get(name).value = stake;
    });
    dealer.on("error new_hand open", () => (this.#placing = false));
    // The other listeners must hear of the prompt before it is answered.
    dealer.on("prompt", (prompt) => {
      if (prompt === "bet" && this.#placing) queueMicrotask(() => this.place());
    });
  }

  /** Side bets go first, one to a prompt, so that no card is dealt if one is refused. */
  place() {
    const wrong = [this.#bet, ...this.#sides.values()].find(
      ({ validity, value }) => validity.badInput || !Number.isInteger(Number(value)),
    );
    if (wrong) {
      $("refusal").textContent = "A bet is a whole number of chips.";
      wrong.focus();
      return;
    }
    const [name, field] =
      [...this.#sides].find(
        ([side, { value }]) => Number(value) !== (this.#staked.get(side) ?? 0),
      ) ?? [];
    this.#placing = Boolean(name);
    this.#dealer.answer(name ? `side ${name} ${whole(field)}` : whole(this.#bet));
  }

  #wireChips() {
    const bet = this.#bet;
    const choose = (amount) => {
      bet.value = amount;
      keep("bet", bet.value);
    };
    const withinLimits = (amount) => Math.min(Math.max(amount, bet.min), bet.max);
    bet.value = recall("bet", bet.value);
    bet.addEventListener("input", () => keep("bet", bet.value));
    this.#dealer.on("limits", (...words) => {
      Object.assign(bet, keyed(words));
      // The choice that is kept stays hers, as she may only be passing through this table.
      bet.value = withinLimits(Number(recall("bet", bet.value)));
    });
    const chip = (value) =>
      h(
        "button",
        {
          type: "button",
          class: chipColour(value),
          "aria-label": `Add ${value}`,
          onclick: () => choose(Math.min(Number(bet.value) + value, bet.max)),
        },
        value,
      );
    put($("rack"), CHIPS.map(chip));
    $("clear-bet").addEventListener("click", () => choose(0));
  }

  #describe({ name, title, summary }) {
    const label = this.#sides.get(name).closest("label");
    label.firstChild.textContent = title;
    label.title = summary;
  }

  #offer(name) {
    const field = h("input", {
      type: "number",
      inputmode: "numeric",
      min: 0,
      placeholder: 0,
      value: recall(`side ${name}`),
      oninput: () => keep(`side ${name}`, field.value),
    });
    this.#sides.set(name, field);
    $("side-bets").append(h("label", {}, capital(nameInWords(name)), field));
  }
}

const whole = (field) => String(BigInt(Number(field.value)));
