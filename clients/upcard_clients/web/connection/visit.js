// Who she is and where she sits, kept through lost connections and reloads.

import { $ } from "../shared/dom.js";
import { explainInterruptions } from "./interruptions.js";
import { Login } from "./login.js";
import { Practice } from "./practice.js";
import { refusalInWords } from "../shared/refusals.js";
import { Terms } from "./terms.js";
import { capital, plural } from "../shared/words.js";

const PRACTICE = "join practice";
const MAY_SIT_AGAIN = ["", "seat_lost", "idle"]; // The first is a farewell with no error.

export class Visit {
  #dealer;
  #resuming = false;
  #returning = false; // from a lost connection, to the table that she wants
  #practice;
  #terms;
  login;
  #restartOnArrival = null;
  #resetting = false; // She has asked, at the practice table, for the host's own again.
  #lastPlace = sessionStorage.getItem("place") ?? PRACTICE;
  #wanted = this.#lastPlace;
  #addressed = null; // The page's address named this table, and she has yet to be taken there.
  #place = PRACTICE; // as the command that leads there
  #told = false; // of her seat, which a server with `verbose` off does not do

  constructor(dealer) {
    this.#dealer = dealer;
    this.#practice = new Practice(dealer);
    this.#terms = new Terms(dealer);
    this.login = new Login(dealer, () => this.atPractice && dealer.prompt === "bet");
    explainInterruptions(dealer, this);
    const table = new URLSearchParams(location.search).get("table");
    if (location.pathname === "/" && table?.trim()) {
      // Encoded, it is one word that the dealer can read, and refuse.
      this.#addressed = encodeURIComponent(table.trim().toLowerCase());
      this.#wanted = `join ${this.#addressed}`;
    }
    if (table !== null && location.pathname === "/") history.replaceState(null, "", "/");

    dealer.on("error", () => this.#returning && this.#failToReturn());
    dealer.on("open", () => this.#resume());
    dealer.on("hands", () => this.#resuming && this.#goBack());
    dealer.on("joined", (name) => this.#arrive(`join ${name}`));
    dealer.on("watching", (name) => this.#arrive(`watch ${name}`));
    dealer.on("round_result", (_, bankroll) => {
      if (this.atPractice) this.#practice.bankroll = bankroll;
    });
    dealer.on("sent", (line) => {
      if (this.atPractice && /(^|\s)join\s+practice(\s|$)/i.test(line)) this.#resetting = true;
    });
    dealer.on("lost", (cause) =>
      banner(`${capital(cause ?? "the connection was lost")}. Reconnecting…`),
    );
    dealer.on("ended", (code, cause) => this.#end(code, cause));
    dealer.on("silent", () => banner("The dealer is not answering. Still waiting…", "Reconnect"));
    dealer.on("heard", () => ($("link").hidden = true));
    for (const id of ["link-again", "link-standings"])
      $(id).addEventListener("click", () => dealer.connect());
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

  get practice() {
    return this.#practice;
  }

  get isGuest() {
    return this.login.isGuest;
  }

  isSeatedAt(table) {
    return this.#place === `join ${table}`;
  }

  /** If her account is in use elsewhere, she is asked first. */
  join(table) {
    const command = `join ${table}`;
    this.#dealer.whenReady(() => {
      if (command === PRACTICE || !this.login.elsewhere) this.#dealer.send(command);
      else this.login.askToTakeOver(() => this.isSeatedAt(table) || this.#dealer.send(command));
    });
  }

  /** `whole` says that the settings are all of the rules form's. */
  restartPractice(settings, whole = false) {
    const restart = () => this.#practice.restart(settings, whole);
    this.#dealer.whenReady(() => {
      if (this.atPractice) return restart();
      this.#restartOnArrival = restart;
      this.leave();
    });
  }

  changePractice(settings) {
    this.#dealer.whenReady(() => this.#practice.change(settings));
  }

  leave() {
    this.#dealer.send(PRACTICE);
  }

  logOut() {
    this.login.forget();
    this.#wanted = PRACTICE;
    this.#dealer.connect();
  }

  /** Only she sits down again: a reload does not do it for her. */
  #end(code, cause) {
    const { finished, table } = this.#terms;
    sessionStorage.setItem("place", PRACTICE);
    if (finished || !MAY_SIT_AGAIN.includes(code)) this.#wanted = PRACTICE;
    if (code === "taken_over") {
      this.#dealer.connect();
      return;
    }
    const text = finished
      ? `You have finished all ${plural(table.rounds_each, "round")} at ${table.name}.`
      : refusalInWords(code, cause);
    const action = this.#wanted === this.#place ? "Sit down again" : "Go to practice";
    banner(text, action, (finished || code === "table_closed") && table?.ranked && table.name);
  }

  #resume() {
    $("link").hidden = true;
    this.#resuming = true;
    this.#returning = false;
    this.#resetting = false;
    this.#told = false;
    this.#place = PRACTICE;
    this.login.resume();
    // Its reply comes after the login's, which may already have given her back her seat.
    this.#dealer.send("hands", true);
  }

  #goBack() {
    this.#resuming = false;
    const hasSeatBack = !this.atPractice;
    const addressed = this.#addressed;
    this.#addressed = null;
    if (this.login.elsewhere && this.#wanted.startsWith("join ")) {
      this.#wanted = PRACTICE;
      if (addressed && `join ${addressed}` !== PRACTICE) this.join(addressed);
    }
    this.#dealer.emit("resumed", hasSeatBack);
    if (hasSeatBack) this.#finishReturning();
    else if (this.#wanted === PRACTICE) this.#restorePractice();
    else this.#returnBy(this.#wanted);
  }

  #returnBy(command) {
    this.#returning = true;
    this.#dealer.send(command, true);
  }

  #restorePractice() {
    this.#wanted = PRACTICE;
    if (this.#practice.changed || !this.#told) {
      this.#dealer.hold();
      this.#returnBy(this.#practice.restoring);
    } else this.#finishReturning();
  }

