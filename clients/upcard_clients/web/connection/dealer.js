// The line to the dealer. It turns his lines into events, and says when it is lost.

import { watchForSilence } from "./heartbeat.js";
import { Pacer } from "./pacer.js";
import { whyNotPlain } from "./plain-text.js";

const LONGEST_RETRY_MS = 8000;
const WORTH_RETRYING = ["shutting_down", "server_full", "too_many_connections"];
const NO_ADVICE = ["advice_off", "no_exact_value", "analyser_busy", "too_many_queries"];
// He repeats the prompt after these. If she has answered meanwhile, it must not be put to her again.
const QUIET_REPLIES = ["ev", "shoe", "hands", "bankroll", "fair_entropy", "no_advice"];
const ENDS_PROMPT = /^(card_(player|dealer)|answered|timed_out|joined|watching|round_result|bye)/;

/**
 * `on` takes the first word of a line, and its listener the other words. Besides those there are
 * `connecting`, `open`, `lost`, `ended`, `received`, `line`, `sent`, `prompt` (not for repeats),
 * `answer`, `no_advice`, `in_use` (with the account's name) and `missed_bet`.
 */
export class Dealer {
  #listeners = new Map();
  #pacer = new Pacer((line) => this.#hear(line));
  #socket = null;
  #retry;
  #retryMs = 500;
  #repeating = false;
  #error = null; // the last line, if it was an error
  #lastWords = null;
  #lastAsked = ""; // the last command that the analyser could turn away
  #holding = false; // While she is taken back to her place, her requests and her bet must wait.
  #heldRequests = [];
  #heldBet = false;
  prompt = null; // that is waiting for her
  missedBetsSitOut = false; // Elsewhere he also calls one a pass, but she has sat nothing out.

  constructor() {
    watchForSilence(this);
  }

  on(words, listener) {
    for (const word of words.split(" "))
      this.#listeners.set(word, [...(this.#listeners.get(word) ?? []), listener]);
  }

  emit(word, ...rest) {
    for (const listener of this.#listeners.get(word) ?? []) listener(...rest);
  }

  connect() {
    clearTimeout(this.#retry);
    this.#socket?.close();
    const socket = (this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}/ws`));
    this.#pacer.clear();
    this.#lastWords = null;
    this.#setPrompt(null);
    this.hold();
    this.emit("connecting");
    const ifCurrent = (listener) => (event) => socket === this.#socket && listener(event);
    socket.onopen = ifCurrent(() => this.emit("open"));
    socket.onclose = ifCurrent(() => this.abandon());
    socket.onmessage = ifCurrent(({ data }) => {
      this.emit("received");
      this.#pacer.add(data.trimEnd().split("\n"));
    });
  }

  /** Gives the connection up, and tries again unless the dealer has ended the session. */
  abandon() {
    this.#socket.close();
    this.#socket = null;
    this.#pacer.flush();
    this.#setPrompt(null);
    const [code, cause] = this.#lastWords ?? [];
    if (this.#lastWords && !WORTH_RETRYING.includes(code)) {
      this.#heldRequests = [];
      this.emit("ended", code, cause);
      return;
    }
    this.emit("lost", cause, code);
    this.#retry = setTimeout(() => this.connect(), this.#retryMs);
    this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
  }

  get connected() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  get closed() {
    return !this.#socket;
  }

  get watching() {
    return this.#pacer.watching;
  }

  get skipping() {
    return this.#pacer.skipping;
  }

  get heardAt() {
    return this.#pacer.heardAt;
  }

  hold() {
    this.#holding = true;
    this.#heldBet = false;
  }

  release() {
    this.#holding = false;
    if (this.#heldBet) this.#setPrompt("bet");
    for (const request of this.#heldRequests.splice(0)) request();
  }

  /** Runs `request` once she is in her place. If the session has ended, it starts another. */
  whenReady(request) {
    if (this.connected && !this.#holding) {
      request();
      return;
    }
    this.#heldRequests.push(request);
    if (this.closed) this.connect();
  }

  /** `own` marks a line of the page's, and not the player's. No login sent here takes a seat. */
  send(line, own = false) {
    const unreadable = whyNotPlain(line);
    if (unreadable) this.emit("error", "not_text", unreadable);
    else if (own) this.#write(line, true);
    else this.whenReady(() => this.#write(line.replace(/^login\s/i, "try_login "), false));
  }

  /** Logs in, whoever has the account. */
  takeOver(nameAndSecret) {
    this.#write(`login ${nameAndSecret}`, false);
  }

  /** One answer for each prompt, however often she clicks. */
  answer(word) {
    const prompt = this.prompt;
    if (!prompt) return;
    this.#setPrompt(null);
    this.#write(word, false);
    this.emit("answer", word, prompt);
  }

  #write(line, own) {
    if (!this.connected) return;
    this.#socket.send(line);
    if (!own || line === "ev") this.#lastAsked = line;
    this.emit("sent", line, own);
  }

  #setPrompt(prompt, ...totals) {
    this.#heldBet = this.#holding && prompt === "bet";
    if (this.#heldBet || (!prompt && !this.prompt)) return;
    this.prompt = prompt;
    this.emit("prompt", prompt, ...totals);
  }

  get #whyHeEnds() {
    const quit = /(^|\s)q(uit)?(\s|$)/i.test(this.#lastAsked);
    return quit ? "you have left the table" : "the table has dealt its last round";
  }

  #hear(line) {
    let [word, ...rest] = line.split(" ");
    if (word === "error") {
      rest = [rest[0], rest.slice(1).join(" ")];
      // A pass can need the analyser too, and is then refused in the same words.
      if (NO_ADVICE.includes(rest[0]) && this.#lastAsked !== "pass") word = "no_advice";
      if (rest[0] === "account_in_use") [word, rest] = ["in_use", rest[1].split(" ", 1)];
    }
    const leadsToPrompt = word === "deadline" || word === "options";
    const quiet =
      QUIET_REPLIES.includes(word) || (this.#repeating && (leadsToPrompt || word.endsWith("?")));
    this.emit("line", line, quiet);
    this.#repeating = quiet && !word.endsWith("?");
    if (word.endsWith("?")) {
      if (!quiet) this.#setPrompt(word.slice(0, -1), ...rest.map(Number));
      return;
    }
    if (ENDS_PROMPT.test(word)) this.#setPrompt(null);
    if (word === "joined" || word === "watching") this.#pacer.watching = word === "watching";
    if (word === "new_hand") this.#retryMs = 500;
    if (line === "timed_out pass" && !this.missedBetsSitOut) word = "missed_bet";
    if (word === "bye") this.#lastWords = this.#error ?? ["", this.#whyHeEnds];
    this.#error = word === "error" ? rest : null;
    if (!(quiet && leadsToPrompt)) this.emit(word, ...rest);
  }
}
