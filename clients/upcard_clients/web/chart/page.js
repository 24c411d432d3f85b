import { Address } from "../shared/address.js";
import { get, latest, query } from "../shared/api.js";
import { CellValues } from "./cell-values.js";
import { drawChart } from "./tables.js";
import { $, h, put } from "../shared/dom.js";
import { explain, markField } from "../shared/form-problems.js";
import { rulesInFull } from "../rules/rule-phrases.js";
import { RulesForm } from "../rules/rules-form.js";
import { ShoeCounts } from "../rules/shoe-counts.js";
import { SideBetValues, withoutSideBets } from "../rules/side-bet-values.js";
import { percent } from "../shared/words.js";

export function chartPage(page) {
  const address = new Address(page, "/strategy", "/rules");
  const rules = new RulesForm($("chart-form"));
  const shoe = new ShoeCounts($("chart-form"), rules);
  const sideBets = new SideBetValues($("chart-form"), rules, $("chart"));
  const cellValues = new CellValues();
  const typed = () => ({ ...shoe.fields(), ...sideBets.fields() });

  /** Nothing of one game's may stay up under another's rules. */
  function clear(news, problem) {
    put($("chart"));
    put($("edge"), news);
    put($("chart-problem"), problem);
    $("chart-actions").hidden = true;
    cellValues.close();
    sideBets.clear();
  }

  const work = latest(
    async (signal, asked, linked) => {
      shoe.check();
      const fields = withoutSideBets(asked);
      const answer = await get(`/strategy?${query({ ...fields, format: "json" })}`, signal);
      // A link may spell its rules in ways that only the server reads.
      if (linked) {
        rules.show(answer.rules, rules.game);
        address.replace(typed());
      }
      clear(heading(answer), null);
      put($("chart"), drawChart(answer, cellValues));
      $("download").href = `/strategy?${query({ ...fields, format: "txt" })}`;
      $("chart-actions").hidden = false;
      sideBets.value(shoe.fields());
      markField(page, null);
    },
    (problem) => clear(null, explain(page, problem)),
  );

  function ask(fields, linked = false) {
    clear("Working out the chart…", null);
    work(fields, linked);
  }

  page.addEventListener("submit", (event) => event.preventDefault());
  page.addEventListener("input", ({ target }) => {
    address.push(typed(), target);
    ask(typed());
  });
  $("print").addEventListener("click", () => print());
  return {
    show(parameters) {
      if (address.resume(parameters)) return;
      const fields = address.read(parameters) ?? { decks: "6" };
      rules.showFields(fields);
      shoe.show(fields.shoe);
      sideBets.show(fields.side_bets);
      address.replace(fields);
      ask(fields, true);
    },
  };
}

function heading(answer) {
  const edge = `${answer.ev > 0 ? "Player's" : "House"} edge ${percent(Math.abs(answer.ev), 3)}`;
  return [h("strong", { class: "figure" }, edge), " ", h("span", {}, rulesInFull(answer))];
}
