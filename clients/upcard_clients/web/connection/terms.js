// Her table's terms, which only the list of tables states: passing, her rounds, and the close.

import { get, latest } from "../shared/api.js";
import { $, put } from "../shared/dom.js";
import { countdown, hasPassed, setServerTime } from "../shared/times.js";
import { chips, plural } from "../shared/words.js";

/** It emits `terms` with her table, as `/tables` lists it. */
export class Terms {
  table = null;
  #played = null; // At a private table, the dealer numbers her rounds through all her visits.

  constructor(dealer) {
    const look = latest(
      async (signal, name) => {
        const { tables, now } = await get("/tables", signal);
        setServerTime(now);
        this.table = tables.find((table) => table.name === name);
        dealer.missedBetsSitOut = this.table.passing && this.table.seats > 1;
        dealer.emit("terms", this.table);
        this.#show();
      },
      () => {},
    );
    dealer.on("joined watching", (name) => {
      this.table = this.#played = null;
      dealer.missedBetsSitOut = false;
      this.#show();
      look(name);
    });
    dealer.on("new_hand", (number) => this.#count(number - 1));
    dealer.on("round_result", () => this.#count(this.#played + 1));
    dealer.on("ended", () => this.#show());
    dealer.on("missed_bet", () => dealer.emit("notice", "Time ran out before you bet."));
  }

  get finished() {
    return this.#left === 0;
  }

  get #left() {
    const most = this.table?.rounds_each;
    return most && this.#played !== null ? most - this.#played : null;
  }

  #count(played) {
    this.#played = played;
    if (this.table?.rounds_each) this.#show();
  }

  #show() {
    const { rounds_each: most, closes } = this.table ?? {};
    const parts = [
      this.#left !== null && roundsLeft(this.#played, most),
      closes &&
        !this.finished &&
        (hasPassed(closes) ? "Closed" : ["Closes in ", countdown(closes)]),
    ].filter(Boolean);
    put(
      $("table-terms"),
      parts.map((part, at) => [at > 0 && " · ", part]),
    );
    $("table-terms").hidden = !parts.length;
  }
}

export const roundsLeft = (played, most) =>
  played < most
    ? `${chips(most - played)} of ${plural(most, "round")} left`
    : `All ${plural(most, "round")} played`;
