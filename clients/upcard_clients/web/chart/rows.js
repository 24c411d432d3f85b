// A chart's rows, such as h16, p8, h16c4, h16f, h16d1, b68suited and 4.5: their sections, and their names for people.

import { withHalf } from "../shared/words.js";

const KINDS = { h: "Hard", s: "Soft", p: "Pair" };
const DOUBLED = { 1: "doubled", 2: "doubled twice" };
const MORE_CARDS = "More cards";
const BONUS_DRAWS = "Bonus draws";
const TOTAL = "Total";
const FREE_HANDS = "Free hands";
const AFTER_A_DOUBLE = "After a double";

export const FIRST_SECTIONS = [...Object.values(KINDS), TOTAL];

const AFTER_DOUBLING = {
  d: "a double doubles the whole stake again",
  r: "a surrender loses half of the whole stake",
};

/** Each with the note that stands under it. */
export const LATER_SECTIONS = {
  [MORE_CARDS]: "Use the last row that fits the hand. With none, play it by its total.",
  [BONUS_DRAWS]:
    "These two cards could draw to a bonus. Use the last row that fits, before any other table.",
  [FREE_HANDS]:
    "A free hand has none of your own money on it. Split it as the pairs' table says. With no row here, play it as any other hand.",
  [AFTER_A_DOUBLE]: "Use the last row that fits the hand. With none, stand.",
};

/** That of doubled hands explains only the moves that they make. */
export function noteOn(section, chart) {
  const note = LATER_SECTIONS[section];
  if (section !== AFTER_A_DOUBLE) return note;
  const cells = rowsIn(section, chart).flatMap((row) => Object.values(chart[row]));
  const moves = Object.entries(AFTER_DOUBLING)
    .filter(([letter]) => cells.some((cell) => cell.startsWith(letter)))
    .map(([, words]) => words);
  return moves.length ? `${note} Here ${moves.join(", and ")}.` : note;
}

const ROW = /^(?<kind>[hsp])(?<hand>[\dTA]+)(c(?<cards>\d+))?(d(?<doubles>\d))?(?<free>f)?$/;

const BONUS_ROW = /^b(?<low>\d)(?<high>\d)(?<suits>\w*)$/;
const TOTAL_ROW = /^[\d.]+$/;

function readRow(row) {
  const { kind, hand, cards = 0, doubles = 0, free } = ROW.exec(row).groups;
  return { kind, hand, cards: Number(cards), doubles: Number(doubles), free: Boolean(free) };
}

/** Of two rows that fit a hand, the one that holds comes last. */
function compareLaterRows(first, second) {
  const [a, b] = [first, second].map(readRow);
  return (
    a.doubles - b.doubles ||
    a.free - b.free ||
    a.kind.localeCompare(b.kind) ||
    a.cards - b.cards ||
    b.hand - a.hand
  );
}

export function rowsIn(section, chart) {
  const rows = Object.keys(chart).filter((row) => describeRow(row).section === section);
  if (section === TOTAL) return rows.sort((a, b) => a - b);
  if (section === BONUS_DRAWS) return rows;
  return section in LATER_SECTIONS ? rows.sort(compareLaterRows) : rows;
}

/** The `label` stands in the row's section, and the `name` can stand alone. */
export function describeRow(row) {
  if (TOTAL_ROW.test(row)) {
    const label = withHalf(row);
    return { section: TOTAL, label, name: `${TOTAL} ${label}` };
  }
  if (BONUS_ROW.test(row)) {
    const { low, high, suits } = BONUS_ROW.exec(row).groups;
    const label = `${low},${high} ${suits || "any suits"}`;
    return { section: BONUS_DRAWS, label, name: label };
  }
  return describeBlackjackRow(row);
}

function describeBlackjackRow(row) {
  const { kind, hand, cards, doubles, free } = readRow(row);
  const parts = [kind === "p" ? `${hand},${hand}` : hand];
  if (cards) parts.push(`${cards}+ cards`);
  if (doubles) parts.push(DOUBLED[doubles] ?? `doubled ${doubles} times`);
  if (free && doubles) parts.push("free");
  const label = parts.join(", ");
  const name = `${KINDS[kind]} ${label}`;
  if (!cards && !doubles && !free) return { section: KINDS[kind], label, name };
  const undoubled = free ? FREE_HANDS : MORE_CARDS;
  return {
    section: doubles ? AFTER_A_DOUBLE : undoubled,
    label: kind === "s" ? name : label,
    name: free && !doubles ? `${name}, free` : name,
    doubled: Boolean(doubles),
  };
}
