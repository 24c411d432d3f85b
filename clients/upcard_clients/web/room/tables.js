// A table's card: its game, its terms, and either the way in or why there is none.

import { GAMES, SIDE_BETS } from "../shared/description.js";
import { h } from "../shared/dom.js";
import { roundsLeft } from "../connection/terms.js";
import { rulesInWords } from "../rules/rule-phrases.js";
import { countdown, hasPassed, timeInWords } from "../shared/times.js";
import { capital, chips, listInWords, nameInWords, plural } from "../shared/words.js";

const NO_LIMIT = 1e9;

export const hasClosed = ({ closes }) => Boolean(closes) && hasPassed(closes);

/** What keeps her from a seat there, if anything does. She has `played` so many rounds at it. */
export function barAt(table, played) {
  if (hasClosed(table)) return "Closed";
  if (table.opens && !hasPassed(table.opens)) return "Not open yet";
  if (table.rounds_each && played >= table.rounds_each) return "Finished";
  return table.players.length >= table.seats ? "Full" : null;
}

export const sideBetTitle = (bet) =>
  SIDE_BETS.find(({ name }) => name === bet)?.title ?? capital(nameInWords(bet));

const faint = (...words) => h("p", { class: "faint" }, words);

/** `played` is null for a guest. `move` takes `join` or `watch`, and the table's name. */
export function tableCard({ table, bar, played, isHers }, move) {
  const { name, seats, players, minimum_bet: least, maximum_bet: most } = table;
  const marks = [
    seats > 1 ? `${players.length} of ${seats} seats` : "Private",
    table.ranked && "Ranked",
    table.login_needed && "Login",
    !table.passing && "No passing",
  ];
  const sideBets = Object.keys(table.side_bets).map(sideBetTitle);
  const game = table.game_name === GAMES[0].name ? `${GAMES[0].title} · ` : "";
  return h(
    "li",
    { class: bar && !isHers ? "panel barred" : "panel" },
    h("div", { class: "panel-head" }, h("h2", {}, name), bar && h("b", { class: "bar-mark" }, bar)),
    h(
      "p",
      { class: "marks" },
      marks.filter(Boolean).map((mark) => h("span", {}, mark)),
    ),
    h("p", {}, game + rulesInWords(table)),
    sideBets.length > 0 && h("p", {}, `Side bets: ${listInWords(sideBets)}`),
    faint(
      most < NO_LIMIT ? `Bets ${chips(least)} to ${chips(most)}` : `Bets from ${chips(least)}`,
      table.turn_seconds && ` · ${table.turn_seconds} s a turn`,
    ),
    table.rounds_each && faint(rounds(table, played)),
    hours(table, bar),
    players.length > 0 &&
      faint(`Playing: ${players.map((player) => player.name ?? "a guest").join(", ")}`),
    bar === "Full" && !isHers && faint(`All ${seats} seats are taken.`),
    h("div", { class: "inline" }, waysIn(table, bar, isHers, move)),
  );
}

function rounds(table, played) {
  const most = table.rounds_each;
  if (played === null) return `${plural(most, "round")} for each player`;
  if (hasClosed(table)) return `You played ${chips(played)} of ${plural(most, "round")}`;
  return roundsLeft(played, most);
}

function hours({ opens, closes }, bar) {
  if (bar === "Closed") return faint(`Closed at ${timeInWords(closes)}`);
  const coming = (verb, time) => faint(`${verb} in `, countdown(time), `, at ${timeInWords(time)}`);
  if (bar !== "Not open yet") return closes && coming("Closes", closes);
  return [coming("Opens", opens), closes && faint(`Closes at ${timeInWords(closes)}`)];
}

function waysIn({ name, seats, ranked }, bar, isHers, move) {
  const named = (verb) => ({ id: `${verb}-${name}`, "aria-label": `${capital(verb)} ${name}` });
  const button = (verb, kind) =>
    h("button", { ...named(verb), class: kind, onclick: () => move(verb, name) }, capital(verb));
  const link = (verb, href) => h("a", { ...named(verb), class: "button", href }, capital(verb));
  return [
    isHers ? link("return", "/") : !bar && button("join", "primary"),
    seats > 1 && (!bar || bar === "Full") && button("watch"),
    ranked && link("standings", `/room?board=${name}`),
  ];
}
