import { Address } from "../shared/address.js";
import { get, latest, query } from "../shared/api.js";
import { choices, dealerOdds, multipliers, summary, switchChoices } from "./answer.js";
import { wireCopy } from "../shared/copy.js";
import { FIELDS } from "../shared/description.js";
import { $, put } from "../shared/dom.js";
import { explain, markField } from "../shared/form-problems.js";
import { HandForm } from "./hand-form.js";
import { familyOf } from "../rules/rule-values.js";
import { RulesForm } from "../rules/rules-form.js";
import { ShoeCounts } from "../rules/shoe-counts.js";
import { SideBetValues, withoutSideBets } from "../rules/side-bet-values.js";

const CARD_FIELDS = ["hand", "pair", "first", "second", "upcard", "hole"];
const SPLITS = FIELDS.find(({ name }) => name === "max_splits");

const maySplit = (values) => familyOf(values).name === SPLITS.only_for && values.max_splits !== "0";

export function calculatorPage(page) {
  const address = new Address(page, "/hand-ev", "/split-ev", "/switch-ev", "/rules");
  const rules = new RulesForm($("shoe-form"));
  const shoe = new ShoeCounts($("shoe-form"), rules);
  const sideBets = new SideBetValues($("shoe-form"), rules, $("calculator-answer"));
  const cards = new HandForm(rules);
  const { strategy } = $("shoe-form").elements;

  const typed = () => ({
    ...cards.fields(),
    ...shoe.fields(),
    ...(strategy.selectedIndex > 0 && maySplit(rules.values) && { strategy: strategy.value }),
    ...sideBets.fields(),
  });

  function showAnswer(panels, words, problem) {
    put($("calculator-answer"), panels);
    $("calculator-answer").ariaBusy = null;
    $("calculator-summary").textContent = words;
    $("calculator-problem").textContent = problem;
  }

  const work = latest(
    async (signal, asked, linked) => {
      shoe.check();
      const fields = withoutSideBets(asked);
      const { answer, panels } = await valueOf(fields, signal);
      // A link may spell its rules in ways that only the server reads.
      if (linked) {
        rules.show(answer.rules, rules.game);
        cards.show(fields);
        address.replace(typed());
      }
      showAnswer(panels, summary(answer), "");
      sideBets.value(shoe.fields());
      markField(page, null);
    },
    (problem) => {
      // Unless she gave the shoe, it is her hand that asks too much of it.
      const isShoes = problem.field === "shoe" && !("shoe" in shoe.fields());
      if (isShoes || ["first", "pair"].includes(problem.field))
        problem.control ??= $("hand-form").elements.hand;
      showAnswer([], "", explain(page, problem));
    },
  );

  function ask(fields, linked = false) {
    strategy.closest("label").hidden = !maySplit(rules.values);
    $("calculator-answer").ariaBusy = "true";
    put($("calculator-summary"));
    put($("copied"));
    sideBets.clear();
    work(fields, linked);
  }

  page.addEventListener("submit", (event) => event.preventDefault());
  page.addEventListener("input", ({ target }) => {
    cards.followRules();
    address.push(typed(), target);
    ask(typed());
  });
  wireCopy($("copy-curl"), $("curl"), $("copied"));

  return {
    show(parameters) {
      if (address.resume(parameters)) return;
      const given = address.read(parameters) ?? { decks: "6" };
      if (given.second && !given.rules?.includes("switching")) given.game ??= "switch";
      rules.showFields(given);
      shoe.show(given.shoe);
      sideBets.show(given.side_bets);
      cards.show(given);
      strategy.value = given.strategy?.toLowerCase() ?? "cdz";
      const others = Object.entries(given).filter(([name]) => !CARD_FIELDS.includes(name));
      const fields = { ...cards.fields(), ...Object.fromEntries(others) };
      address.replace(fields);
      ask(fields, true);
    },
  };
}

async function valueOf(fields, signal) {
  function ask(route, wanted) {
    const path = `${route}?${query(wanted)}`;
    $("curl").textContent = `curl '${location.origin}${path}'`;
    return get(path, signal);
  }
  if (fields.second) {
    // This route alone takes the game to be Switch.
    const answer = await ask("/switch-ev", { game: "blackjack", ...fields });
    return { answer, panels: [switchChoices(answer)] };
  }
  const answer = await ask("/hand-ev", fields);
  const rest = Object.entries(fields).filter(([name]) => name !== "hand");
  const split = "split" in answer && (await ask("/split-ev", [["pair", answer.hand[0]], ...rest]));
  return {
    answer,
    panels: [choices(answer), split && multipliers(split), dealerOdds(answer)],
  };
}
