// What a rules line says for each field of the form.

import { FAMILIES, FIELDS, GAMES, HOUSE_RULES } from "../shared/description.js";

export const houseRulesIn = (words) => HOUSE_RULES.filter(({ word }) => words.includes(word));

/** Such a house rule is chosen in a field, and has no checkbox. */
export const isAnOption = ({ word }) =>
  FIELDS.some(({ options }) => options.some((option) => option.word === word));

/** A field's value in these words, if they have one. */
export function valueIn(words, { options, pattern }) {
  const option = options.find(({ word }) => words.includes(word));
  if (option || !pattern) return option?.word;
  const found = words.flatMap((word) => new RegExp(pattern).exec(word)?.[1] ?? []);
  return found.join(" ") || undefined;
}

/** By each field's name. A line leaves out most of the rules that are at their default. */
export function valuesIn(line) {
  const words = line.split(" ");
  const valueOf = (field) => valueIn(words, field) ?? field.options[0]?.word ?? field.default;
  return Object.fromEntries(FIELDS.map((field) => [field.name, valueOf(field)]));
}

/** The numbers in the like of `8-10` or `2,5`. */
export function numbersIn(ranges) {
  const bounds = [...ranges.replace(/t/gi, "10").matchAll(/(\d\d?)(?:-(\d\d?))?/g)];
  return bounds.flatMap(([, low, high = low]) =>
    Array.from({ length: high - low + 1 }, (_, step) => Number(low) + step),
  );
}

/** Of the values that `valuesIn` gives, one may be the word that chooses a family. */
export const familyOf = (values) =>
  FAMILIES.find(({ word }) => word && Object.values(values).includes(word)) ?? FAMILIES[0];

/** In any of the ways that the server reads a game's name. */
export const gameNamed = (written) =>
  GAMES.find(({ name }) => name === written?.trim().toLowerCase().replace(/[ _]/g, "-"));

/** The rules of a line that make its game, and do not merely vary from table to table. */
function definingRules(line) {
  const values = valuesIn(line);
  const { table_rules: varying } = familyOf(values);
  const boxes = houseRulesIn(line.split(" ")).filter((rule) => !isAnOption(rule));
  const rules = [...Object.entries(values), ...boxes.map(({ word }) => [word])];
  return JSON.stringify(rules.filter(([name]) => !varying.includes(name)));
}

/** The host's game that a line makes, if any. Ask only of a line that makes no built-in game. */
export function hostsGameOf(line) {
  const games = GAMES.filter(({ is_hosts }) => is_hosts);
  return (
    games.find(({ rules }) => rules === line) ??
    games.find(({ rules }) => definingRules(rules) === definingRules(line))
  );
}
