// The panels of the calculator's answer.

import { card } from "../shared/cards.js";
import { h, panel, sheet } from "../shared/dom.js";
import { rulesInFull } from "../rules/rule-phrases.js";
import { valueBars } from "../shared/values.js";
import { capital, percent, signed, withHalf } from "../shared/words.js";

const MOVES = ["stand", "hit", "double", "split", "surrender", "zap", "early_surrender"];
const PLACES = 6;
const SIZES = ["small", "medium", "large"];

const inWords = (move) => move.replace("_", " ");

/** An early surrender is never worse than a late one, so it is the one that `best` means. */
const bestMove = (answer) =>
  answer.best === "surrender" && "early_surrender" in answer ? "early_surrender" : answer.best;

export const summary = (answer) =>
  `Best: ${inWords(bestMove(answer))}, at ${signed(answer[bestMove(answer)])}.`;

/** Cards with no suit are of mixed suits, and a deck with no pip tens has only pictures. */
function drawn(hand, rules, suits = "SHCD") {
  const spare = [...suits].filter((suit) => !hand.includes(suit));
  const draw = ([value, suit], at) => {
    const rank = value === "T" && /nopips\S*10/.test(rules) ? "K" : value;
    return card(rank + (suit ?? spare[at % spare.length] ?? "S"));
  };
  return h("div", { class: "cards" }, hand.split(",").map(draw));
}

function matchup(hands, { upcard, hole, rules }) {
  const isSize = SIZES.includes(hole);
  const his = hole && !isSize ? `${upcard},${hole}` : upcard;
  return h(
    "div",
    { class: "matchup" },
    hands.map((hand) => drawn(hand, rules)),
    upcard !== "none" && ["against", drawn(his, rules, "DC"), isSize && `and a ${hole} card`],
  );
}

export function choices(answer) {
  const legal = MOVES.filter((move) => move in answer).map((move) => [inWords(move), answer[move]]);
  return panel(
    `Best: ${inWords(bestMove(answer))}`,
    matchup([answer.hand], answer),
    answer.ended && h("p", {}, `You have no choice: ${answer.ended}.`),
    valueBars(Object.fromEntries(legal), PLACES),
    h("p", { class: "faint" }, `For each unit bet. ${rulesInFull(answer)}`),
    "early_surrender" in answer &&
      h(
        "p",
        { class: "faint" },
        "These values assume that the dealer has no blackjack. An early surrender also saves half your bet when he has one, and that saving is counted in.",
      ),
  );
}

export function switchChoices(answer) {
  const { keep, kept_hands: kept, switched_hands: switched } = answer;
  const row = (name, hands) => [name, ...hands.map(({ hand, ev }) => `${hand}: ${signed(ev)}`)];
  return panel(
    `Best: ${answer.best}`,
    matchup(
      kept.map(({ hand }) => hand),
      answer,
    ),
    valueBars({ keep, switch: answer.switch }, PLACES),
    sheet(
      "Each hand's value",
      ["Hands", "First", "Second"],
      [row("As dealt", kept), row("Switched", switched)],
    ),
    h("p", { class: "faint" }, `For a unit bet on each hand. ${rulesInFull(answer)}`),
  );
}

export function multipliers({ xh, ph, evx, ev_pair: evPair, ev, expected_hands: hands }) {
  const row = (_, k) => [
    k,
    ...[xh[k], evx[k], ph[k], evPair[k], xh[k] * evx[k] + ph[k] * evPair[k]].map((n) =>
      signed(n, PLACES),
    ),
  ];
  const sum = ["Sum", "", "", "", "", h("b", {}, signed(ev, PLACES))];
  return panel(
    "What makes up the split",
    h("p", {}, "Expected hands: ", h("b", {}, hands.toFixed(4)), "."),
    sheet(
      "Multipliers",
      ["k", "xh", "evx", "ph", "ev_pair", "Term"],
      [...xh.map(row), sum],
      "multipliers",
    ),
    h(
      "p",
      { class: "faint" },
      "With k more pair cards gone, evx is the value of one split hand, and ev_pair that of one that draws a pair card. Each term is xh × evx + ph × ev_pair.",
    ),
  );
}

/** Each `[label, odds]`: his totals in order, and then his other endings. */
function endings({ dealer, push_on_22: push }) {
  const isTotal = ([name]) => !Number.isNaN(Number(name));
  const { bust = 0, ...others } = dealer;
  const totals = Object.entries(others).filter(isTotal);
  return [
    ...totals.sort(([a], [b]) => a - b).map(([total, odds]) => [withHalf(total), odds]),
    ...Object.entries(others).filter((ending) => !isTotal(ending)),
    ...(push
      ? [
          ["22", push],
          ["23+", bust - push],
        ]
      : [["bust", bust]]),
  ];
}

export function dealerOdds(answer) {
  const odds = endings(answer);
  const most = Math.max(...odds.map(([, share]) => share));
  const column = ([outcome, share]) =>
    h(
      "li",
      {},
      h("span", {}, capital(outcome)),
      h("span", { class: "column", "--share": share / most }),
      h("span", {}, percent(share, 1)),
    );
  return panel(
    "How the dealer ends, if you stand",
    h("ol", { class: "odds" }, odds.map(column)),
    answer.push_on_22 &&
      h(
        "p",
        { class: "faint" },
        "His 22 only pushes this hand. He busts, and pays it, on 23 or more.",
      ),
  );
}
