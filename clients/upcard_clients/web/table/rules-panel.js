// The Rules panel. It shows the rules of the table that she is at, and starts practice with them.

import { whyNotPlain } from "../connection/plain-text.js";
import { asSettings, settingsOfGame } from "../rules/game-settings.js";
import { gameNamed } from "../rules/rule-values.js";
import { RulesForm } from "../rules/rules-form.js";
import { Address } from "../shared/address.js";
import { GAMES } from "../shared/description.js";
import { $, h } from "../shared/dom.js";
import { explain, markField } from "../shared/form-problems.js";
import { onGame, onSideBets } from "./plaque.js";

/** Its result starts practice with the game that an address names, if it names one. */
export function wireRulesPanel(page, dealer, visit) {
  const form = $("practice-form");
  const rules = new RulesForm(form);
  onGame(dealer, ({ name }, line) => rules.show(line, name));
  onSideBets(dealer, (bets) => rules.showSideBets(bets));
  dealer.on("side_words", (bets) => rules.showSideBets(bets));
  const whose = h("p", { class: "faint", hidden: true });
  form.prepend(whose);
  dealer.on("joined watching", (name) => {
    markField(form, null);
    whose.hidden = visit.atPractice;
    whose.textContent =
      `These are the rules of ${name}, which only its host can change. ` +
      "Restart practice takes you to your own table, with what you choose here.";
  });
  showArrangedCards(dealer, visit, form.elements.cards);

  let submitted = false;
  dealer.on("answer", () => (submitted = false));
  dealer.on("error", (code, message) => {
    if (!submitted || code !== "bad_setting") return;
    submitted = false;
    $("refusal").textContent = explain(form, { field: /^(\w+): /.exec(message)?.[1], message });
    form.querySelector("[aria-invalid]")?.focus();
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const control = [...form.querySelectorAll("input")].find(({ value }) => whyNotPlain(value));
    if (control) {
      $("refusal").textContent = explain(form, { control, message: whyNotPlain(control.value) });
      return control.focus();
    }
    submitted = true;
    const cards = form.elements.cards.value.trim() || "none";
    visit.restartPractice(asSettings({ ...rules.fields(true), cards }), true);
    $("controls").focus({ preventScroll: true });
    scrollTo(0, 0);
  });

  const address = new Address(page, "/rules");
  return (parameters) => {
    const cards = parameters.get("cards");
    const fields = { ...address.read(parameters), ...(cards && { cards }) };
    if (!Object.keys(fields).length) return;
    history.replaceState(null, "", "/"); // A reload must not start her again.
    submitted = true;
    queueMicrotask(() => visit.restartPractice(linkedSettings(fields), true));
  };
}

/** The dealer is left to refuse a game that he does not know. */
function linkedSettings({ game = GAMES[0].name, ...rest }) {
  const { rules, sideBets } = settingsOfGame(game) ?? {};
  const given = asSettings({ game: gameNamed(game)?.name ?? game, ...rest });
  return [rules, sideBets || "side_bets=none", given].filter(Boolean).join(" ");
}

function showArrangedCards(dealer, visit, field) {
  const sign = h("button", { id: "arranged", class: "arranged", hidden: true }, "Cards arranged");
  $("shuffled").after(sign);
  let hers = null; // It is null until she has set any, or none, in place of the host's.
  let areHosts = false;
  let shown = "";
  const inForce = () => (visit.atPractice ? hers : null);
  const showSign = () => {
    sign.hidden = !(inForce() ?? areHosts);
    sign.disabled = !visit.atPractice;
    sign.title = inForce() || "The host has chosen the first cards.";
  };
  const show = () => {
    if (inForce() || shown) field.value = shown = inForce() ?? "";
    showSign();
  };
  dealer.on("terms", (table) => {
    areHosts = table.arranged_cards;
    showSign();
  });
  dealer.on("arranged", (cards) => {
    hers = cards;
    show();
  });
  dealer.on("joined watching", () => {
    areHosts = false;
    show();
  });
  sign.addEventListener("click", () => {
    $("rules-panel").open = true;
    field.select();
    field.focus();
  });
}
