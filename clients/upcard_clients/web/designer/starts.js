// What she may start from: every game and side bet that the server offers.

import { GAMES, SIDE_BETS } from "../shared/description.js";
import { h, put } from "../shared/dom.js";

const betOf = (name) => SIDE_BETS.find((bet) => bet.name === name);
const ownText = ({ name, text, is_hosts }) => (is_hosts ? text : name);

/** The server has no file for a host's own, and writes one out from this. */
const ownSettings = ({ rules, side_bets }) =>
  `rules=${rules} side_bets=${side_bets.map(betOf).map(ownText).join(",") || "none"}`;

/** Each has its name in the address, its title, and its `start` for /design. */
const OF_GAMES = GAMES.map((game) => ({
  name: game.name,
  title: game.title,
  start: game.is_hosts ? ownSettings(game) : game.name,
}));
const OF_BETS = SIDE_BETS.map((bet) => ({
  name: GAMES.some(({ name }) => name === bet.name) ? `${bet.name}-bet` : bet.name,
  title: bet.title,
  start: ownText(bet),
}));
export const STARTS = [...OF_GAMES, ...OF_BETS];

export function listStarts(select) {
  const option = ({ name, title }) => h("option", { value: name }, title);
  const group = (label, starts) => h("optgroup", { label }, starts.map(option));
  put(select, group("Games", OF_GAMES), group("Side bets", OF_BETS));
}
