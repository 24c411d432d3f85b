// The dealer's refusals, in words for a person.

import { withLocalTimes } from "./times.js";
import { capital, chips } from "./words.js";

// The dealer's own words for these tell a program what to send.
const REFUSALS = {
  login_needed: "That table is for accounts. Log in first, in the room.",
  no_such_table: "There is no such table. The room lists them all.",
  not_shared: "That table is private, so it cannot be watched.",
  not_practice: "Only the practice table's rules can be changed.",
  no_seat: "You are watching. Take a seat to play.",
  not_your_turn: "It is not your turn.",
  idle: "You were away for a while, so the dealer closed the connection.",
  too_many_refusals:
    "Too many requests in a row were refused, so the dealer closed the connection.",
};

// Elsewhere he only begins or ends with what to send, or with a wait that is soon out of date.
const NOT_FOR_A_PAGE = /^write [^:]*: |; send .*|, which is in .*/g;

const LIMIT = /(?<=bet is )\d+/;

export function refusalInWords(code, cause) {
  const words = cause.replace(NOT_FOR_A_PAGE, "").replace(LIMIT, chips);
  return REFUSALS[code] ?? `${capital(withLocalTimes(words))}.`;
}
