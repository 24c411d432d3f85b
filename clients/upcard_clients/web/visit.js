// Who she is and where she sits, kept through lost connections and reloads.

import { $ } from "./dom.js";
import { capital } from "./words.js";

const PRACTICE = "join practice";

export class Visit {
  #dealer;
  #resuming = false;
  #trying = null; // the login that the dealer has yet to accept
  #returning = false; // from a lost connection, to the table that she wants
  #setting = ""; // from the rules panel, until the dealer takes it
  #practice = ""; // and once he has
  #bankroll = 0; // at practice
  #wanted = sessionStorage.getItem("place") ?? PRACTICE;
  #place = PRACTICE; // as the command that leads there
  #told = false; // of her seat, which a server with `verbose` off does not do

  constructor(dealer) {
    this.#dealer = dealer;
    const table = new URLSearchParams(location.search).get("table");
    if (location.pathname === "/" && /^[\w-]+$/.test(table ?? ""))
      this.#wanted = `join ${table.toLowerCase()}`;
    if (table !== null && location.pathname === "/") history.replaceState(null, "", "/");

    dealer.on("error", () => ([this.#setting, this.#returning] = ["", false]));
    dealer.on("open", () => this.#resume());
    dealer.on("hands", () => this.#resuming && this.#goBack());
    dealer.on("joined", (name) => this.#arrive(`join ${name}`));
    dealer.on("watching", (name) => this.#arrive(`watch ${name}`));
    dealer.on("round_result", (_, bankroll) => this.atPractice && (this.#bankroll = bankroll));
    dealer.on("token", (name, secret) => (this.#trying = `${name} ${secret}`));
    dealer.on("logged_in", (name) => {
      if (this.#trying) localStorage.setItem("login", this.#trying);
      this.#show(name);
    });
    dealer.on(
      "error",
      (code) => code === "bad_login" && this.#resuming && localStorage.removeItem("login"),
    );
    dealer.on("sent", (line) => {
      this.#trying = /^\s*login\s+(\S+\s+\S+)/i.exec(line)?.[1] ?? this.#trying;
    });
    dealer.on("lost", (cause) =>
      banner(`${capital(cause ?? "the connection was lost")}. Reconnecting…`, false),
    );
    dealer.on("ended", (code, cause) => {
      if (code !== "taken_over" && code !== "seat_lost") this.#wanted = PRACTICE;
      dealer.emit("sitting");
      banner(`${capital(cause)}.`, true);
    });
    $("link-again").addEventListener("click", () => dealer.connect());
    // She has a say in every shuffle, whether or not she ever checks one.
    let stirs = false;
    dealer.on("fair_commit", () => (stirs = !dealer.watching));
    dealer.on("joined", () => (stirs = false));
    dealer.on("prompt", (prompt) => {
      if (!prompt || !stirs) return;
      stirs = false;
      dealer.send(`entropy ${crypto.getRandomValues(new BigUint64Array(2)).join("")}`, true);
    });
  }

  get atPractice() {
    return this.#place === PRACTICE;
  }

  restartPractice(settings) {
    this.#setting = settings;
    this.#dealer.send(`${this.atPractice ? "" : `${PRACTICE} `}set ${settings}`);
  }

  logOut() {
    localStorage.removeItem("login");
    this.#wanted = PRACTICE;
    this.#dealer.emit("sitting");
    this.#dealer.connect();
  }

  #resume() {
    $("link").hidden = true;
    this.#show(null);
    this.#resuming = true;
    this.#told = false;
    this.#place = PRACTICE;
    const login = localStorage.getItem("login");
    if (login) this.#dealer.send(`login ${login}`, true);
    // Its reply comes after the login's, which may already have given her back her seat.
    this.#dealer.send("hands", true);
  }

  #goBack() {
    this.#resuming = false;
    const send = (line) => {
      this.#dealer.send(line, true);
      this.#returning = true;
    };
    if (!this.atPractice) this.#remember();
    else if (this.#wanted !== PRACTICE) send(this.#wanted);
    else if (this.#practice || Number(this.#bankroll) || !this.#told) {
      send(`set ${this.#practice} bankroll=${this.#bankroll} verbose=on`);
    }
  }

  /** A new sitting begins, unless she is only getting back to where she was. */
  #arrive(place) {
    this.#told = true;
    this.#place = place;
    if (this.#resuming) return;
    if (!this.#returning) {
      this.#practice = this.atPractice ? this.#setting : "";
      this.#bankroll = 0;
      this.#dealer.emit("sitting");
    }
    this.#returning = false;
    this.#setting = "";
    this.#remember();
  }

  #remember() {
    this.#wanted = this.#place;
    sessionStorage.setItem("place", this.#place);
  }

  #show(name) {
    $("who").textContent = name ?? "Guest";
    $("account-form").hidden = Boolean(name);
    $("account-known").hidden = !name;
    $("account-name").textContent = name;
    $("account-name").href = `/room?player=${encodeURIComponent(name)}`;
  }
}

function banner(text, final) {
  $("link").hidden = false;
  $("link-text").textContent = text;
  $("link-again").hidden = !final;
}
