// The exact edges of a design, and what they have gained on those that she measures from.

import { post, Problem } from "../shared/api.js";
import { h, panel, sheet } from "../shared/dom.js";
import { capital, listInWords, nameInWords, percent } from "../shared/words.js";

const PLACES = 4;
const ODDS_PLACES = 6;
const ROUNDING = 1e-12;
const MOST_KEPT = 50;
const kept = new Map();

/** What she measures from is asked for again with every change, and Switch takes seconds. */
async function ask(path, fields, signal) {
  const key = JSON.stringify([path, fields]);
  const answer = kept.get(key) ?? (await post(path, fields, signal));
  kept.delete(key);
  kept.set(key, answer);
  if (kept.size > MOST_KEPT) kept.delete(kept.keys().next().value);
  return answer;
}

/** The answer for the design itself, and for each side bet that a game has with it. */
export async function valuesOf({ kind, rules, side_bets }, signal) {
  const valueOf = ({ bet }) => ask("/side-ev", { rules, bet }, signal);
  if (kind === "side_bet") return { main: await valueOf(side_bets[0]), bets: [] };
  const bets = [];
  for (const bet of side_bets) bets.push({ ...bet, value: await valueOf(bet).catch(asRefusal) });
  return { main: await ask("/round-ev", { rules }, signal), bets };
}

/** A game has its edge even if one of its bets is too hard to value. */
function asRefusal(error) {
  if (!(error instanceof Problem) || error.retrySeconds) throw error;
  return { refusal: capital(error.message.replace(/^bet: /, "")), lines: {} };
}

const exact = (value) => h("data", { value }, percent(Math.abs(value), PLACES));

export const edgeOf = ({ ev }) => [ev > 0 ? "Player's edge " : "House edge ", exact(ev)];

export function worthOf(now, before, subject = "Your changes are") {
  const gain = now.ev - before.ev;
  if (Math.abs(gain) < ROUNDING) return "The edge is unchanged";
  return [`${subject} worth `, exact(gain), ` to the ${gain > 0 ? "player" : "house"}`];
}

/** All but the edge. `before` is null if there is nothing to measure from. */
export function detailsOf({ main, bets }, before) {
  if (main.lines) return linesOf(main);
  const row = ({ name, title, value }) => {
    if (value.refusal) return [title, value.refusal, ""];
    const old = before?.bets.find((each) => each.name === name)?.value;
    return [title, edgeOf(value), old && !old.refusal ? worthOf(value, old) : ""];
  };
  const headings = ["Side bet", "Edge", "Change"];
  return [
    main.insurance > ROUNDING &&
      warning("Insurance favours the player from a full shoe. The edge above leaves it out."),
    bets.length > 0 && panel("Its side bets", sheet("Edges", headings, bets.map(row), "wrapping")),
    bets.map(({ value }) => neverPaid(value)),
  ];
}

function linesOf(bet) {
  const row = (name, pays, odds) => [
    name,
    pays,
    percent(odds, ODDS_PLACES),
    percent(pays * odds, PLACES),
  ];
  const rows = Object.entries(bet.lines).map(([name, { pays, odds }]) =>
    row(capital(nameInWords(name)), pays, odds),
  );
  const headings = ["Line", "Pays", "Odds", "Adds to her mean"];
  const often = `It wins ${percent(bet.hit_frequency)} of the time.`;
  return [
    neverPaid(bet),
    panel(
      "Its lines",
      sheet("Odds", headings, [...rows, row("No line", -1, bet.loses)], "wrapping"),
      h("p", { class: "faint" }, `${often} Each unit more on a line gives back that line's odds.`),
    ),
  ];
}

function neverPaid({ lines }) {
  const never = Object.keys(lines).filter((name) => !lines[name].odds);
  return never.length > 0 && warning(`No cards of this shoe are paid on ${listInWords(never)}.`);
}

const warning = (words) => h("p", { class: "problem" }, words);
