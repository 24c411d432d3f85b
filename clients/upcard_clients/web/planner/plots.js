// A plan's two pictures: the edge at each count, and the spread of bankrolls.

import { h, panel, sheet, svg } from "../shared/dom.js";
import { chips, signed } from "../shared/words.js";
import { kindOfCount, whole } from "./words.js";

const [WIDTH, HEIGHT] = [380, 220];
const PLOT = { left: 58, right: WIDTH - 26, top: 10, bottom: HEIGHT - 38 };
const RAREST_COUNT = 0.001; // The large edges of rarer counts would dwarf the rest.
const SHARES = ["low", "median", "high"];
const LISTED = [10, 50, 100]; // in hundredths of the longest time

/** An axis has room for six digits. */
const short = (amount) =>
  amount < 1e6 ? chips(amount) : amount.toLocaleString("en", { notation: "compact" });

/** Round numbers that span the range. */
function ticks(low, high) {
  const rough = (high - low || 1) / 5;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].map((each) => each * power).find((each) => each >= rough);
  const first = Math.floor(low / step);
  return Array.from({ length: Math.ceil(high / step) - first + 1 }, (_, at) => (first + at) * step);
}

const scale = (low, high, from, to) => (value) =>
  from + ((value - low) / (high - low || 1)) * (to - from);

/** An axis has its `range`, its `ticks` and their `text`. `marks` draws with the two scales. */
function plot(description, across, up, marks) {
  const x = scale(...across.range, PLOT.left, PLOT.right);
  const y = scale(up.ticks[0], up.ticks.at(-1), PLOT.bottom, PLOT.top);
  const level = (value) => [
    svg("line", { x1: PLOT.left, x2: PLOT.right, y1: y(value), y2: y(value) }),
    svg("text", { x: PLOT.left - 6, y: y(value) + 4, class: "end" }, up.text(value)),
  ];
  const place = (value) => svg("text", { x: x(value), y: PLOT.bottom + 16 }, across.text(value));
  return svg(
    "svg",
    { class: "plot", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": description },
    up.ticks.map(level),
    across.ticks.map(place),
    svg("text", { x: (PLOT.left + PLOT.right) / 2, y: HEIGHT - 4 }, across.title),
    marks(x, y),
  );
}

export function edgeByCount(plan) {
  const shown = plan.by_count.filter(({ frequency }) => frequency >= RAREST_COUNT);
  const counts = shown.map(({ count }) => count);
  const edges = shown.map(({ edge }) => 100 * edge);
  const range = [counts[0] - 0.5, counts.at(-1) + 0.5];
  const isInRange = (count) => Number.isInteger(count) && count > range[0] && count < range[1];
  const across = {
    title: kindOfCount(plan),
    range,
    ticks: ticks(...range).filter(isInRange),
    text: (count) => signed(count, 0),
  };
  const up = {
    ticks: ticks(Math.min(0, ...edges), Math.max(0, ...edges)),
    text: (edge) => `${chips(edge)}%`,
  };
  const say = (count, at) => `${signed(edges[at], 2)}% at ${signed(count, 0)}`;
  const bars = (x, y) =>
    counts.map((count, at) =>
      svg(
        "rect",
        {
          class: edges[at] > 0 ? "gain" : "loss",
          x: x(count - 0.4),
          width: x(0.8) - x(0),
          y: y(Math.max(0, edges[at])),
          height: Math.abs(y(edges[at]) - y(0)),
        },
        svg("title", {}, say(count, at)),
      ),
    );
  return panel(
    "The edge by count",
    plot(`Your edge: ${counts.map(say).join(", ")}`, across, up, bars),
    h(
      "p",
      { class: "faint" },
      "Above 0, a bet wins in the long run. Counts that come less than once in 1,000 rounds are left out.",
    ),
  );
}

export function spreadOfBankrolls(plan, { bankroll }) {
  const points = [{ hours: 0, low: 0, median: 0, high: 0 }, ...plan.by_hours];
  const last = points.at(-1).hours;
  const hours = ticks(0, last).filter((each) => each <= last);
  const across = { title: "Hours played", range: [0, last], ticks: hours, text: short };
  const highest = Math.max(...points.map(({ high }) => high));
  const up = { ticks: ticks(0, bankroll + highest), text: short };
  function band(x, y) {
    const [low, median, high] = SHARES.map((share) =>
      points.map((point) => `${x(point.hours)},${y(bankroll + point[share])}`),
    );
    return [
      svg("polygon", { points: [...low, ...high.toReversed()].join(" ") }),
      svg("polyline", { points: median.join(" ") }),
    ];
  }
  const isListed = ({ hours }) => LISTED.includes(Math.round((100 * hours) / last));
  const row = (point) => [
    chips(point.hours),
    ...SHARES.map((share) => whole(bankroll + point[share])),
  ];
  return panel(
    plan.own_ramp ? "Your bankroll, with your ramp" : "Your bankroll in the long run",
    plot("Bankrolls by hours played. The table below has the figures.", across, up, band),
    sheet("Bankrolls", ["Hours", "Unlucky", "Middle", "Lucky"], points.filter(isListed).map(row)),
    h(
      "p",
      { class: "faint" },
      "Of 20 players who keep to these bets, 18 are in the band. One does worse than Unlucky, and one better than Lucky.",
    ),
  );
}
