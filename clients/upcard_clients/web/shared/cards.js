import { h, svg } from "./dom.js";

const RANKS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };
const SUITS = { C: ["clubs", "♣"], D: ["diamonds", "♦"], H: ["hearts", "♥"], S: ["spades", "♠"] };
// For each rank, the heights of the pips in the two side columns, and in the middle one.
const PIPS = {
  2: [[], [38, 102]],
  3: [[], [38, 70, 102]],
  4: [[38, 102], []],
  5: [[38, 102], [70]],
  6: [[38, 70, 102], []],
  7: [[38, 70, 102], [54]],
  8: [
    [38, 70, 102],
    [54, 86],
  ],
  9: [[36, 59, 81, 104], [70]],
  T: [
    [36, 59, 81, 104],
    [47, 93],
  ],
};

const index = (rank) => (rank === "T" ? "10" : rank);
const colour = (suit) => ("DH".includes(suit) ? "red" : "black");

export const rankName = ([rank]) => RANKS[rank] ?? rank;

export const cardName = (name) => `${rankName(name)} of ${SUITS[name[1]][0]}`;

function pip(suit, x, y, size) {
  const turn = y > 70 && size < 20 ? `rotate(180 ${x} ${y})` : null;
  return svg("use", {
    href: `#${suit}`,
    x: x - size / 2,
    y: y - size / 2,
    width: size,
    height: size,
    transform: turn,
  });
}

function face(rank, suit) {
  if (rank === "A") return pip(suit, 50, 70, 46);
  if (rank in PIPS) {
    const [sides, middle] = PIPS[rank];
    return [
      sides.map((y) => [pip(suit, 38, y, 17), pip(suit, 62, y, 17)]),
      middle.map((y) => pip(suit, 50, y, 17)),
    ];
  }
  return [
    svg("rect", { class: "court", x: 27, y: 28, width: 46, height: 84, rx: 4 }),
    svg("use", { class: "crown", href: `#${rank}`, x: 32, y: 40, width: 36, height: 24 }),
    pip(suit, 50, 85, 28),
  ];
}

/** With no name, it is face down. */
export function card(name) {
  const frame = (label, kind, ...parts) =>
    svg(
      "svg",
      { class: `card ${kind}`, viewBox: "0 0 100 140", role: "img", "aria-label": label },
      svg("rect", { class: "paper", width: 100, height: 140, rx: 8 }),
      parts,
    );
  if (!name) {
    const back = { x: 6, y: 6, width: 88, height: 128, rx: 4 };
    return frame(
      "face-down card",
      "back",
      svg("rect", back),
      svg("rect", { ...back, fill: "url(#weave)" }),
    );
  }
  const [rank, suit] = name;
  const corner = (transform) =>
    svg(
      "g",
      { transform },
      svg("text", { x: 14, y: 25, class: rank === "T" && "ten" }, index(rank)),
      pip(suit, 14, 35, 11),
    );
  return frame(
    cardName(name),
    colour(suit),
    corner(null),
    corner("rotate(180 50 70)"),
    face(rank, suit),
  );
}

/** A card within a line of text. */
export const smallCard = (name) =>
  h(
    "span",
    { class: `small-card ${colour(name[1])}`, role: "img", "aria-label": cardName(name) },
    index(name[0]),
    SUITS[name[1]][1],
  );
