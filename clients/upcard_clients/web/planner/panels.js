// A plan, for a person: the bet card, its figures, and the ways to play side by side.

import { betCard } from "./bet-card.js";
import { h, panel, sheet } from "../shared/dom.js";
import { edgeByCount, spreadOfBankrolls } from "./plots.js";
import { rulesInFull } from "../rules/rule-phrases.js";
import { sideBet } from "./side-bet.js";
import { capital, chips, percent } from "../shared/words.js";
import { chance, count, money, signedWhole, whole, whose } from "./words.js";

const NONE = "–";

const noted = (words, note) => [words, note && h("small", {}, note)];
const faint = (...words) => h("p", { class: "faint" }, words);

/**
 * Beside her own ramp, if she gave one, stands the first way of playing her game whose best bets
 * keep to the risk. `titleOf` words an entry of `compare`.
 */
export function drawPlan(answer, titleOf) {
  const best = answer.plans.find((plan) => plan.meets_risk && !plan.game && !plan.own_ramp);
  const shown = [answer.own_ramp && answer, best].filter(Boolean);
  const [first] = shown;
  const sides = sideBySide(answer.plans, titleOf);
  const isComparison = answer.plans.some(({ game }) => game);
  return [
    isComparison && sides,
    first && [betCard(shown), figures(shown, answer)],
    costs(first ?? answer),
    sideBet(first ?? answer),
    edgeByCount(best ?? answer),
    first && spreadOfBankrolls(first, answer),
    !isComparison && sides,
  ];
}

function figures(plans, answer) {
  const pace = answer.rounds_per_hour;
  const trip = `${chips(answer.trip_hours)} hours`;
  const row = (name, note, figure) => [noted(name, note), ...plans.map(figure)];
  const rows = [
    row("Win for an hour", `At ${chips(pace)} rounds dealt`, (plan) =>
      noted(h("b", {}, money(plan.win_per_hour)), `± ${money(plan.win_margin)}`),
    ),
    row("Deviation for an hour", "Two hours in three end this near that win", (plan) =>
      whole(plan.deviation_per_hour),
    ),
    row("Edge", "", (plan) =>
      noted(percent(plan.edge), `of a mean bet of ${whole(plan.average_bet)}`),
    ),
    row("SCORE", "The win in 100 rounds from 10,000, at a risk of 13.5%", (plan) =>
      plan.score.toFixed(1),
    ),
    row("N0", "Until the win equals one deviation", ({ n0 }) =>
      n0 ? noted(`${whole(n0 / pace)} hours`, `${whole(n0)} rounds`) : "Never",
    ),
    row("Risk of ruin", `Of ever losing ${chips(answer.bankroll)}`, (plan) =>
      chance(plan.risk_of_ruin),
    ),
    row("Risk for a trip", `Of losing ${chips(answer.trip_bankroll)} within ${trip}`, (plan) =>
      chance(plan.trip_risk),
    ),
    row(
      "Result of a trip",
      "Nine times in ten",
      (plan) => `${signedWhole(plan.trip_low)} to ${signedWhole(plan.trip_high)}`,
    ),
    row(`Winning ${chips(answer.goal)}`, "The odds of that before ruin", (plan) =>
      noted(chance(plan.goal_odds), `in a mean of ${whole(plan.goal_hours)} hours`),
    ),
  ];
  const heldDown = plans.find((plan) => plan.score_ramp !== plan.ramp);
  return panel(
    "What it comes to",
    sheet("Figures", ["Figure", ...plans.map(whose)], rows, "wrapping"),
    heldDown &&
      faint(
        "Your limit holds the best bets down, so they rise early, to win a little more. ",
        "Their SCORE is the standard one, of the steadiest bets within that limit.",
      ),
  );
}

function costs(plan) {
  if (!plan.costs.length) return null;
  const row = (each, at) => [
    capital(each.play),
    money(each.win_per_hour),
    at ? noted(money(each.cost_per_hour), `±\u00a0${money(each.cost_margin)}`) : NONE,
    each.score.toFixed(1),
    chance(each.risk_of_ruin),
  ];
  const headings = ["Play", "Win for an hour", "Cost", "SCORE", "Risk"];
  return panel(
    "What real play costs",
    sheet("Costs", headings, plan.costs.map(row), "wrapping"),
    faint(`Each row plays ${plan.ramp ? "the card's" : "the safest"} bets, on the same shoes.`),
  );
}

function wayOf({ own_ramp: isOwn, enter_at: enter, leave_below: leave }) {
  if (isOwn) return "Your ramp";
  return enter === null ? "Every round" : `In at ${count(enter)}, out below ${count(leave)}`;
}

function wayRow(plan) {
  if (plan.risk_of_ruin === null) {
    const needed = plan.bankroll_needed;
    const why = needed ? `Needs a bankroll of ${chips(needed)}` : "No bets win";
    return [noted(wayOf(plan), why), NONE, NONE, NONE];
  }
  const bets = plan.by_count.map(({ bet }) => bet).filter(Boolean);
  const ends = new Set([Math.min(...bets), Math.max(...bets)].map(chips));
  return [
    noted(wayOf(plan), bets.length ? `Bets of ${[...ends].join(" to ")}` : "Rarely bets"),
    money(plan.win_per_hour),
    plan.score.toFixed(1),
    chance(plan.risk_of_ruin),
  ];
}

function sideBySide(plans, titleOf) {
  const games = [...new Set(plans.map(({ game }) => game))];
  const headings = ["Way to play", "Win for an hour", "SCORE", "Risk"];
  function ways(game) {
    const own = plans.filter((plan) => plan.game === game);
    const title = game ? titleOf(game) : "Your game";
    const table = (label) => sheet(label, headings, own.map(wayRow), "wrapping ways");
    if (games.length === 1) return table("Ways to play");
    const rules = `${rulesInFull(own[0])} · Dealt to ${percent(own[0].penetration, 0)}`;
    return h("div", {}, h("h3", {}, title), faint(rules), table(title));
  }
  const element = panel(
    games.length > 1 ? "Games side by side" : "The ways to play",
    games.length > 1 && faint("Compare games by SCORE."),
    games.map(ways),
  );
  element.classList.add("wide");
  return element;
}
