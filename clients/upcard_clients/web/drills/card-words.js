// A flash card and its figures, in words.

import { describeRow } from "../chart/rows.js";
import { OFFERS } from "../shared/description.js";
import { capital, percent, signedChips } from "../shared/words.js";

const TWO_FIGURES = { maximumSignificantDigits: 2 };

export const twoFigures = (share) => `${(100 * share).toLocaleString("en", TWO_FIGURES)}%`;

/** A small edge keeps two figures, so that no mistake reads as free. */
export const edge = (share) => (share < 0.001 ? twoFigures(share) : percent(share));

export const oneIn = (frequency) => `1 in ${(1 / frequency).toLocaleString("en", TWO_FIGURES)}`;

export function answerInWords({ offer }, answer) {
  if (!offer) return answer;
  return answer === "yes" ? OFFERS[offer].deed : OFFERS[offer].declining;
}

function against(column) {
  const [first, second] = column.split(" ");
  if (first === "none") return "";
  if (first === "total") return ` against ${second.replace(/^A(.)/, "A,$1")}`;
  const upcard = { A: "an ace", T: "10" }[first] ?? first;
  return ` against ${upcard}${second ? ` with a ${second} hole card` : ""}`;
}

function subjectOf({ offer, row, examples: [{ hands }] }) {
  if (!offer) {
    const { name } = describeRow(row);
    // Such a card is for the hands that may not make the first move of their row.
    const isLater = hands[0].cards.length > 2 && /^[hs]\d+$/.test(row);
    return isLater ? `${name}, 3+ cards,` : name;
  }
  if (!row) return capital(offer);
  const hand =
    row === "natural"
      ? "a natural"
      : describeRow(row).name.replace(/^./, (first) => first.toLowerCase());
  return `Two hands, the better being ${hand},`;
}

export function cardInWords(card) {
  const at = card.count === null ? "" : ` at ${signedChips(card.count)}`;
  return subjectOf(card) + against(card.column) + at;
}

/** As in "stand at +2 or more". */
export function indexInWords(play, index) {
  const words = play.split(" ");
  if (words.at(-1) === "below") return `${words.at(-2)} below ${signedChips(index)}`;
  return `${OFFERS[play]?.deed ?? words.at(-1)} at ${signedChips(index)} or more`;
}
