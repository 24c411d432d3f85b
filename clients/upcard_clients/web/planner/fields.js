// What the planner asks in single fields, by the part of its form. Each is one of /plan's.

import { COUNTS, DESCRIPTION, SIDE_BETS } from "../shared/description.js";
import { h } from "../shared/dom.js";
import { asShare, nameInWords } from "../shared/words.js";

const BARE_NUMBER = /^[\d.,]+$/;
// It writes what she has typed as /plan reads it.
const asPercent = (text) => (BARE_NUMBER.test(text) ? `${text}%` : text);

const PARAMETERS = DESCRIPTION.paths["/plan"].get.parameters;

const titlesOf = (things) => Object.fromEntries(things.map(({ name, title }) => [name, title]));
export const COUNT_TITLES = titlesOf(COUNTS);

/** One that `differs` is offered as a way in which another game may differ from hers. */
export const SECTIONS = {
  first: [
    { name: "bankroll", label: "Bankroll", start: "30000" },
    { name: "risk", label: "Most risk of ruin", start: "5%", tidy: asPercent },
    { name: "minimum_bet", label: "Minimum bet", start: "25", differs: true },
    { name: "spread", label: "Spread (1 to …)", hint: "No limit", differs: true },
    { name: "count", label: "Count", start: "hi-lo", options: COUNT_TITLES },
    {
      name: "indices",
      label: "Index plays",
      options: {
        "": "None",
        "illustrious-18": "Illustrious 18",
        "fab-4": "Fab 4",
        "illustrious-18,fab-4": "Both sets",
      },
      differs: true,
    },
  ],
  table: [
    { name: "penetration", label: "Shoe dealt to", hint: "75%", tidy: asShare, differs: true },
    { name: "maximum_bet", label: "Maximum bet", hint: "No limit", differs: true },
    { name: "seats", label: "Seats at the table", differs: true },
    { name: "rounds_per_hour", label: "Rounds an hour", differs: true },
    { name: "number_of_burnt_cards", label: "Cards burnt" },
    { name: "penetration_sigma", label: "The cut card varies by", hint: "0%", tidy: asShare },
  ],
  aims: [
    { name: "goal", label: "Win to aim for", hint: "The bankroll" },
    { name: "trip_hours", label: "Hours in a trip" },
    { name: "trip_bankroll", label: "Taken on a trip", hint: "The bankroll" },
  ],
  habits: [
    { name: "counting_mistakes", label: "Cards miscounted", hint: "0%", tidy: asPercent },
    { name: "playing_mistakes", label: "Moves misplayed", hint: "0%", tidy: asPercent },
    {
      name: "cover",
      label: "Cover",
      options: {
        "": "None",
        "raise-after-win": "Raise only after a win",
        "lower-after-loss": "Lower only after a loss",
        "at-most-double": "At most double the bet",
        usual: "All three",
      },
      wide: true,
    },
    { name: "enter_at", label: "Sit down at a count of", hint: "The best" },
    { name: "leave_below", label: "Leave below a count of", hint: "The best" },
    { name: "sit_out_below", label: "Sit out below a count of", hint: "Never" },
    { name: "insure_at", label: "Insure from a count of", hint: "As the plays say" },
    { name: "spots", label: "Spots that you play" },
    { name: "two_spots_from", label: "Two spots from a count of", hint: "Never" },
    {
      name: "deck_estimate",
      label: "Decks left are judged",
      options: { "": "Exactly", half: "To a half", whole: "To a whole" },
    },
    {
      name: "rounding",
      label: "The count is rounded",
      options: { "": "Down", truncate: "Towards 0", round: "To the nearest" },
    },
    { name: "starting_count", label: "Count at the shuffle", hint: "The count's own" },
    { name: "ace_side_count", label: "Points for each spare ace", hint: "None" },
  ],
  side: [
    {
      name: "side",
      label: "Side bet",
      options: { "": "None", ...titlesOf(SIDE_BETS) },
      wide: true,
    },
    { name: "side_stake", label: "Side stake", hint: "The minimum" },
    { name: "side_max", label: "Best stake up to", hint: "None" },
    { name: "side_from", label: "Stake from a count of", hint: "The best" },
    {
      name: "side_count",
      label: "Count for the side bet",
      options: { "": "Your own", ...COUNT_TITLES },
    },
    ...PARAMETERS.filter(({ name }) => name.startsWith("pays_")).map(({ name }) => ({
      name,
      label: `Pays of ${nameInWords(name.slice("pays_".length).replaceAll("_", "-"))}`,
      wide: true,
      onlyIfLinked: true,
    })),
  ],
  run: [
    { name: "hands", label: "Rounds to simulate", hint: "As needed" },
    { name: "rng_seed", label: "Seed" },
  ],
};
export const PLAN_FIELDS = Object.values(SECTIONS).flat();

export function placeholderOf({ name, hint }) {
  const parameter = PARAMETERS.find((each) => each.name === name);
  return hint ?? parameter?.schema["x-default"]?.toLocaleString("en");
}

export function controlFor({ options }, attributes) {
  const option = ([value, text]) => h("option", { value }, text);
  if (options) return h("select", attributes, Object.entries(options).map(option));
  return h("input", { autocomplete: "off", autocapitalize: "off", ...attributes });
}

export function valueOf({ tidy }, control) {
  const text = control.value.trim();
  return tidy ? tidy(text) : text;
}

/** A button that adds to the form or takes from it, which is an edit like any other. */
export function editButton(text, edit, label) {
  function onclick({ target: { form } }) {
    edit();
    form.dispatchEvent(new Event("input", { bubbles: true }));
  }
  return h("button", { type: "button", "aria-label": label, onclick }, text);
}
