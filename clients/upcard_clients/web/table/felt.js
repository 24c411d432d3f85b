// Draws the dealer's lines on the felt, and says them for a screen reader.

import { card, cardName } from "../shared/cards.js";
import { CARDS_OF_SIZE, OFFERS } from "../shared/description.js";
import { $, put } from "../shared/dom.js";
import { narrate, say, showStatus } from "./narration.js";
import { sideBetInWords } from "./notes.js";
import { Spot } from "./spot.js";
import { chips, keyed, listInWords, nameInWords, signedChips, total } from "../shared/words.js";

const OUTCOMES = { wins: "Win", pushes: "Push", loses: "Lose", surrenders: "Surrendered" };
const TRICK_CARDS = 5;
const OUTCOME_LINES = {
  player_wins: "wins",
  player_pushes: "pushes",
  player_losses: "loses",
  player_surrenders: "surrenders",
};

export class Felt {
  #house = new Spot("Dealer");
  #mine = new Spot("You");
  #others = new Map();
  #shared = false;
  #table;
  #result = "";
  #unreadAt = null; // She has had no prompt since her round ended at this table.
  #bestTotal;
  #holeSize = "";
  #maySplit = false;
  #dealer;
  #yetToBet = null; // It holds the other seats' numbers, while bets are being taken.

