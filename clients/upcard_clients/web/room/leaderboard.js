// A ranked table's standings, a page at a time, with one player's row always in view.

import { h, sheet } from "../shared/dom.js";
import { chips, plural, signed, signedChips } from "../shared/words.js";

export const PAGE = 50;
const IN_VIEW = 5; // A row that is further down is repeated at the top.

const columnsAt = ({ passing, seats }) => ({
  Place: "By score. “Could be” gives the places that are too close to call.",
  Player: "Choose a name for that player's past rounds.",
  Score: [
    "The chips won for each round, with the luck of the cards taken out.",
    "Everyone is scored over the same number of rounds.",
    `One that you ${passing ? "sat out or " : seats > 1 ? "missed or " : ""}have not played counts for no more than you have proved.`,
    "A lead of more than your ± is clear.",
  ].join(" "),
  Won: "The chips really won or lost, luck and all.",
});

const note = (text) => h("small", {}, text);

/** It says what she needs only if she can still get it. */
function whyNoPlace({ unranked, bets, rounds }, { table, closed, standings }) {
  const needed = standings.rounds_to_rank;
  const left = closed ? 0 : (table.rounds_each ?? Infinity) - rounds;
  if (unranked === "not_an_entrant") return "no place: not an entrant";
  if (unranked === "one_shoe")
    return left > 0 ? "needs a round from a second shoe" : "no place: played only one shoe";
  return needed - bets <= left
    ? `needs ${plural(needed - bets, "more round")} with a bet`
    : `no place: bet in ${chips(bets)} of the ${chips(needed)} rounds needed`;
}

function row(player, view, id) {
  const isSought = player.name === view.standings.found?.name;
  const href = `/room?player=${encodeURIComponent(player.name)}`;
  return [
    [
      player.rank ?? "–",
      player.best_rank !== player.worst_rank &&
        note(`could be ${player.best_rank}–${player.worst_rank}`),
    ],
    [
      h("a", { id, href, "aria-current": isSought && "true" }, player.name),
      player.name === view.you && " (you)",
      player.unranked && note(whyNoPlace(player, view)),
    ],
    [
      signed(player.score),
      player.score_margin !== null && note(` ± ${player.score_margin.toFixed(4)}`),
    ],
    [signedChips(player.net), note(`in ${plural(player.rounds + player.watched, "round")}`)],
  ];
}

function pages({ standings: { name, players, total }, start }, turnTo) {
  const last = start + players.length - 1;
  // A disabled button would drop the keyboard's focus.
  const button = (word, first, isThere) =>
    h(
      "button",
      {
        id: `${word}-${name}`,
        "aria-label": `${word} players at ${name}`,
        "aria-disabled": !isThere && "true",
        onclick: () => isThere && turnTo(name, first),
      },
      word,
    );
  return h(
    "div",
    { class: "inline pages" },
    h("p", {}, `Players ${chips(start)} to ${chips(last)} of ${chips(total)}`),
    button("Previous", start - PAGE, start > 1),
    button("Next", start + PAGE, last < total),
  );
}

/**
 * `view` has the `table`, whether it has `closed`, its `standings` from the row `start`, the name
 * that is `sought`, and `you`, her own. `turnTo` takes the table's name and a first row.
 */
export function board(view, turnTo) {
  const { table, closed, standings, sought, you } = view;
  const { name, players, found, total, rounds_to_rank: needed } = standings;
  const isPinned = found && !players.slice(0, IN_VIEW).some((each) => each.name === found.name);
  const rows = players.map((player) => row(player, view, `player-${name}-${player.name}`));
  if (isPinned) rows.unshift(row(found, view, `found-${name}`));
  const columns = columnsAt(table);
  const kind = `standings wrapping${isPinned ? " pinned" : ""}`;
  const absent = sought === you ? "You have not" : `Nobody named “${sought}” has`;
  const meaning = ([column, words]) => [h("dt", {}, column), h("dd", {}, words)];
  return h(
    "section",
    { class: "panel", id: `board-${name}`, tabindex: -1 },
    h("h2", {}, `${closed ? "Final standings" : "Leaderboard"}: ${name}`),
    total === 0 && h("p", {}, closed ? "Nobody played here." : "Nobody has played here yet."),
    total > 0 && sought && !found && h("p", {}, `${absent} played here.`),
    total > PAGE && pages(view, turnTo),
    total > 0 && sheet(`Standings at ${name}`, Object.keys(columns), rows, kind),
    h(
      "p",
      { class: "faint" },
      `A place takes ${plural(needed, "round")} with a bet, from two shoes or more.`,
    ),
    total > 0 && h("dl", { class: "terms faint" }, Object.entries(columns).map(meaning)),
  );
}
