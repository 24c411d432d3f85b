// Her practice table's settings and bankroll. The server forgets them with the connection.

import { settingsOfGame } from "../rules/game-settings.js";
import { keep, recall } from "../shared/kept.js";

const REFUSES_SET = ["bad_setting", "not_practice", "line_too_long", "not_text", "too_many_moves"];
const NAMED_BANKROLL = /(?:^|\s)(?:initial[-_])?bankroll(?:\s*=\s*|\s+)(\S+)/i;
const NAMED_GAME = /(?:^|\s)game(?:\s*=\s*|\s+)(\S+)/gi;
const NAMED_CARDS = /(?:^|\s)(?:arranged[-_])?cards(?:\s*=|\s)(.*?)(?=\s[\w-]+\s*=|$)/gi;
const CARD = /\b[\dTJQKAX]{1,2}[CDHS]?\b/gi;

/** The last value that a text gives a setting. The words in a side bet's quotes are no settings. */
const lastValue = (text, pattern) =>
  [...text.replace(/"[^"]*"/g, "").matchAll(pattern)].at(-1)?.[1];

export class Practice {
  #dealer;
  // Each is the `text` of a `set` that he took, with any `rules` that were spelt out before it.
  #settings = recall("practice settings", []);
  #bankroll = recall("practice bankroll"); // It is null until she has played a round.
  #hostsBankroll = null;
  #asked = []; // He has yet to take these.

  constructor(dealer) {
    this.#dealer = dealer;
    dealer.on("open", () => {
      this.#asked = [];
      this.#hostsBankroll = null;
      this.#tellOfCards();
    });
    dealer.on("new_hand", (_, bankroll) => (this.#hostsBankroll ??= bankroll));
    dealer.on("hands", () => (this.#hostsBankroll ??= "0"));
    dealer.on("error", (code) => REFUSES_SET.includes(code) && this.#asked.pop());
    let mayStand = true;
    dealer.on("options", (...moves) => (mayStand = moves.includes("stand")));
    // The dealer restarts a table only between rounds, so a hand is stood to get there.
    dealer.on("prompt", (prompt) => {
      if (!prompt || prompt === "bet" || !this.#asked.some(({ restarts }) => restarts)) return;
      dealer.emit("notice", "Your hand was stood, and practice has started again.");
      const move = mayStand ? "stand" : "hit";
      dealer.send(prompt === "play" ? move : "no", true);
    });
  }

  set bankroll(bankroll) {
    this.#bankroll = bankroll;
    keep("practice bankroll", bankroll);
  }

  get changed() {
    return this.#settings.length > 0 || this.#bankroll !== null;
  }

  /** This command makes a new practice table into hers. */
  get restoring() {
    const said = this.#settings.flatMap(({ rules, text }) => [rules, text]);
    return setCommand(...said, this.#carried, "verbose=on");
  }

  get #carried() {
    return this.#bankroll === null ? "" : `bankroll=${this.#bankroll}`;
  }

  /** Changes some settings, and plays on with the same bankroll unless they name one. */
  change(text) {
    this.#ask(this.#carried, { ...this.#withItsGame(text), carried: this.#carried });
  }

  /** Starts again from the opening bankroll. `whole` text replaces the last such text. */
  restart(text, whole) {
    const named = this.#settings.map((each) => NAMED_BANKROLL.exec(each.text)?.[1]);
    const opening = named.findLast(Boolean) ?? this.#hostsBankroll;
    // The text that it replaces may have arranged cards, which must not outlast it.
    const settings = whole ? { text: `cards=none ${text}`, whole } : this.#withItsGame(text);
    this.#ask(`bankroll=${opening}`, { ...settings, restarts: true });
  }

  #ask(bankroll, asked) {
    this.#asked.push(asked);
    this.#dealer.send(setCommand(bankroll, asked.rules, asked.text));
  }

  /** Once a whole text has set every rule, a game that is only named would change none of them. */
  #withItsGame(text) {
    const isAllSet = [...this.#settings, ...this.#asked].some(({ whole }) => whole);
    const game = isAllSet && settingsOfGame(lastValue(text, NAMED_GAME));
    return game ? { rules: game.rules, text: `${game.sideBets} ${text}`.trim() } : { text };
  }

  /** The event `arranged` gives the cards that she has arranged, or null if she has left that to the host. */
  #tellOfCards() {
    const lists = this.#settings.map(({ text }) => lastValue(text, NAMED_CARDS));
    const list = lists.findLast((each) => each !== undefined);
    this.#dealer.emit("arranged", list === undefined ? null : (list.match(CARD) ?? []).join(" "));
  }

  /** The dealer has restarted the table as she asked. It says whether her bankroll starts again. */
  accept() {
    const asked = this.#asked.splice(0);
    for (const { text, whole, rules } of asked) {
      const others = this.#settings
        .filter((old) => old.text !== text && !(whole && old.whole))
        .map((old) => (whole || rules ? { ...old, rules: null } : old));
      this.#settings = [...others, { text, whole, rules }];
    }
    keep("practice settings", this.#settings);
    this.#tellOfCards();
    const startsAgain = asked.some(({ text, restarts }) => restarts || NAMED_BANKROLL.test(text));
    if (startsAgain) this.bankroll = null;
    // A change that was asked for during a hand carried the bankroll from before that hand.
    else if (asked.length && asked.at(-1).carried !== this.#carried)
      this.#dealer.send(setCommand(this.#carried), true);
    return startsAgain;
  }

  forget() {
    this.#settings = [];
    keep("practice settings", []);
    this.#tellOfCards();
    this.bankroll = null;
  }
}

const setCommand = (...parts) => ["set", ...parts].filter(Boolean).join(" ");
