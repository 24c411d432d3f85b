// The first time at a table that she meets one of its game's own terms, a notice explains it.

import { FIELDS } from "../shared/description.js";

const meaningOf = (name) => FIELDS.find((field) => field.name === name).meaning;

export function explainTerms(dealer) {
  const explained = new Set();
  const explain = (meaning) => {
    if (!explained.has(meaning)) dealer.emit("notice", meaning);
    explained.add(meaning);
  };
  dealer.on("joined watching", () => explained.clear());
  dealer.on("options", (...moves) => moves.includes("zap") && explain(meaningOf("zap_totals")));
  dealer.on("player_free_stake", () => explain(meaningOf("free_splits")));
}
