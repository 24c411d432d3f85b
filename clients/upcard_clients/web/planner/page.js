import { Address } from "../shared/address.js";
import { get, latest, query } from "../shared/api.js";
import { wireCopy } from "../shared/copy.js";
import { countsPanel, countsQuestion, judgedCounts } from "./counts.js";
import { $, h, put } from "../shared/dom.js";
import { explain, markField } from "../shared/form-problems.js";
import { drawPlan } from "./panels.js";
import { PlannerForm } from "./form.js";

const INVITATION = "Fill in the form, and press “Make the plan”.";

export function plannerPage(page) {
  const address = new Address(page, "/plan", "/count");
  const form = new PlannerForm((spelling) => address.nameOf(spelling));

  /** No plan may stay up beside a form that it does not answer. */
  function clear(news, problem = null) {
    judge.cancel();
    for (const id of ["plan", "plan-counts", "plan-copied"]) put($(id));
    put($("plan-verdict"), news);
    put($("planner-problem"), problem);
    $("plan-sharing").hidden = true;
  }

  const showCounts = (...children) => put($("plan-counts"), countsPanel(children));
  const judge = latest(
    async (signal) => {
      const answer = await get(`/count?${query(countsQuestion(form.fields()))}`, signal);
      showCounts(judgedCounts(answer));
    },
    (problem) => showCounts(h("p", { class: "problem" }, explain(page, problem))),
  );

  const work = latest(
    async (signal, { counts, ...fields }, linked) => {
      form.check();
      const answer = await get(`/plan?${query(fields)}`, signal);
      // A link may spell its rules in ways that only the server reads.
      if (linked) {
        form.rules.show(answer.rules, form.rules.game);
        address.replace(form.fields());
      }
      clear(answer.verdict);
      put(
        $("plan"),
        drawPlan(answer, (entry) => form.games.titleOf(entry)),
      );
      $("plan-address").textContent =
        `${location.origin}${page.dataset.page}?${query(form.fields())}`;
      $("plan-sharing").hidden = false;
      markField(page, null);
      $("plan-verdict").scrollIntoView({ block: "nearest" });
      if (!counts) return;
      showCounts(h("p", { class: "faint" }, "Judging the counts. This takes some seconds each…"));
      judge();
    },
    (problem) => {
      clear(null, explain(page, form.place(problem)));
      if (!problem.retrySeconds) page.querySelector("[aria-invalid]")?.focus();
    },
  );

  function ask(fields, linked = false) {
    clear("Simulating the game. This takes some seconds…");
    markField(page, null);
    $("plan-verdict").scrollIntoView({ block: "nearest" });
    work(fields, linked);
  }

  // A plan keeps the analyser busy for seconds, so it waits for the button.
  page.addEventListener("input", () => {
    work.cancel();
    clear(INVITATION);
    address.keep(form.fields());
  });
  page.addEventListener("submit", (event) => {
    event.preventDefault();
    form.showAsRead();
    address.push(form.fields());
    ask(form.fields());
  });
  wireCopy($("copy-plan"), $("plan-address"), $("plan-copied"));

  return {
    show(parameters) {
      if (address.resume(parameters)) return;
      const fields = address.read(parameters);
      form.show(fields);
      if (!address.given(parameters)) return clear(INVITATION);
      const asked = { ...fields, ...form.ownFields() };
      address.replace(asked);
      ask(asked, true);
    },
  };
}
