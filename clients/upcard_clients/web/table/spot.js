// One seat's patch of felt, or the dealer's. It shows what it is told, and adds nothing up.

import { card, rankName } from "../shared/cards.js";
import { h, put } from "../shared/dom.js";
import { signedChips, total } from "../shared/words.js";

export const CHIPS = [1, 5, 25, 100];

export const chipColour = (amount) =>
  `chip chip-${CHIPS.findLast((value) => value <= amount) ?? 1}`;

const short = (amount) => amount.toLocaleString("en", { notation: "compact" });

class Hand {
  cards = h("div", { class: "cards" });
  #total = h("span", { class: "total" });
  points = 0;
  #own = 0;
  #free = 0;
  #stake = h("span", { class: "stakes" });
  #outcome = h("span", { class: "outcome" });
  element = h(
    "div",
    { class: "hand", role: "group" },
    this.cards,
    h("div", { class: "tags" }, this.#stake, this.#total, this.#outcome),
  );

  /** `dealt` is which of the seat's dealt hands it is, or was split from. */
  constructor(label, stake, dealt) {
    this.dealt = dealt;
    this.element.setAttribute("aria-label", label);
    this.stake = stake;
  }

  set stake(amount) {
    this.#own = amount;
    this.#showStakes();
  }

  set freeStake(amount) {
    this.#free = amount;
    this.#showStakes();
  }

  #showStakes() {
    const own = { class: chipColour(this.#own), role: "img", "aria-label": `stake ${this.#own}` };
    put(
      this.#stake,
      this.#own > 0 && h("span", own, short(this.#own)),
      this.#free > 0 && h("span", { class: "free-stake" }, `${short(this.#free)} free`),
    );
  }

  set total(points) {
    this.points = points;
    this.#total.textContent = points ? total(points) : "";
  }

  take(name) {
    const shown = card(name);
    if (name) shown.dataset.rank = rankName(name);
    this.cards.append(shown);
    this.cards.style.setProperty("--cards", this.cards.children.length);
  }

  /** A pair is not known by its total, if she may split it or it is two aces. */
  inWords(maySplit) {
    const [first, second, third] = [...this.cards.children].map(({ dataset }) => dataset.rank);
    const isPair = first === second && !third && (maySplit || this.points < 0);
    return isPair ? `two ${first}s` : total(this.points);
  }

  /** The dealer's own hand has no `net`. */
  settle(word, kind, net) {
    let payout = "";
    if (net) payout = ` ${signedChips(net)}`;
    else if (net === 0 && kind !== "pushes" && this.#own) payout = ", stake back";
    this.#outcome.textContent = word + payout;
    this.#outcome.dataset.kind = kind;
  }

  get outcome() {
    return this.#outcome.textContent;
  }
}

export class Spot {
  #hands = h("div", { class: "hands" });
  #dealtTwo = false; // Lines, and not cards, then say which hand is in play.
  #name = h("span", { class: "name" });
  #note = h("span", { class: "note" });
  #notes = new Map();
  #next = h("span", { class: "next" });
  #sideStakes = new Map(); // These are for the round to come, while the last is still shown.
  element = h(
    "div",
    { class: "spot" },
    this.#hands,
    h("p", { class: "caption" }, this.#name, this.#note, this.#next),
  );
  stale = false; // it still shows the last round

  constructor(name) {
    this.name = this.#name.textContent = name;
    this.clear();
  }

  clear(bet = 0) {
    this.stale = false;
    this.#notes = this.#sideStakes;
    this.#sideStakes = new Map();
    this.#next.textContent = "";
    this.note = "";
    this.playing = 0;
    this.#dealtTwo = false;
    this.hands = [new Hand(this.name, bet, 0)];
    put(this.#hands, this.hand.element);
    this.element.dataset.hands = 1;
  }

  get hand() {
    return this.hands[this.playing];
  }

  /** The dealer numbers hands as they are made. She sees and counts them in the order of play. */
  get #inOrder() {
    return this.hands.toSorted((one, other) => one.dealt - other.dealt);
  }

  get place() {
    return this.#inOrder.indexOf(this.hand) + 1;
  }

  get hasCards() {
    return this.hands[0].cards.children.length > 0;
  }

  /** The last round's cards and result stay until the next deal. */
  bet(amount) {
    if (this.hasCards) this.#next.textContent = `bets ${short(amount)}`;
    else this.hand.stake = amount;
  }

  pass() {
    this.#next.textContent = "sits out";
  }

  set note(text) {
    this.noteOn("play", text);
  }

  /** Each subject, such as a side bet, has one note, which its next replaces. */
  noteOn(subject, text) {
    this.#notes.set(subject, text);
    this.#note.textContent = [...this.#notes.values()].filter(Boolean).join(" · ");
  }

  noteSideStake(name, text) {
    if (this.stale) this.#sideStakes.set(name, text);
    else this.noteOn(name, text);
  }

  take(name, id = 1) {
    if (id > this.hands.length) {
      this.#dealtTwo = true;
      this.#add(id - 1);
    }
    if (!this.#dealtTwo) this.playing = id - 1;
    this.hands[id - 1].take(name);
  }

  swapSecondCards() {
    const [first, second] = this.hands.map(({ cards }) => cards);
    const moved = first.lastChild;
    first.append(second.lastChild);
    second.append(moved);
  }

  discard(id) {
    const hand = this.hands[id - 1];
    put(hand.cards);
    hand.total = 0;
  }

  split() {
    this.#add(this.hand.dealt).cards.append(this.hand.cards.lastChild);
  }

  #add(dealt) {
    const added = new Hand("", 0, dealt);
    this.hands.findLast((hand) => hand.dealt <= dealt).element.after(added.element);
    this.hands.push(added);
    this.#inOrder.forEach((hand, at) =>
      hand.element.setAttribute("aria-label", `${this.name}, hand ${at + 1}`),
    );
    this.element.dataset.hands = Math.min(this.hands.length, 4);
    return added;
  }

  /** From a `player_hand` or a `seat_hand` line. */
  state(id, points, stake) {
    const hand = this.hands[id - 1];
    hand.total = Number(points);
    hand.stake = Number(stake);
  }

  stakeFree(id, amount) {
    this.hands[id - 1].freeStake = Number(amount);
  }

  set active(active) {
    this.hands.forEach((hand, at) => {
      hand.element.ariaCurrent = active && at === this.playing ? "true" : null;
    });
  }
}
