// A player's past rounds, a page at a time.

import { get, query } from "../shared/api.js";
import { smallCard } from "../shared/cards.js";
import { $, h, put, sheet } from "../shared/dom.js";
import { sideBetTitle } from "./tables.js";
import { timeInWords } from "../shared/times.js";
import { chips, plural, signedChips } from "../shared/words.js";

const PAGE = 15;

/** The page begins at round number `start`, or else at the newest. */
export async function showHistory(name, start, signal) {
  const player = `/players/${encodeURIComponent(name)}`;
  const link = (text, first) =>
    h("a", { class: "button", href: `/room?${query({ player: name, start: first })}` }, text);
  const path = `${player}/rounds?${query({ limit: PAGE, ...(start && { start }) })}`;
  const [totals, { rounds, next }] = await Promise.all([get(player, signal), get(path, signal)]);
  const first = Math.min(Number(start) || totals.rounds, totals.rounds);
  const shown = totals.rounds - totals.hidden;
  const csv = `/rounds?player=${encodeURIComponent(name)}&format=csv`;
  const headings = ["Round", "Net", "Hands", "Dealer", "Bet", "Decisions", "Table"];
  put(
    $("history"),
    h("h2", {}, `Past rounds: ${totals.name}`),
    h(
      "p",
      { class: "faint" },
      `${plural(totals.rounds, "round")}, and a bankroll of ${chips(totals.bankroll)}.`,
    ),
    totals.hidden > 0 &&
      h("p", {}, `Hidden until the table closes: ${plural(totals.hidden, "round")}.`),
    rounds.length > 0 && sheet("Rounds", headings, rounds.map(row), "rounds"),
    shown > 0 && [
      !rounds.length &&
        h("p", {}, `Those of this page are hidden. The download has the other ${chips(shown)}.`),
      h(
        "div",
        { class: "inline" },
        first < totals.rounds && link("Newer", Math.min(first + PAGE, totals.rounds)),
        next && link("Older", first - PAGE),
        h("a", { class: "button", href: csv, download: `${totals.name}.csv` }, "Download CSV"),
      ),
    ],
  );
  $("history").hidden = false;
  $("history").focus();
}

const inWords = (decision) =>
  decision
    .replace(/^zap:(.*):(.*)$/, "zap $1 $2")
    .replace(/^side:(.*):(.*)$/, (_, bet, stake) => `${stake} on ${sideBetTitle(bet)}`);

const row = ({ number, ended, table, bet, net, hands, dealer, decisions }) => [
  [h("b", {}, number), h("small", {}, timeInWords(ended))],
  signedChips(net),
  hands.map((cards) => h("div", {}, cards.map(smallCard))),
  dealer.map(smallCard),
  chips(bet),
  bet ? decisions.map(inWords).join(", ") : "no bet",
  table,
];
