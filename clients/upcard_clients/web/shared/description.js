// The server's description of itself. No page names a rule or a game, so a new one needs no change here.

import { get, latest } from "./api.js";
import { $ } from "./dom.js";

/** No page can be drawn without it, so it is asked for until it comes. */
export const DESCRIPTION = await new Promise((resolve) => {
  const load = async (signal) => resolve(await get("/openapi.json", signal));
  const complain = ({ message }) => ($("loading-problem").textContent = message);
  latest(load, complain)();
});
$("loading-problem").remove();

/** `server/upcard/net/openapi/rules_form.py` says what each of these holds. */
export const {
  families: FAMILIES,
  games: GAMES,
  fields: FIELDS,
  side_bets: SIDE_BETS,
  sizes: CARDS_OF_SIZE,
} = DESCRIPTION["x-rules-form"];

/** `server/upcard/net/openapi/described_counts.py` says what each of these holds. */
export const COUNTS = DESCRIPTION["x-counts"];

/** Each has its `word`, its `description`, and the word that turns it `off`. */
export const HOUSE_RULES = DESCRIPTION["x-house-rules"];

/** By their words. `moves.py` and `offers.py`, in `upcard_protocol/rules/`, say what each holds. */
export const { "x-moves": MOVES, "x-offers": OFFERS } = DESCRIPTION;
