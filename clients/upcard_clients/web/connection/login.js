// Her account in this tab. It is never taken from her bot or her other tab unless she says so.

import { get, Problem } from "../shared/api.js";
import { $ } from "../shared/dom.js";
import { keep, recall } from "../shared/kept.js";

const CHECK_EVERY_MS = 5000;

/** It is stored only between two loads, since a duplicated tab gets a copy of what is stored. */
function clientWord() {
  const word = recall("client") ?? `tab-${Math.random().toString(16).slice(2)}`;
  const withdraw = () => keep("client", null);
  addEventListener("pagehide", () => keep("client", word));
  addEventListener("pageshow", withdraw);
  withdraw();
  return word;
}

/** It emits `account` when `name` or `elsewhere` changes, and `player` with her totals. */
export class Login {
  #dealer;
  #client = clientWord();
  #asked = null; // The dealer was last sent this name and secret.
  #afterTakingOver = null;
  name = null;
  elsewhere = false; // Another client has her account, so she is a guest here.

  /** When her account comes free, she is logged in if `isIdle` says that it disturbs nothing. */
  constructor(dealer, isIdle) {
    this.#dealer = dealer;
    let byHand = false;
    dealer.on("sent", (line, own) => {
      const asked = /^(?:try_)?login\s+(\S+\s+\S+)/i.exec(line)?.[1];
      if (asked) [this.#asked, byHand] = [asked, !own];
    });
    dealer.on("token", (name, secret) => (this.#asked = `${name} ${secret}`));
    dealer.on("logged_in", (name) => {
      this.#accept(name, false);
      // Any seat that comes with the account is in the lines that follow.
      if (this.#afterTakingOver) queueMicrotask(this.#afterTakingOver);
      this.#afterTakingOver = null;
    });
    // Her first login may be only to look.
    dealer.on("in_use", (name) =>
      byHand && this.name ? this.#ask(name) : this.#accept(name, true),
    );
    dealer.on("error", (code) => {
      if (code === "bad_login" && this.#asked === localStorage.getItem("login")) this.forget();
    });
    $("play-here").addEventListener("click", () => this.askToTakeOver());
    $("leave-it").addEventListener("click", () => $("taking-over").close());
    setInterval(async () => {
      if (!this.elsewhere || document.hidden || !dealer.connected) return;
      const player = await this.lookUp();
      if (player?.in_use === false && this.elsewhere && isIdle()) this.#tryStored();
    }, CHECK_EVERY_MS);
  }

  get isGuest() {
    return !this.name || this.elsewhere;
  }

  /** On a new connection. */
  resume() {
    this.#afterTakingOver = null;
    this.#show(null, false);
    this.#dealer.send(`client ${this.#client}`, true);
    this.#tryStored();
  }

  forget() {
    localStorage.removeItem("login");
    if (this.elsewhere) this.#show(null, false);
  }

  /** `then` runs once she has agreed, and has the account. */
  askToTakeOver(then) {
    this.#ask(this.name, localStorage.getItem("login"), then);
  }

  /** Gives her totals, unless the server is out of reach, which the banner tells her. */
  async lookUp() {
    const name = this.name;
    try {
      const player = name && (await get(`/players/${encodeURIComponent(name)}`));
      if (!player || name !== this.name) return null;
      this.#dealer.emit("player", player);
      return player;
    } catch (error) {
      if (!(error instanceof Problem)) throw error;
      return null;
    }
  }

  #tryStored() {
    const stored = localStorage.getItem("login");
    if (stored) this.#dealer.send(`try_login ${stored}`, true);
    else this.forget(); // She may have logged out in another tab.
  }

  #accept(name, elsewhere) {
    if (this.#asked) localStorage.setItem("login", this.#asked);
    this.#show(name, elsewhere);
  }

  #ask(name, nameAndSecret = this.#asked, then = null) {
    if (!nameAndSecret) return this.forget();
    $("taking-over-name").textContent = name;
    $("take-over").onclick = () => {
      $("taking-over").close();
      this.#dealer.whenReady(() => {
        this.#afterTakingOver = then;
        this.#dealer.takeOver(nameAndSecret);
        if (this.#dealer.prompt !== "bet")
          this.#dealer.emit("notice", "You will take over once this round is over.");
      });
    };
    $("taking-over").showModal();
  }

  #show(name, elsewhere) {
    Object.assign(this, { name, elsewhere });
    $("who").textContent = elsewhere ? `${name}, looking` : (name ?? "Guest");
    $("elsewhere").hidden = !elsewhere;
    $("elsewhere-name").textContent = name;
    this.#dealer.emit("account");
  }
}
