// Draws the dealer's lines on the felt, and says them for a screen reader.

import { card, cardName } from "./cards.js";
import { $, h, put } from "./dom.js";
import { Spot } from "./spot.js";
import { chips, rulesInWords, signedChips, total } from "./words.js";

const OUTCOMES = { wins: "Win", pushes: "Push", loses: "Lose", surrenders: "Surrendered" };
const QUESTIONS = {
  insurance: "Insurance, for half your bet?",
  surrender: "Surrender, for half your bet back?",
};
const MOST_NARRATED = 30;

export class Felt {
  #house = new Spot("Dealer");
  #mine = new Spot("You");
  #others = new Map();
  #shared = false;
  #natural = false;
  #unconfirmed = null; // an answer that the dealer may yet refuse
  #result = "";

  constructor(dealer) {
    put($("dealer"), this.#house.element);
    put($("mine"), this.#mine.element);
    this.#followTable(dealer);
    this.#followHouse(dealer);
    this.#followMine(dealer);
    this.#followOthers(dealer);
  }

  get #spots() {
    return [this.#house, this.#mine, ...this.#others.values()];
  }

  #followTable(dealer) {
    dealer.on("joined watching", (name) => {
      this.#clearOthers();
      this.#shared = false;
      for (const spot of this.#spots) spot.clear();
      this.#result = "";
      $("table-name").textContent = name;
      $("mine").hidden = dealer.watching;
      say(dealer.watching ? `You are watching ${name}.` : "You play the next round.");
    });
    dealer.on("rules", (...words) => {
      const pays = words.find((word) => word.includes(":")) ?? "3:2"; // as the line leaves it out
      $("table-rules").textContent = rulesInWords(words.join(" "));
      $("lettering").textContent = `BLACKJACK PAYS ${pays.replace(":", " TO ")}`;
    });
    dealer.on("new_hand", () => this.#spots.forEach((spot) => (spot.stale = true)));
    dealer.on("shuffling", () => narrate("The dealer shuffles."));
    dealer.on("prompt", (prompt, points, upcard) => {
      for (const spot of this.#spots)
        spot.active = spot === this.#mine && Boolean(prompt) && prompt !== "bet";
      if (prompt === "play") {
        const { hand, hands, playing } = this.#mine;
        hand.total = points;
        const whose = hands.length > 1 ? `Hand ${playing + 1} has` : "You have";
        say(`${whose} ${total(points)} against ${upcard < 0 ? "an ace" : upcard}.`);
      } else if (prompt) say(QUESTIONS[prompt] ?? (this.#result || "Place your bet."));
      else $("status").textContent = "";
    });
  }

  /** The last round stays in view until the next has a card. */
  #sweep() {
    for (const spot of this.#spots) if (spot.stale) spot.clear();
    this.#result = "";
  }

  #followHouse(dealer) {
    const house = this.#house;
    dealer.on("card_dealer_up card_dealer", (name) => {
      this.#sweep();
      house.take(name);
      if (name) narrate(`Dealer: ${cardName(name)}.`);
    });
    dealer.on("card_dealer_hole", (name) => {
      const shown = card(name);
      shown.classList.add("turned");
      house.hand.cards.querySelector(".back")?.replaceWith(shown);
      for (const spot of this.#spots) spot.active = false;
      narrate(`Dealer turns over the ${cardName(name)}.`);
    });
    dealer.on("dealer_blackjack", () => house.hand.settle("Blackjack", "wins"));
    dealer.on("dealer_busts", (_, points) => house.hand.settle("Bust", "loses", Number(points)));
  }

  #followMine(dealer) {
    const mine = this.#mine;
    const confirm = () => {
      const word = this.#unconfirmed;
      this.#unconfirmed = null;
      if (/^\d+$/.test(word ?? "")) mine.clear(Number(word));
      else if (word === "pass") mine.clear();
      if (word === "double") mine.double();
      if (word === "pass" || word === "insure")
        mine.note = word === "pass" ? "sitting out" : "insured";
    };
    // A practice table repeats no answer. Its next line shows that it took one.
    dealer.on(
      "answer",
      (word, prompt) =>
        (this.#unconfirmed = prompt === "insurance" && word === "yes" ? "insure" : word),
    );
    dealer.on("error", () => (this.#unconfirmed = null));
    dealer.on("answered timed_out", (word) => {
      this.#unconfirmed = word;
      confirm();
    });
    dealer.on("no_blackjacks dealer_blackjack seat_bet", confirm);
    dealer.on("card_player", (name, id) => {
      confirm();
      if (mine.stale) mine.clear();
      this.#sweep();
      if (!this.#shared) this.#clearOthers(); // the stand-in for her last pass
      mine.take(name, Number(id ?? 1));
      narrate(`You: ${cardName(name)}.`);
    });
    dealer.on("stake", (bet) => {
      if (dealer.prompt && dealer.prompt !== "bet") mine.bet = mine.hand.stake = bet;
    });
    dealer.on("new_split_hand", () => mine.split());
    dealer.on("blackjack_player", () => (this.#natural = true));
    dealer.on("player_wins_insurance", () => (mine.note = "insurance pays"));
    const settle = (kind) => (points, against) =>
      this.#settle(kind, Number(points), Number(against));
    dealer.on("player_wins", settle("wins"));
    dealer.on("player_pushes", settle("pushes"));
    dealer.on("player_losses", settle("loses"));
    dealer.on("player_surrenders", settle("surrenders"));
    dealer.on("round_result", (net) => {
      const amount = chips(Math.abs(net));
      this.#result = Number(net)
        ? `You ${net > 0 ? "win" : "lose"} ${amount}.`
        : mine.hand.cards.children.length
          ? "You break even."
          : "You sat out.";
      $("status").textContent = this.#result;
    });
  }

  #settle(kind, points, against) {
    const mine = this.#mine;
    const house = this.#house.hand;
    // A bust is settled as it happens, and the other hands in order.
    const hand = points > 21 ? mine.hand : mine.hands.find((each) => !each.settled);
    const word = this.#natural ? "Blackjack" : points > 21 ? "Bust" : OUTCOMES[kind];
    hand?.settle(word, kind, points);
    if (
      points <= 21 &&
      !this.#natural &&
      house.cards.children.length > 1 &&
      !house.cards.querySelector(".back")
    )
      house.total = against;
    this.#natural = false;
    narrate(`${word}${points ? ` with ${total(points)}` : ""}.`);
  }

  #seat(number, name) {
    if (name === undefined && this.#others.has(number)) return this.#others.get(number);
    this.#others.set(number, new Spot(name || `Seat ${number}`));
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

  #followOthers(dealer) {
    dealer.on("seat_joined", (number, name = "") => {
      this.#shared = true;
      this.#seat(number, name);
    });
    dealer.on("seat_left", (number) => {
      this.#others.delete(number);
      this.#arrange();
    });
    dealer.on("seat_bet", (number, bet) => this.#seat(number).clear(Number(bet)));
    dealer.on("card_seat", (name, number, id) => {
      this.#sweep();
      this.#seat(number).take(name, Number(id));
      narrate(`${this.#seat(number).name}: ${cardName(name)}.`);
    });
    dealer.on("seat_split", (number) => this.#seat(number).split());
    dealer.on("seat_turn", (number) => {
      const playing = this.#seat(number);
      for (const spot of this.#spots) spot.active = spot === playing;
      $("status").textContent = `${playing.name} is to play.`;
    });
    dealer.on("seat_move", (number, deed) => {
      const spot = this.#seat(number);
      if (deed === "pass") spot.clear();
      if (deed === "double") spot.double();
      spot.note = deed;
      spot.active = false;
      if (!dealer.prompt) $("status").textContent = "";
    });
    dealer.on("seat_outcome", (number, id, kind, points) => {
      this.#seat(number).hands[id - 1]?.settle(
        points > 21 ? "Bust" : OUTCOMES[kind],
        kind,
        Number(points),
      );
    });
    dealer.on("seat_result", (number, net) => (this.#seat(number).note = signedChips(net)));
    dealer.on("answered", (word) => {
      if (/^(\d+|pass)$/.test(word) && this.#others.size)
        $("status").textContent = "Waiting for the other bets.";
    });
    dealer.on("card_dealer_up", () => ($("status").textContent = ""));
  }
}

function say(text) {
  $("status").textContent = text;
  narrate(text);
}

function narrate(text) {
  const log = $("narration");
  log.append(h("p", {}, text));
  if (log.children.length > MOST_NARRATED) log.firstChild.remove();
}
