// The house rules, as the server describes them. No page names one, so a new one needs no change here.

import { get, Problem } from "./api.js";

async function load() {
  try {
    return (await get("/openapi.json"))["x-house-rules"];
  } catch (error) {
    if (!(error instanceof Problem)) throw error;
    return []; // The pages still open, and show each house rule by its word.
  }
}

/** Each has its `word`, its `description`, and the word that turns it `off`. */
export const HOUSE_RULES = await load();

export const houseRulesIn = (words) => HOUSE_RULES.filter(({ word }) => words.includes(word));
