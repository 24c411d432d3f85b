// A count of the cards seen. Its tags and its ramp are the server's, from `x-counts`.

import { chips, signed, signedChips } from "../shared/words.js";

export class ShoeCount {
  #ramp;
  #deck;
  #decks;

  /** `deck` is the one of the count's `decks` that the table deals. */
  constructor({ ramp }, deck, decks) {
    this.#ramp = ramp;
    this.#deck = deck;
    this.#decks = decks;
  }

  get divides() {
    return this.#deck.divides;
  }

  /** What she calls the count that she bets and plays by. */
  get name() {
    if (this.divides) return "true count";
    return this.#deck.drift ? "adjusted count" : "running count";
  }

  #sum(seen) {
    const { start, start_per_deck: perDeck, tags } = this.#deck;
    return seen.reduce((sum, card) => sum + tags[card], start + perDeck * this.#decks);
  }

  running(seen) {
    return this.#sum(seen) / this.#deck.point;
  }

  /** Only the last step divides, so a count that is whole comes out whole. */
  #inParts(seen, partsInAPoint) {
    const { point, drift, size } = this.#deck;
    const evenedOut = this.#sum(seen) - drift * seen.length;
    const cards = this.divides ? Math.max(size * this.#decks - seen.length, 1) : size;
    return (partsInAPoint * size * evenedOut) / (point * cards);
  }

  /** She bets and plays by this, as the counting bot does. */
  value(seen) {
    return this.#inParts(seen, 1);
  }

  /** It is rounded down, so that it never shows a step of the ramp that has not been reached. */
  written(seen) {
    if (!this.divides && !this.#deck.drift) return signedChips(this.running(seen));
    return signed(Math.floor(this.#inParts(seen, 10)) / 10, 1);
  }

  units(seen) {
    const count = this.value(seen);
    return this.#ramp.findLast((step) => count >= step.count)?.units ?? 1;
  }

  /** How she gets `value` from the cards. */
  get definition() {
    const { point, drift, size } = this.#deck;
    const start = signedChips(this.running([]));
    const running = `The running count adds up the tags of the cards that you see, from ${start} at the shuffle.`;
    if (!this.divides && !drift) return running;
    const perDeck = `${drift > 0 ? "less" : "plus"} ${chips((Math.abs(drift) * size) / point)}`;
    const steps = [
      drift && `${perDeck} for each deck that you have seen`,
      this.divides && "divided by the decks that you have not seen",
    ].filter(Boolean);
    return `${running} The ${this.name} is that sum, ${steps.join(", and then ")}. The felt rounds it down to a tenth. A deck is ${size} cards.`;
  }
}
