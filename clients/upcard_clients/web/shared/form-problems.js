// The server's refusal of a form, in that form's words and beside its field.

import { FIELDS, HOUSE_RULES } from "./description.js";
import { h } from "./dom.js";

const OPTIONS = FIELDS.flatMap(({ name, options }) => options.map((each) => ({ name, ...each })));
const ORDINARY_WORDS = ["switching"];
// These causes are worded for someone who types settings, and no label in them would mend that.
const REWORDED = [
  [/; (add|set) (game=|--).*/, ""],
  [/under enhc/, "with “No hole card”"],
  [/\bunder ([a-z]+\d*)\b/, (words, word) => houseRuleInWords(word) ?? words],
  [/\bshe has\b/, "you have"],
  [/\bshe comes\b/, "you come"],
  [/\bher\b/g, "your"],
  [/^'' is not ([^;]*)/, "it is empty; give $1"],
  [/^\S+ is for the (Hi-Lo true count in ordinary blackjack).*/, "these are only for the $1"],
  [/, as insurance_pays is none/, ""],
  [/; `?upcard .*/, ""],
  // The planner takes a bare number for a percentage.
  [/such as 1%, 0.01 or/, "such as 1% or"],
  [/such as 0.5, 1\/4 or 0.1kelly/, "such as half or 1/4"],
  [/; put ; between.*/, ""],
];
const WORD = /(?<![\w'’"-])[a-z][a-z\d_]*(?![\w'’"-])/g;

const optionFor = (word) =>
  OPTIONS.find((option) => option.word === word && !ORDINARY_WORDS.includes(word));

function houseRuleInWords(word) {
  const rule = HOUSE_RULES.find((each) => each.word === word);
  return rule && `with “${rule.description.replace(/\.$/, "")}”,`;
}

let lastChanged = null;
addEventListener("input", ({ target }) => (lastChanged = target), true);

const controlsOf = (page) => [...page.querySelectorAll("input, select")];

/** A label's own text, without its hint in brackets. */
function labelOf(control) {
  const label = control.ariaLabel ?? control.labels[0]?.firstChild.textContent ?? "";
  return label.replace(/\(.*\)/, "").trim();
}

/** The server names `rules` for any of its words, so the field is then found by the word. */
function controlAtFault(page, { field, message }) {
  const named = (name) => controlsOf(page).find((control) => name && control.name === name);
  // A field that holds other settings is named only at the start of the message.
  if (field !== "rules") return named(field) ?? named(/^\w+(?=: )/.exec(message)?.[0]);
  const inForce = (word) => named(optionFor(word)?.name)?.value === word;
  const word = message.match(WORD)?.findLast(inForce);
  if (word) return named(optionFor(word).name);
  if (message.includes("surrender")) return named("surrender");
  // Rules that do not go together did so until her last change.
  return page.contains(lastChanged?.closest("[data-rules]") ?? null) ? lastChanged : undefined;
}

/** The cause alone, with the page's labels in place of rule words and settings' names. */
export function inFormWords(page, { field, message }) {
  const say = (word) => {
    if (optionFor(word)) return `“${optionFor(word).phrase}”`;
    const control = word.includes("_") && controlsOf(page).find(({ name }) => name === word);
    return control ? `“${labelOf(control)}”` : word;
  };
  let cause = message.startsWith(`${field}: `) ? message.slice(field.length + 2) : message;
  for (const [words, plainer] of REWORDED) cause = cause.replace(words, plainer);
  return cause.replace(WORD, say).replace(/(?<![.…])$/, ".");
}

/** Marks the field that the server has named in a refusal, and no other. */
export function markField(page, name) {
  for (const note of page.querySelectorAll(".field-problem")) note.remove();
  for (const control of controlsOf(page)) {
    control.ariaInvalid = name && control.name === name ? "true" : null;
    control.removeAttribute("aria-describedby");
  }
}

/**
 * Gives the message, which is also put beside its field if the page has that field. A caller who
 * knows better gives the problem its `control`, and perhaps the `label` to name it by.
 */
export function explain(page, problem) {
  const control = problem.control ?? controlAtFault(page, problem);
  const label = problem.label ?? (control?.type === "checkbox" ? "" : control && labelOf(control));
  const cause = inFormWords(page, problem);
  const message = label
    ? `${label}: ${cause.replace(/^[A-Z](?=[a-z]* )/, (first) => first.toLowerCase())}`
    : cause[0].toUpperCase() + cause.slice(1);
  markField(page, null);
  if (!control) return message;
  const id = `${control.form.id}-field-problem`;
  control.ariaInvalid = "true";
  control.setAttribute("aria-describedby", id);
  const field = control.closest("[data-shoe], .list-row") ?? control.closest("label");
  field.after(h("p", { id, class: "problem field-problem" }, message));
  for (const foldOut of page.querySelectorAll("details"))
    foldOut.open ||= foldOut.contains(control);
  return message;
}
