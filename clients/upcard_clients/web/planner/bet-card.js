// The bet at each count: the best, her own, or both side by side.

import { countTitle } from "./counts.js";
import { h, panel, sheet } from "../shared/dom.js";
import { rulesInFull } from "../rules/rule-phrases.js";
import { chips, percent, signed } from "../shared/words.js";
import { chance, count, kindOfCount, whose } from "./words.js";

/** Two plans may come from two runs, of which only one met the rarest counts. */
function betAt(wanted, plan) {
  const at = plan.by_count.findLast(({ count }) => count <= wanted) ?? plan.by_count[0];
  if (!at.bet) return "Sit out";
  const bet = at.spots === 1 ? chips(at.bet) : `${chips(at.bet)} on each of ${at.spots} spots`;
  return plan.enter_at !== null && wanted < plan.enter_at ? `${bet}, if already in` : bet;
}

function countInFull(plan) {
  const kept = `Count: ${countTitle(plan.count)}, as a ${kindOfCount(plan).toLowerCase()}`;
  if (plan.true_count && !plan.starting_count) return kept;
  return `${kept}, from ${plan.starting_count} at the shuffle`;
}

export function betCard(plans) {
  const last = plans.at(-1);
  const runs = [];
  for (const at of last.by_count) {
    const bets = plans.map((plan) => betAt(at.count, plan));
    if (String(runs.at(-1)?.bets) !== String(bets))
      runs.push({ bets, low: at.count, share: 0, won: 0 });
    const run = runs.at(-1);
    run.high = at.count;
    run.share += at.frequency;
    run.won += at.frequency * at.edge;
  }
  function counts({ low, high }, at) {
    const isLast = at === runs.length - 1;
    if (at === 0) return isLast ? "Any" : `${count(high)} or less`;
    if (isLast) return `${count(low)} or more`;
    return low === high ? count(low) : `${count(low)} to ${count(high)}`;
  }
  const row = (run, at) => [
    counts(run, at),
    ...run.bets.map((bet) => h("b", {}, bet)),
    `${signed((100 * run.won) / run.share, 2)}%`,
    chance(run.share),
  ];
  const bets = plans[0].own_ramp ? plans.map(whose) : ["Bet"];
  return panel(
    "Your bet card",
    sheet("Bet card", [kindOfCount(last), ...bets, "Edge", "Rounds"], runs.map(row), "wrapping"),
    h("p", {}, countInFull(last)),
    h("p", { class: "faint" }, `${rulesInFull(last)} · Dealt to ${percent(last.penetration, 0)}`),
  );
}
