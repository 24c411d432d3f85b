// A count of the cards seen. Its tags and its ramp are the server's, from `x-counts`.

import { numbersIn } from "../rules/rule-values.js";
import { chips, signed, signedChips } from "../shared/words.js";

const PIPS = "A23456789T";

export class ShoeCount {
  #system;
  #deck; // its cards' names
  #decks;
  #divides;
  #start;
  #drift; // So much comes off for each deck seen, as missing cards unbalance the tags.

  /** It evens out a short deck as `Count.of_shoe` does for the bot. It takes a `valuesIn`. */
  constructor(system, { decks, missing_pips: missing }) {
    const { tags, true_count: trueCount, starting_count: start } = system;
    const isMissing = ([rank]) => numbersIn(missing).includes(PIPS.indexOf(rank) + 1);
    this.#system = system;
    this.#deck = Object.keys(tags).filter((card) => !isMissing(card));
    this.#decks = Number(decks);
    const [whole, dealt] = [this.#sum(Object.keys(tags)), this.#sum(this.#deck)];
    this.#divides = trueCount ?? (!whole || !dealt);
    this.#drift = !this.#divides || (start && dealt) ? dealt - whole : dealt;
    if (start) this.#start = start.points * (start.per_deck ? this.#decks : 1);
    else this.#start = this.#divides ? 0 : whole * (1 - this.#decks);
  }

  /** What she calls the count that she bets and plays by. */
  get name() {
    if (this.#divides) return "true count";
    return this.#drift ? "adjusted count" : "running count";
  }

  get #isRunning() {
    return !this.#divides && !this.#drift;
  }

  /** A card's, or null if the deck lacks it. */
  tag(card) {
    return this.#deck.includes(card) ? this.#system.tags[card] / this.#system.point : null;
  }

  #sum(cards) {
    return cards.reduce((sum, card) => sum + this.#system.tags[card], 0);
  }

  running(seen) {
    return (this.#start + this.#sum(seen)) / this.#system.point;
  }

  /** Only the last step divides, so a count that is whole comes out whole. */
  #inParts(seen, partsInAPoint) {
    const size = this.#deck.length;
    const evenedOut = size * (this.#start + this.#sum(seen)) - this.#drift * seen.length;
    const cards = this.#divides ? Math.max(size * this.#decks - seen.length, 1) : size;
    return (partsInAPoint * evenedOut) / (this.#system.point * cards);
  }

  /** She bets and plays by this, as the counting bot does. */
  value(seen) {
    return this.#inParts(seen, 1);
  }

  /** It is rounded down, so that it never shows a step of the ramp that has not been reached. */
  written(seen) {
    if (this.#isRunning) return signedChips(this.running(seen));
    return signed(Math.floor(this.#inParts(seen, 10)) / 10, 1);
  }

  units(seen) {
    const count = this.value(seen);
    return this.#system.ramp.findLast((step) => count >= step.count)?.units ?? 1;
  }

  /** How she gets `value` from the cards. */
  get definition() {
    const drift = this.#drift / this.#system.point;
    const start = signedChips(this.running([]));
    const running = `The running count adds up the tags of the cards that you see, from ${start} at the shuffle.`;
    if (this.#isRunning) return running;
    const perDeck = `${drift > 0 ? "less" : "plus"} ${chips(Math.abs(drift))}`;
    const steps = [
      drift && `${perDeck} for each deck that you have seen`,
      this.#divides && "divided by the decks that you have not seen",
    ].filter(Boolean);
    return `${running} The ${this.name} is that sum, ${steps.join(", and then ")}. The felt rounds it down to a tenth. A deck is ${this.#deck.length} cards.`;
  }
}
