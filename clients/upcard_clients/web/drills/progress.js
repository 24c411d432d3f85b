// The edge that she is giving up.

import { answerInWords, cardInWords, edge } from "./card-words.js";
import { $, h, put, sheet } from "../shared/dom.js";
import { chips, plural } from "../shared/words.js";

const MOST_MISTAKES = 8;

function aboutUnseen({ unseen, covered, guess }) {
  if (!unseen) return "You have seen every card.";
  const share = `${Math.ceil(100 * (1 - covered))}%`;
  const leftOut = `That leaves out the ${plural(unseen, "card")} that you have not seen, with ${share} of what is at stake.`;
  return guess
    ? `${leftOut} If you know them no better than you knew the others, they cost about ${edge(guess)} more.`
    : leftOut;
}

export function showProgress(progress) {
  const { seen, unseen, covered, givenUp, atFirst, mistakes } = progress;
  $("drill-reset").hidden = !seen;
  if (!seen) {
    const invitation = `You have seen none of the ${chips(unseen)} cards, so the edge that you give up is not yet known.`;
    return put($("drill-progress"), h("p", {}, invitation));
  }
  const rows = mistakes
    .slice(0, MOST_MISTAKES)
    .map(({ card, loss }) => [cardInWords(card), answerInWords(card, card.right), edge(loss)]);
  put(
    $("drill-progress"),
    h(
      "p",
      {},
      h("strong", { class: "figure" }, edge(givenUp)),
      ` of your bets, on the ${plural(seen, "card")} that you have seen.`,
      edge(atFirst) !== edge(givenUp) && ` Your first answers gave up ${edge(atFirst)}.`,
    ),
    h("meter", {
      value: covered,
      "aria-label": "The share of what is at stake that you have seen",
    }),
    h("p", { class: "faint" }, aboutUnseen(progress)),
    rows.length > 0 &&
      sheet("Your costliest mistakes", ["Costliest mistakes", "Right", "Edge"], rows, "wrapping"),
  );
}