  constructor(dealer) {
    this.#dealer = dealer;
    put($("dealer"), this.#house.element);
    put($("mine"), this.#mine.element);
    // Rounds that a watcher skips are not drawn.
    const on = (words, draw) => dealer.on(words, (...rest) => dealer.skipping || draw(...rest));
    this.#followTable(on);
    this.#followHouse(on);
    this.#followMine(on);
    this.#followSeating(dealer);
    this.#followOthers(on);
    this.#followBets(on);
  }

  /** The one of hers that is in play. */
  get hand() {
    return this.#mine.hand;
  }

  /** Her hand and all that she knows of his, as in "hand 2, 17 against 10". */
  nameHand(prompt) {
    const { hands, place, hand } = this.#mine;
    const hole = this.#holeSize ? ` with a ${this.#holeSize} hole card` : "";
    const against = this.#against ? this.#against + hole : " against no upcard";
    if (prompt !== "play") return listInWords(hands.map((each) => each.inWords(false))) + against;
    return (hands.length > 1 ? `hand ${place}, ` : "") + hand.inWords(this.#maySplit) + against;
  }

  get #against() {
    const { points } = this.#house.hand;
    if (!points) return "";
    return ` against ${points === -11 ? "an ace" : total(points)}`;
  }

  get #spots() {
    return [this.#house, this.#mine, ...this.#others.values()];
  }

  #followSeating(dealer) {
    dealer.on("joined watching", (name) => {
      this.#yetToBet = null;
      this.#clearOthers();
      this.#shared = false;
      // She leaves a table as her round ends, so that round stays in view until the next deal.
      const left = this.#unreadAt;
      if (!left || left === name) this.#clear();
      else if (left === this.#table) this.#result = `Your last round at ${left}: ${this.#result}`;
      $("table-name").textContent = this.#table = name;
      $("mine").hidden = dealer.watching;
      const next = dealer.watching ? `You are watching ${name}.` : "You play the next round.";
      say(`${this.#result} ${next}`.trim());
    });
    dealer.on("seat_joined", (number, name = "") => {
      this.#shared = true;
      this.#seat(number, name);
      this.#yetToBet?.add(number);
    });
    dealer.on("seat_left", (number) => {
      this.#others.delete(number);
      this.#yetToBet?.delete(number);
      this.#arrange();
      this.#showWhoIsToBet();
    });
  }

  #followTable(on) {
    on("game", (...words) => (this.#bestTotal = Number(keyed(words).best_total)));
    on("new_hand", () => this.#spots.forEach((spot) => (spot.stale = true)));
    on("new_hand joined", () => (this.#holeSize = ""));
    on("options", (...moves) => (this.#maySplit = moves.includes("split")));
    on("shuffling", () => narrate("The dealer shuffles."));
    on("prompt", (prompt, points) => {
      if (prompt) this.#unreadAt = null;
      for (const spot of this.#spots) spot.active = spot === this.#mine && prompt === "play";
      if (prompt === "play") {
        const { hands, place } = this.#mine;
        const whose = hands.length > 1 ? `Hand ${place} has` : "You have";
        say(`${whose} ${total(points)}${this.#against}.`);
      } else if (prompt) say(OFFERS[prompt]?.question ?? (this.#result || "Place your bet."));
      else showStatus("");
    });
  }

  /** The last round stays in view until the next has a card. */
  #sweep() {
    for (const spot of this.#spots) if (spot.stale) spot.clear();
    this.#result = "";
    this.#unreadAt = null;
  }

  #clear() {
    for (const spot of this.#spots) spot.stale = true;
    this.#sweep();
  }

  #followHouse(on) {
    const house = this.#house;
    on("card_dealer_up card_dealer", (name) => {
      this.#sweep();
      house.take(name);
      if (name) narrate(`Dealer: ${cardName(name)}.`);
    });
    on("card_dealer_hole", (name) => {
      const shown = card(name);
      shown.classList.add("turned");
      house.note = this.#holeSize = "";
      house.hand.cards.querySelector(".back")?.replaceWith(shown);
      for (const spot of this.#spots) spot.active = false;
      narrate(`Dealer turns over the ${cardName(name)}.`);
    });
    on("dealer_hole_size", (size) => {
      this.#holeSize = size;
      house.note = `hole card is ${size}: ${CARDS_OF_SIZE[size]}`;
      narrate(`The hole card is ${size}: ${CARDS_OF_SIZE[size]}.`);
    });
    let hasTricks = false;
    on("rules", (...words) => (hasTricks = words.includes("dealertrick")));
    // A watcher is not sent `dealer_busts`, which is one of a player's own lines.
    on("dealer_total", (points) => {
      house.hand.total = Number(points);
      if (points > this.#bestTotal) house.hand.settle("Bust", "loses");
      else if (hasTricks && house.hand.cards.childElementCount === TRICK_CARDS)
        house.hand.settle("Five cards", "wins");
    });
    // Under some rules a total past the best only ties, and "Bust" would belie her "Push".
    const showTie = () =>
      house.hand.points > this.#bestTotal && house.hand.settle("Push", "pushes");
    on("player_pushes", showTie);
    on("seat_outcome", (_number, _id, kind) => kind === "pushes" && showTie());
    on("dealer_blackjack", () => house.hand.settle("Blackjack", "wins"));
  }

  #followMine(on) {
    const mine = this.#mine;
    on("answered timed_out", (word) => {
      if (/^\d+$/.test(word)) mine.bet(Number(word));
      else if (word === "pass") mine.pass();
    });
    // She may also have no cards because she came too late to bet.
    let passed = false;
    on("new_hand joined", () => (passed = false));
    on("answer answered timed_out", (word) => (passed = word === "pass"));
    on("card_dealer_up card_dealer", () => {
      if (!mine.hasCards) mine.note = passed ? "sitting out" : "no bet";
    });
    on("card_player", (name, id) => {
      this.#sweep();
      if (!this.#shared) this.#clearOthers(); // the stand-in for her last pass
      mine.take(name, Number(id ?? 1));
      narrate(`You: ${cardName(name)}.`);
    });
    on("player_hand", (id, points, stake) => mine.state(id, points, stake));
    on("player_free_stake", (id, amount) => mine.stakeFree(id, amount));
    on("new_split_hand", () => mine.split());
    on("player_switches", () => mine.swapSecondCards());
    on("player_zaps", (id) => {
      mine.discard(id);
      narrate("You zap your cards.");
    });
    on("player_plays_hand", (id) => (mine.playing = id - 1));
    on("player_bonus", (id, name) =>
      mine.notes.remark(`bonus ${id}`, `bonus for ${nameInWords(name)}`),
    );
    this.#followMySideBets(on);
    this.#followMyPayouts(on);
    on("round_result", (net) => {
      if (Number(net)) this.#result = `You ${net > 0 ? "win" : "lose"} ${chips(Math.abs(net))}.`;
      else if (mine.hasCards) this.#result = "You break even.";
      else this.#result = passed ? "You sat out." : "You had no bet in this round.";
      this.#unreadAt = mine.hasCards ? this.#table : null;
      showStatus(this.#result);
    });
  }

  #followMySideBets(on) {
    const lines = [];
    on("side_stake", (name, stake) => this.#mine.stakeSideBet(name, Number(stake)));
    on("side_wins", (_name, line) => lines.push(line));
    on("side_payout", (name, net) => {
      const result = { name, net: Number(net), lines: lines.splice(0) };
      this.#mine.notes.settle(result);
      narrate(`Your ${sideBetInWords(result)}.`);
    });
  }

  /** An outcome's line names no hand. The payout's, which follows it, does. */
  #followMyPayouts(on) {
    let natural = false;
    let outcome;
    on("blackjack_player player_blackjack_also", () => (natural = true));
    for (const [line, kind] of Object.entries(OUTCOME_LINES))
      on(line, (points) => (outcome = { kind, points }));
    on("player_payout", (id, net) => {
      const { kind, points } = outcome;
      const hand = this.#mine.hands[id - 1];
      const word = natural && kind === "wins" ? "Blackjack" : this.#outcomeWord(kind, points);
      hand.settle(word, kind, Number(net));
      natural = false;
      narrate(`${hand.outcome}${points ? `, with ${total(points)}` : ""}.`);
    });
  }

  #seat(number, name) {
    if (name === undefined && this.#others.has(number)) return this.#others.get(number);
    this.#others.set(number, new Spot(name || `Seat ${number}`, { brief: true }));
    this.#arrange();
    return this.#others.get(number);
  }

  #clearOthers() {
    this.#others.clear();
    this.#arrange();
  }

  #arrange() {
    put(
      $("others"),
      [...this.#others].sort().map(([, spot]) => spot.element),
    );
  }

  #followOthers(on) {
    on("card_seat", (name, number, id) => {
      this.#sweep();
      this.#seat(number).take(name, Number(id));
      narrate(`${this.#seat(number).name}: ${cardName(name)}.`);
    });
    on("seat_split", (number) => this.#seat(number).split());
    on("seat_switches", (number) => this.#seat(number).swapSecondCards());
    on("seat_zaps", (number, id) => this.#seat(number).discard(id));
    on("seat_plays_hand", (number, id) => (this.#seat(number).playing = id - 1));
    on("seat_turn", (number) => {
      const playing = this.#seat(number);
      for (const spot of this.#spots) spot.active = spot === playing;
      showStatus(`${playing.name} is to play.`);
    });
    on("seat_move", (number, move) => {
      const spot = this.#seat(number);
      if (move === "pass") return;
      spot.note = /(s|ch)$/.test(move) ? `${move}es` : `${move}s`;
      spot.active = false;
      if (!this.#dealer.prompt) showStatus("");
    });
    on("seat_hand", (number, id, points, stake) => this.#seat(number).state(id, points, stake));
    on("seat_free_stake", (number, id, amount) => this.#seat(number).stakeFree(id, amount));
    let outcome;
    on("seat_outcome", (_number, _id, kind, points) => (outcome = { kind, points }));
    on("seat_payout", (number, id, net) => {
      const { kind, points } = outcome;
      this.#seat(number).hands[id - 1].settle(this.#outcomeWord(kind, points), kind, Number(net));
    });
    on("seat_side_stake", (number, name, stake) =>
      this.#seat(number).stakeSideBet(name, Number(stake)),
    );
    on("seat_side_payout", (number, name, net) =>
      this.#seat(number).notes.settle({ name, net: Number(net) }),
    );
    on("seat_result", (number, net) => {
      const spot = this.#seat(number);
      spot.note = (spot.notes.hasSideBets ? "net " : "") + signedChips(net);
    });
  }

  #followBets(on) {
    on("new_hand", () => (this.#yetToBet = new Set(this.#shared ? this.#others.keys() : [])));
    on("seat_bet", (number, bet) => this.#seat(number).bet(Number(bet)));
    on("seat_move", (number, move) => move === "pass" && this.#seat(number).pass());
    on("seat_bet seat_move", (number) => this.#yetToBet?.delete(number));
    on("seat_bet seat_move answered timed_out", () => this.#showWhoIsToBet());
    on("card_player card_seat", () => {
      if (this.#yetToBet) showStatus("");
      this.#yetToBet = null;
    });
  }

  #showWhoIsToBet() {
    if (!this.#yetToBet || this.#dealer.prompt) return;
    const names = [...this.#yetToBet].map((number) => this.#seat(number).name);
    showStatus(names.length ? `Waiting for ${listInWords(names)} to bet.` : "");
  }

  #outcomeWord(kind, points) {
    return points > this.#bestTotal ? "Bust" : OUTCOMES[kind];
  }
}
