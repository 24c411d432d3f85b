// How numbers and the protocol's words are shown.

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

export const chips = (amount) => Number(amount).toLocaleString("en", { maximumFractionDigits: 3 });

export const signedChips = (amount) => (amount > 0 ? "+" : "") + chips(amount);

export const signed = (value, places = 4) => (value > 0 ? "+" : "") + value.toFixed(places);

export const percent = (share, places = 2) => `${(100 * share).toFixed(places)}%`;

/** A share as she has typed it, for the server. A bare 75 can only mean 75%. */
export const asShare = (text) => (Number(text) > 1 ? `${text}%` : text);

export const plural = (count, noun) => `${chips(count)} ${noun}${count === 1 ? "" : "s"}`;

/** A soft total is negative on the wire. */
export const total = (points) =>
  points < 0 && points > -21 ? `soft ${-points}` : String(Math.abs(points));

/** A total such as `0.5` or `5.5`. */
export const withHalf = (text) => text.replace(/^0?(.*)\.5$/, "$1½");

/** `name=value` words, as an object. */
export const keyed = (words) => Object.fromEntries(words.map((word) => word.split("=")));

/** The name of a side bet, of a line of its pay table, or of a bonus. */
export const nameInWords = (name) =>
  name
    .replace("-plus-", "+")
    .replaceAll("-", " ")
    .replace(/^natural (\w+)$/, (_, suit) => `natural in ${suit === "suited" ? "one suit" : suit}`)
    .replace(/^(\d) card/, "$1-card")
    .replace(/^\d{3}/, (ranks) => [...ranks].join("-"));

export const listInWords = (items) => new Intl.ListFormat("en-GB").format(items);
