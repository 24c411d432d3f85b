// Takes her from the room to the table that she has chosen, or says why she cannot go.

import { FIELD_AT_FAULT } from "./account.js";
import { $ } from "../shared/dom.js";
import { refusalInWords } from "../shared/refusals.js";

/** Gives what a card's buttons call. */
export function wireMoves(page, { dealer, visit, go }, complain) {
  let moving = false;
  let staked = false;
  dealer.on("card_player", () => (staked = true));
  dealer.on("answer answered timed_out", (word) => (staked ||= /^\d+$/.test(word)));
  dealer.on("new_hand joined watching lost ended", () => (staked = false));
  dealer.on("prompt", (prompt) => prompt === "bet" && (staked = false));
  dealer.on("open", () => (moving = false));
  dealer.on("account", () => complain(""));
  dealer.on("sent", (line, own) => {
    if (own) return;
    complain("");
    // A login that she has agreed to may bring a seat with it.
    moving = /^(join|watch|login) /.test(line);
    if (!moving || !staked || page.hidden) return;
    go("/");
    dealer.emit("notice", "You will move once this round is over.");
  });
  dealer.on("joined watching", () => {
    if (moving && !page.hidden) go("/");
    moving = false;
  });
  dealer.on("error", (code, cause) => {
    moving = false;
    if (page.hidden || code in FIELD_AT_FAULT) return;
    complain(refusalInWords(code, cause));
    $("room-problem").scrollIntoView({ block: "nearest" });
  });
  return (verb, name) => (verb === "join" ? visit.join(name) : dealer.send(`${verb} ${name}`));
}
