// When to stake a side bet, and what it adds to a plan.

import { countTitle } from "./counts.js";
import { SIDE_BETS } from "../shared/description.js";
import { h, panel, sheet } from "../shared/dom.js";
import { chips, nameInWords, signed } from "../shared/words.js";
import { chance, count, kindOfCount, money, whole } from "./words.js";

const titleOf = (bet) => SIDE_BETS.find(({ name }) => name === bet)?.title ?? nameInWords(bet);

/** The verdict has said why, if it is never staked. */
export function sideBet(plan) {
  const { side } = plan;
  if (!side?.stake || side.edge === null) return null;
  const row = (name, win, figures) =>
    figures.ramp && [
      name,
      money(win),
      whole(figures.deviation_per_hour),
      figures.score.toFixed(1),
      chance(figures.risk_of_ruin),
    ];
  const rows = [
    row("Without it", plan.win_per_hour, plan),
    row("With it", side.total_win_per_hour, side),
  ].filter(Boolean);
  const headings = ["Bets", "Win for an hour", "Deviation", "SCORE", "Risk"];
  return panel(
    `The side bet: ${titleOf(side.bet)}`,
    h(
      "p",
      {},
      `Staking ${chips(side.stake)} from a ${kindOfCount(side).toLowerCase()} of ${count(side.from_count)} `,
      `by ${countTitle(side.count)}, in ${chance(side.played)} of rounds, wins `,
      `${money(side.win_per_hour)} ± ${money(side.win_margin)} an hour, at an edge of ${signed(100 * side.edge, 1)}%.`,
    ),
    side.ramp && sheet("With the side bet", headings, rows, "wrapping"),
    side.ramp &&
      side.ramp !== plan.ramp &&
      h("p", {}, `Your main bets are then ${inWords(side.ramp)}.`),
    h("p", { class: "faint" }, "The other panels are for the main bet alone."),
  );
}

function inWords(ramp) {
  if (ramp === "flat") return "all the minimum";
  const step = ([from, units]) => `${units} from ${count(Number(from))}`;
  const steps = ramp.split(" ").map((each) => step(each.split(":")));
  return `these, in minimum bets: ${steps.join(", ")}`;
}
