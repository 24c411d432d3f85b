// The ways in which another game may differ from hers, and how the setting `compare` writes them.

import { FAMILIES, FIELDS, GAMES, HOUSE_RULES } from "../shared/description.js";
import { PLAN_FIELDS } from "./fields.js";
import { valueIn } from "../rules/rule-values.js";

const isCounted = (family) => FAMILIES.find(({ name }) => name === family).can_be_counted;
const optionsOf = (entries, value, text) =>
  Object.fromEntries(entries.map((entry) => [entry[value], entry[text]]));

const COUNTED_RULES = FIELDS.filter(
  ({ section, only_for: family }) => section !== "fixed" && (!family || isCounted(family)),
);
const OTHER_RULES = HOUSE_RULES.filter(
  ({ word }) => !FIELDS.some((field) => valueIn([word], field)),
);

/** Each has its `name` and `label`, and perhaps `options`. The value of a `rule` is a word of `rules`. */
const KINDS = [
  ...PLAN_FIELDS.filter(({ name }) => name === "penetration"),
  ...COUNTED_RULES.map(({ name, label, options, example }) =>
    options.length
      ? { name, label, options: optionsOf(options, "word", "label"), rule: true, differs: true }
      : { name, label, hint: example, differs: true },
  ),
  ...[
    { name: "with", label: "With a house rule", word: "word" },
    { name: "without", label: "Without a house rule", word: "off" },
  ].map(({ word, ...kind }) => ({
    ...kind,
    options: optionsOf(OTHER_RULES, word, "description"),
    rule: true,
    differs: true,
    repeats: true,
    wide: true,
  })),
  {
    name: "game", // `compare` knows only the built-in ones.
    label: "Game",
    options: optionsOf(
      GAMES.filter(({ family, is_hosts: isHosts }) => isCounted(family) && !isHosts),
      "name",
      "title",
    ),
    differs: true,
  },
  ...PLAN_FIELDS.filter(({ name }) => name !== "penetration"),
];

export const OFFERED = KINDS.filter(({ differs }) => differs);

export const labelOf = (name) => KINDS.find((kind) => kind.name === name)?.label;

/** No value may seem to begin another setting, or another game. */
export function written({ name, rule }, value) {
  const word = value.replace(/\s*([-/:%@$€£])\s*/g, "$1").replace(/[\s=;]+/g, ",");
  return `${rule ? "rules" : name}=${word}`;
}

/** Each `[kind, value]` in an entry of `compare`. What the form lacks is kept under its own name. */
export function differencesIn(entry, nameOf) {
  const settings = entry
    .trim()
    .replace(/\s+=/g, "=")
    .split(/\s+(?=[\w-]+=)/);
  return settings.flatMap((setting) => {
    const [spelling, text = "true"] = setting.split(/=(.*)/);
    const name = nameOf(spelling) ?? spelling;
    const value = text.trim().replace(/,$/, "");
    if (name === "rules") return (value.toLowerCase().match(/[^\s,]+/g) ?? []).map(ruleIn);
    return [[KINDS.find((kind) => kind.name === name && !kind.rule) ?? asTyped(name), value]];
  });
}

const asTyped = (name) => ({ name, label: name, repeats: true });

function ruleIn(word) {
  const field = COUNTED_RULES.find((each) => valueIn([word], each));
  if (field) return [KINDS.find(({ name }) => name === field.name), valueIn([word], field)];
  return [KINDS.find(({ rule, options }) => rule && word in options) ?? asTyped("rules"), word];
}
