// What the cards cost her, by her answers so far, and which of them comes next.

const FEWEST_FOR_A_GUESS = 20; // cards seen, before they say anything of the rest
const SLIP = 0.1; // Each right answer in a row makes a mistake so much less likely.

const sum = (items, of) => items.reduce((total, item) => total + of(item), 0);

/** A wrong answer may be as good as the right one, where an index or a cell is a close call. */
const lossOf = (card, answer) => Math.max(card.losses[answer], 0);

/** What the likeliest mistake gives up. That is taken to be the cheapest. */
const stakeOf = (card) => Math.min(...Object.values(card.losses).filter((loss) => loss > 0));

/** One who knows some cards of a kind, such as to stand on 19, most likely knows the rest. */
const kindOf = ({ offer, row, play, right }) => [offer, play ?? row, right].join();

export class Pack {
  #cards;
  #record;
  #wasDue = false;

  constructor(cards, record) {
    this.#cards = cards.filter((card) => stakeOf(card) < Infinity);
    this.#record = record;
  }

  get #seen() {
    return this.#cards.filter((card) => this.#record.of(card));
  }

  /** By her last few answers. */
  #givenUp(card) {
    const { last } = this.#record.of(card);
    return sum(last, (answer) => lossOf(card, answer)) / last.length;
  }

  #firstLoss(card) {
    return lossOf(card, this.#record.of(card).first);
  }

  /** Any card but the one that she has just had. Mistakes that are due take every other turn. */
  next(previous, chance = Math.random()) {
    const cards = this.#cards.filter((card) => card !== previous);
    const dueAt = (card) => this.#record.dueAt(card);
    const missed = cards
      .filter((card) => dueAt(card) < Infinity)
      .sort((one, other) => dueAt(one) - dueAt(other));
    const due = missed.length > 0 && dueAt(missed[0]) <= this.#record.turn;
    this.#wasDue = due && !this.#wasDue;
    if (this.#wasDue) return missed[0];
    const weights = this.#weigh(cards);
    let rest = chance * sum(weights, Number);
    // If she has missed them all, none has any weight.
    return cards.find((_, at) => (rest -= weights[at]) < 0) ?? missed[0] ?? previous;
  }

  /** Each card's weight is what it can be expected to cost her. */
  #weigh(cards) {
    const known = new Map();
    for (const card of this.#seen.filter((each) => !this.#firstLoss(each)))
      known.set(kindOf(card), (known.get(kindOf(card)) ?? 0) + 1);
    return cards.map((card) => {
      const note = this.#record.of(card);
      if (this.#record.dueAt(card) < Infinity) return 0; // It comes in its turn.
      if (!note) return stakeOf(card) / (1 + (known.get(kindOf(card)) ?? 0)) ** 2;
      return stakeOf(card) * SLIP ** (1 + note.last.length);
    });
  }

  /** The edges are shares of her bets. `guess` is for the unseen cards, and null if too soon. */
  get progress() {
    const seen = this.#seen;
    const [seenStake, wholeStake] = [seen, this.#cards].map((cards) => sum(cards, stakeOf));
    const atFirst = sum(seen, (card) => this.#firstLoss(card));
    const canGuess = seen.length >= FEWEST_FOR_A_GUESS;
    return {
      seen: seen.length,
      unseen: this.#cards.length - seen.length,
      covered: seenStake / wholeStake,
      givenUp: sum(seen, (card) => this.#givenUp(card)),
      atFirst,
      guess: canGuess ? (atFirst / seenStake) * (wholeStake - seenStake) : null,
      mistakes: seen
        .map((card) => ({ card, loss: this.#givenUp(card) }))
        .filter(({ loss }) => loss > 0)
        .sort((one, other) => other.loss - one.loss),
    };
  }
}
