// A rules line, in words for a person.

import { FIELDS, GAMES } from "../shared/description.js";
import { familyOf, gameNamed, hostsGameOf, houseRulesIn, valuesIn } from "./rule-values.js";

const ALWAYS_SAID = ["blackjack_pays", "doubling", "das", "surrender"];
// What nearly every table does goes unsaid.
const PHRASES = {
  ...Object.fromEntries(
    FIELDS.flatMap(({ options }) => options.map(({ word, phrase }) => [word, phrase])),
  ),
  ahc: "",
  das: "",
  doa: "",
  "0rsp": "No splits",
  "1rsp": "1 split",
  "3rsp": "",
  "0decks": "Infinite shoe",
  "1decks": "1 deck",
};

const phraseFor = (word) =>
  PHRASES[word] ??
  word
    .replace("decks", " decks")
    .replace("rsp", " splits")
    .replace("freedouble", "Free doubles on hard ")
    .replace(/^freesplit(1\b)?/, (_word, ace) => `Free splits of ${ace ? "A" : ""}`)
    .replace(/^insurance/, "Insurance pays ")
    .replace(/^stand(\d+)$/, "Stand only on $1 or more")
    .replace(/^double(\d+)cards$/, "Double on up to $1 cards")
    .replace(/^do(\d.*)$/, "Double hard $1")
    .replace(/^dany(\d.*)$/, "Double hard $1, on any number of cards")
    .replace(/^trick/, "Five cards pay ")
    .replace(/^zap/, "Zap hard ")
    .replace("nopips", "No pip cards of ")
    .replace(/^.*@.*$/, "Bonuses on 21")
    .replace(/^\d+:\d+$/, "Blackjack pays $&");

/** `name` is as the server states it. Rules that make no game of its own have no title. */
export const titleOf = (name, line) =>
  (gameNamed(name) ?? hostsGameOf(line))?.title ?? `${familyOf(valuesIn(line)).title} variant`;

/** All but the house rules. The default game goes unsaid. */
export function usualRulesInWords(line, gameName) {
  const values = valuesIn(line);
  const own = familyOf(values).phrases.map((phrase) =>
    phrase.replace(/{(\w+)}/, (_, name) => values[name]),
  );
  const isSaid = (word) => (own.length ? word.endsWith("decks") : !houseRulesIn([word]).length);
  const title = gameName !== GAMES[0].name && titleOf(gameName, line);
  const phrases = [title, ...line.split(" ").filter(isSaid).map(phraseFor), ...own];
  return [...new Set(phrases)].filter(Boolean).join(" · ");
}

/** It takes a table or an answer, as the API gives them. */
export function rulesInWords({ rules, game_name }) {
  // A limit to the cards that may be doubled overrules `dany`.
  const words = rules.split(" ").filter((word) => word !== "dany" || !valuesIn(rules).double_cards);
  const house = houseRulesIn(words).map(({ description }) => description.replace(/\.$/, ""));
  return [usualRulesInWords(rules, game_name), ...house].join(" · ");
}

/**
 * For a heading, which may be read on paper and far from the form. It takes an answer of the
 * analyser's. One for a shoe of counts has no decks in its rules.
 */
export function rulesInFull(answer) {
  const { rules, game_name, shoe } = answer;
  const values = valuesIn(rules);
  const family = familyOf(values).name;
  const phrases = rulesInWords(answer).split(" · ");
  if (!/\ddecks/.test(rules)) phrases.unshift(`Shoe of ${shoe.join(", ")}, ace to ten`);
  const usual = FIELDS.filter(({ name }) => ALWAYS_SAID.includes(name))
    .filter(
      ({ name, options, only_for }) => only_for === family && values[name] === options[0].word,
    )
    .map(({ options }) => options[0].phrase);
  return [...new Set([titleOf(game_name, rules), ...phrases, ...usual])].join(" · ");
}
