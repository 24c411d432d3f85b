// A game as the words of `set`. At the dealer, a rule that was set earlier beats a later game's, so
// these spell out every rule.

import { h } from "../shared/dom.js";
import { gameNamed } from "./rule-values.js";
import { RulesForm } from "./rules-form.js";

/** Spaces part settings, so only the text of a side bet may keep its own. No value ends the line. */
export const asSettings = (fields) =>
  Object.entries(fields)
    .map(([name, value]) => [name, value.replace(/\s+/g, " ").trim()])
    .map(([name, value]) => `${name}=${value.includes("{") ? value : value.replace(/[ =]+/g, ",")}`)
    .join(" ");

/** Its `rules`, and its `sideBets`, which are empty if it leaves a table's as they are. */
export function settingsOfGame(name) {
  const game = gameNamed(name);
  if (!game) return null;
  const form = new RulesForm(h("form", {}, h("div", { "data-rules": "" })));
  form.showFields({ game: game.name });
  const bets = form.takesSideBets ? game.side_bets.join(",") : "none";
  return { rules: asSettings(form.fields(true)), sideBets: bets && `side_bets=${bets}` };
}
