// One seat's patch of felt, or the dealer's. It shows what it is told, and adds nothing up.

import { card } from "./cards.js";
import { h, put } from "./dom.js";
import { total } from "./words.js";

export const CHIPS = [1, 5, 25, 100];

export const chipColour = (amount) =>
  `chip chip-${CHIPS.findLast((value) => value <= amount) ?? 1}`;

const short = (amount) => amount.toLocaleString("en", { notation: "compact" });

class Hand {
  cards = h("div", { class: "cards" });
  #total = h("span", { class: "total" });
  #stake = h("span");
  #outcome = h("span", { class: "outcome" });
  element = h(
    "div",
    { class: "hand", role: "group" },
    this.cards,
    h("div", { class: "tags" }, this.#stake, this.#total, this.#outcome),
  );
  settled = false;

  constructor(label, stake) {
    this.element.setAttribute("aria-label", label);
    this.stake = stake;
  }

  set stake(amount) {
    put(
      this.#stake,
      amount > 0 &&
        h(
          "span",
          { class: chipColour(amount), role: "img", "aria-label": `stake ${amount}` },
          short(amount),
        ),
    );
  }

  set total(points) {
    this.#total.textContent = points ? total(points) : "";
  }

  take(name) {
    this.cards.append(card(name));
    this.cards.style.setProperty("--cards", this.cards.children.length);
    this.total = null;
  }

  settle(word, kind, points) {
    this.settled = true;
    if (points) this.total = points;
    this.#outcome.textContent = word;
    this.#outcome.dataset.kind = kind;
  }
}

export class Spot {
  #hands = h("div", { class: "hands" });
  #name = h("span", { class: "name" });
  #note = h("span", { class: "note" });
  element = h(
    "div",
    { class: "spot" },
    this.#hands,
    h("p", { class: "caption" }, this.#name, this.#note),
  );
  stale = false; // it still shows the last round

  constructor(name) {
    this.name = this.#name.textContent = name;
    this.clear();
  }

  clear(bet = 0) {
    this.bet = bet;
    this.stale = false;
    this.note = "";
    this.playing = 0;
    this.hands = [new Hand(this.name, bet)];
    put(this.#hands, this.hand.element);
    this.element.dataset.hands = 1;
  }

  get hand() {
    return this.hands[this.playing];
  }

  set note(text) {
    this.#note.textContent = text;
  }

  take(name, id = 1) {
    this.playing = id - 1;
    this.hand.take(name);
  }

  split() {
    const added = new Hand("", this.bet);
    added.cards.append(this.hand.cards.lastChild);
    this.hands.push(added);
    this.hands.forEach((hand, at) =>
      hand.element.setAttribute("aria-label", `${this.name}, hand ${at + 1}`),
    );
    this.#hands.append(added.element);
    this.element.dataset.hands = Math.min(this.hands.length, 4);
  }

  double() {
    this.hand.stake = 2 * this.bet;
  }

  set active(active) {
    this.hands.forEach((hand, at) => {
      hand.element.ariaCurrent = active && at === this.playing ? "true" : null;
    });
  }
}
