// Grades her index plays. The server says what they are, for this table's rules and her count.

import { answerInWords } from "../drills/card-words.js";
import { get, latest, query } from "../shared/api.js";
import { MOVES, OFFERS } from "../shared/description.js";
import { $, h, put } from "../shared/dom.js";
import { inFormWords } from "../shared/form-problems.js";
import { capital, signedChips } from "../shared/words.js";

const PATIENCE_MS = 10000; // for one hand's moves. After that it goes ungraded.

/** Of an offer, as /index-plays would give a hand's moves. */
function yesOrNo(moves, deed) {
  const answers = moves.map(({ count, move }) => ({ count, move: move === deed ? "yes" : "no" }));
  return answers.filter(({ move }, at) => move !== answers[at - 1]?.move);
}

/** The move at that count, with the index that it has passed or else not reached. */
function ruleOn(moves, count) {
  if (moves.length < 2) return null;
  const at = moves.findLastIndex((each) => (each.count ?? -Infinity) <= count);
  const when = at ? `from ${signedChips(moves[at].count)}` : `below ${signedChips(moves[1].count)}`;
  return { move: moves[at].move, when };
}

export class IndexPlays {
  #felt;
  #trainer;
  #fields = null; // of /index-plays
  #indices = null; // They are null until the server has answered.
  #options = [];
  #his = [];
  #holeSize = null;
  #doubled = new WeakSet();
  #turn = null;
  #load = latest(
    async (signal, fields) => {
      ({ indices: this.#indices } = await get(`/index-plays?${query(fields)}`, signal));
      this.#showPlays();
    },
    (problem) => {
      const cause = capital(inFormWords($("trainer-form"), problem));
      put($("index-plays"), h("p", { class: "problem" }, `No index play is graded. ${cause}`));
    },
  );

  /**
   * `trainer.count()` gives her count now, or null: its `value`, and how a verdict `says` it.
   * `trainer.graded` takes whether she was right, and the verdict.
   */
  constructor(dealer, felt, trainer) {
    this.#felt = felt;
    this.#trainer = trainer;
    dealer.on("new_hand joined", () => {
      this.#his = [];
      this.#holeSize = null;
    });
    dealer.on(
      "card_dealer_up card_dealer card_dealer_hole",
      (card) => card && this.#his.push(card),
    );
    dealer.on("dealer_hole_size", (size) => (this.#holeSize = size));
    dealer.on("options", (...moves) => (this.#options = moves));
    dealer.on("prompt", (prompt) => prompt && (this.#turn = this.#face(prompt)));
    dealer.on("answer", (word) => this.#grade(word));
  }

  /** With null, nothing is graded. */
  choose(fields) {
    if (JSON.stringify(fields) === JSON.stringify(this.#fields)) return;
    this.#fields = fields;
    this.#indices = this.#turn = null;
    this.#load.cancel();
    put($("index-plays"), fields && h("p", { class: "faint" }, "Working out your index plays…"));
    if (fields) this.#load(fields);
  }

  /** A promise of what her index plays answer to the last prompt. Either is null if none applies. */
  get right() {
    return this.#turn?.ruling.then((ruling) => ruling?.move ?? null) ?? null;
  }

  #face(prompt) {
    const count = this.#indices && this.#trainer.count();
    const moves = count && this.#movesAt(prompt);
    if (!moves) return null;
    const ruling = moves.then((found) => ruleOn(found, count.value)).catch(() => null);
    const hand = capital(this.#felt.nameHand(prompt));
    return { prompt, count, hand, ruling };
  }

  #movesAt(prompt) {
    const deed = OFFERS[prompt]?.deed;
    if (Object.hasOwn(this.#indices, prompt)) {
      const taken = { count: this.#indices[prompt], move: "yes" };
      return Promise.resolve([{ count: null, move: "no" }, taken]);
    }
    // An early surrender is an offer of a move. No index is for any other offer.
    if (prompt !== "play" && !Object.hasOwn(MOVES, deed)) return null;
    const { hand } = this.#felt;
    if (hand.isFree || this.#doubled.has(hand)) return null;
    const [upcard, hole = this.#holeSize] = this.#his.map(([rank]) => rank);
    const asked = {
      ...this.#fields,
      hand: hand.names.join(","),
      ...(upcard && { upcard }),
      ...(hole && { hole }),
      ...(!deed && { moves: this.#options.join(",") }),
    };
    const answer = get(`/index-plays?${query(asked)}`, AbortSignal.timeout(PATIENCE_MS));
    return answer.then(({ moves }) => (deed ? yesOrNo(moves, deed) : moves));
  }

  async #grade(word) {
    if (word === "double") this.#doubled.add(this.#felt.hand);
    const { prompt, count, hand, ruling } = this.#turn ?? {};
    const { move, when } = (await ruling) ?? {};
    if (!move) return;
    const right = word === move;
    const play = `${answerInWords({ offer: OFFERS[prompt]?.word }, move)} ${when}`;
    this.#trainer.graded(
      right,
      `${right ? "✓" : "✗"} ${hand}${count.says}. The index play: ${play}.`,
    );
  }

  #showPlays() {
    const play = ([key, index]) => h("li", {}, key, " ", h("b", {}, signedChips(index)));
    put(
      $("index-plays"),
      h(
        "details",
        { class: "fold-out" },
        h("summary", {}, "Your index plays"),
        h(
          "p",
          { class: "faint" },
          "Each has your hand, his card and the move. Make it at its count or more, unless it says below.",
        ),
        h("ul", { class: "index-list" }, Object.entries(this.#indices).map(play)),
      ),
      h("a", { href: `/drills?${query(this.#fields)}` }, "Drill these plays"),
    );
  }
}
