// One seat's patch of felt, or the dealer's. It shows what it is told, and adds nothing up.

import { card, rankName } from "../shared/cards.js";
import { h, put } from "../shared/dom.js";
import { Notes } from "./notes.js";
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
  constructor(label, dealt) {
    this.dealt = dealt;
    this.element.setAttribute("aria-label", label);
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
    if (name) Object.assign(shown.dataset, { name, rank: rankName(name) });
    this.cards.append(shown);
    this.cards.style.setProperty("--cards", this.cards.children.length);
  }

  get names() {
    return [...this.cards.children].map(({ dataset }) => dataset.name);
  }

  /** None of her own money is on it. */
  get isFree() {
    return !this.#own;
  }

  /** A pair is not known by its total, if she may split it or it is two aces. */
  inWords(maySplit) {
    const [first, second, third] = [...this.cards.children].map(({ dataset }) => dataset.rank);
    const isPair = first === second && !third && (maySplit || this.points < 0);
    return isPair ? `two ${first}s` : total(this.points);
  }

  /** The dealer's own hand has no `net`. */
  settle(word, kind, net) {
    const stakeBack = net === 0 && kind !== "pushes" && this.#own > 0;
    if (net) put(this.#outcome, h("span", { class: "word" }, `${word} `), signedChips(net));
    else put(this.#outcome, word, stakeBack && ", stake back");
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
  #next = h("span", { class: "next" });
  #sideStakes = new Map(); // These are for the round to come, while the last is still shown.
  stale = false; // it still shows the last round

  constructor(name, { brief = false } = {}) {
    this.name = this.#name.textContent = name;
    this.notes = new Notes(brief);
    const caption = h("p", { class: "caption" }, this.#name, this.notes.element, this.#next);
    this.element = h("div", { class: "spot" }, this.#hands, caption);
    this.clear();
  }

  clear() {
    this.stale = false;
    this.notes.clear();
    for (const [name, stake] of this.#sideStakes) this.notes.stake(name, stake);
    this.#sideStakes.clear();
    this.#next.textContent = "";
    this.playing = 0;
    this.#dealtTwo = false;
    this.hands = [new Hand(this.name, 0)];
    put(this.#hands, this.hand.element);
    this.#countHands();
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
    this.#next.textContent = "no bet";
  }

  set note(text) {
    this.notes.remark("play", text);
  }

  stakeSideBet(name, stake) {
    if (this.stale) this.#sideStakes.set(name, stake);
    else this.notes.stake(name, stake);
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
    const added = new Hand("", dealt);
    this.hands.findLast((hand) => hand.dealt <= dealt).element.after(added.element);
    this.hands.push(added);
    this.#inOrder.forEach((hand, at) =>
      hand.element.setAttribute("aria-label", `${this.name}, hand ${at + 1}`),
    );
    this.#countHands();
    return added;
  }

  #countHands() {
    this.element.dataset.hands = this.hands.length;
    this.element.style.setProperty("--hands", this.hands.length);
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