  #failToReturn() {
    this.#returning = false;
    if (this.#wanted !== PRACTICE) {
      this.#restorePractice();
      return;
    }
    this.#practice.forget();
    this.#dealer.emit("notice", "Your practice table could not be restored, so this one is new.");
    this.#dealer.emit("sitting");
    this.#finishReturning();
  }

  /** Her sitting goes on if she is back at the same table with the same chips. */
  #finishReturning() {
    this.#returning = false;
    const samePlace = this.#place === this.#lastPlace;
    if (!samePlace || (this.isGuest && !this.atPractice)) this.#dealer.emit("sitting");
    this.#remember();
    this.#dealer.release();
  }

  #arrive(place) {
    const wasAtPractice = this.atPractice;
    this.#told = true;
    this.#place = place;
    if (this.#resuming) return;
    this.#dealer.emit("moved");
    if (this.#returning) this.#finishReturning();
    else if (!this.atPractice) {
      this.#dealer.emit("sitting");
      this.#remember();
    } else if (wasAtPractice) {
      if (this.#resetting) this.#practice.forget();
      if (this.#practice.accept() || this.#resetting) this.#dealer.emit("sitting");
    } else {
      this.#restorePractice();
      if (this.#restartOnArrival) this.#dealer.whenReady(this.#restartOnArrival);
    }
    this.#resetting = false;
    if (!wasAtPractice) this.#restartOnArrival = null;
  }

  #remember() {
    this.#wanted = this.#lastPlace = this.#place;
    sessionStorage.setItem("place", this.#place);
  }
}

/** `board` names a table whose standings are offered too. */
function banner(text, action, board) {
  $("link").hidden = false;
  $("link-text").textContent = text;
  $("link-again").hidden = !action;
  $("link-again").textContent = action;
  $("link-standings").hidden = !board;
  $("link-standings").href = `/room?board=${board}`;
}
