// The line to the dealer. It passes his lines on at the pace of a deal, and says when it is lost.

const CARD_MS = 240;
const BETWEEN_ROUNDS_MS = 1100;
const MOST_BEHIND = 60; // lines, past which it catches up at once
const LONGEST_RETRY_MS = 8000;
const WORTH_RETRYING = ["shutting_down", "server_full", "too_many_connections"];
const NO_ADVICE = ["advice_off", "no_exact_value", "analyser_busy", "too_many_queries"];
// He repeats the prompt after these. If she has answered meanwhile, it must not be put to her again.
const QUIET_REPLIES = ["ev", "shoe", "hands", "bankroll", "fair_entropy", "no_advice"];
// The last line about a card: the total that it makes, unless it is dealt face down.
const CARD_DEALT = /^((player_hand|seat_hand|dealer_total) |card_dealer$)/;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/**
 * `on` takes the first word of a line, and its listener the other words. Besides those there are
 * `open`, `lost`, `ended`, `line`, `sent`, `prompt` (not for repeats), `answer` and `no_advice`.
 */
export class Dealer {
  #listeners = new Map();
  #queue = [];
  #socket;
  #pause;
  #retry;
  #retryMs = 500;
  #repeating = false;
  #error = null; // the last line, if it was an error
  #lastWords = null;
  #lastAsked = ""; // the last command that the analyser could turn away
  prompt = null; // that is waiting for her
  watching = false;
  heardAt = 0; // when the line now being passed on came in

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
    this.#queue = [];
    this.#lastWords = null;
    const ifCurrent = (listener) => (event) => socket === this.#socket && listener(event);
    socket.onopen = ifCurrent(() => this.emit("open"));
    socket.onclose = ifCurrent(() => this.#closed());
    socket.onmessage = ifCurrent(({ data }) => {
      for (const line of data.trimEnd().split("\n")) this.#queue.push([line, performance.now()]);
      if (!this.#pause) this.#passOn();
    });
  }

  get connected() {
    return this.#socket?.readyState === WebSocket.OPEN;
  }

  /** `own` marks a question of the page's, and not the player's. */
  send(line, own = false) {
    if (!this.connected) return;
    this.#socket.send(line);
    if (!own || line === "ev") this.#lastAsked = line;
    this.emit("sent", line, own);
  }

  /** One answer for each prompt, however often she clicks. */
  answer(word) {
    const prompt = this.prompt;
    if (!prompt) return;
    this.#setPrompt(null);
    this.send(word);
    this.emit("answer", word, prompt);
  }

  #setPrompt(prompt, ...totals) {
    if (!prompt && !this.prompt) return;
    this.prompt = prompt;
    this.emit("prompt", prompt, ...totals);
  }

  #passOn(hurry = false) {
    clearTimeout(this.#pause);
    this.#pause = null;
    while (this.#queue.length) {
      const [line, heardAt] = this.#queue.shift();
      this.heardAt = heardAt;
      this.#hear(line);
      const card = CARD_DEALT.test(line) && !stillness.matches;
      // Without a bet to wait over, as for an onlooker or with flat bets, a round would be swept at once.
      const unasked = this.watching || this.#queue.some(([next]) => next.startsWith("card_player"));
      const ms = unasked && line.startsWith("new_hand") ? BETWEEN_ROUNDS_MS : card && CARD_MS;
      if (ms && !hurry && !document.hidden && this.#queue.length < MOST_BEHIND) {
        this.#pause = setTimeout(() => this.#passOn(), ms);
        return;
      }
    }
  }

  #hear(line) {
    let [word, ...rest] = line.split(" ");
    if (word === "error") {
      rest = [rest[0], rest.slice(1).join(" ")];
      // A pass can need the analyser too, and is then refused in the same words.
      if (NO_ADVICE.includes(rest[0]) && this.#lastAsked !== "pass") word = "no_advice";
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
    if (/^(card_(player|dealer)|answered|timed_out|joined|watching|round_result|bye)/.test(word))
      this.#setPrompt(null);
    if (word === "joined" || word === "watching") this.watching = word === "watching";
    if (word === "new_hand") this.#retryMs = 500;
    if (word === "bye") this.#lastWords = this.#error ?? ["", "you have left the table"];
    this.#error = word === "error" ? rest : null;
    if (!(quiet && leadsToPrompt)) this.emit(word, ...rest);
  }

  #closed() {
    this.#passOn(true);
    this.#setPrompt(null);
    const [code, cause] = this.#lastWords ?? [];
    if (this.#lastWords && !WORTH_RETRYING.includes(code)) {
      this.emit("ended", code, cause);
      return;
    }
    this.emit("lost", cause);
    this.#retry = setTimeout(() => this.connect(), this.#retryMs);
    this.#retryMs = Math.min(2 * this.#retryMs, LONGEST_RETRY_MS);
  }
}
