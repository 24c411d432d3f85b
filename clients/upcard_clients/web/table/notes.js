// What is written under a seat's hands: its side bets, and whatever else is said of its round.

import { h, put } from "../shared/dom.js";
import { chips, listInWords, nameInWords, signedChips } from "../shared/words.js";

const sum = (amounts) => amounts.reduce((total, amount) => total + amount, 0);

/** A bet on each of her cards may make one line twice. */
const linesInWords = (lines) =>
  lines.length === 2 && lines[0] === lines[1]
    ? `${nameInWords(lines[0])} twice`
    : listInWords(lines.map(nameInWords));

/** A side bet has no `net` until it is settled. */
export function sideBetInWords({ name, stake, net, lines = [] }) {
  if (net === undefined) return `${nameInWords(name)} ${chips(stake)}`;
  const result = net ? `${net > 0 ? "pays" : "loses"} ${chips(Math.abs(net))}` : "pushes";
  const reason = lines.length ? ` for ${linesInWords(lines)}` : "";
  return `${nameInWords(name)} ${result}${reason}`;
}

const sideBetInBrief = ({ name, stake, net }) =>
  `${nameInWords(name)} ${net === undefined ? chips(stake) : signedChips(net)}`;

function asOne(bets) {
  const nets = bets.map(({ net }) => net);
  return {
    name: `${bets.length} sides`,
    stake: sum(bets.map(({ stake }) => stake)),
    net: nets.includes(undefined) ? undefined : sum(nets),
  };
}

export class Notes {
  element = h("span", { class: "note" });
  #brief;
  #remarks = new Map();
  #sideBets = new Map();

  /** Another seat's are `brief`, and its side bets have a sum that shows where room is short. */
  constructor(brief) {
    this.#brief = brief;
  }

  get hasSideBets() {
    return this.#sideBets.size > 0;
  }

  clear() {
    this.#remarks.clear();
    this.#sideBets.clear();
    this.#draw();
  }

  /** Each subject has one remark, which its next replaces. */
  remark(subject, text) {
    this.#remarks.set(subject, text);
    this.#draw();
  }

  stake(name, stake) {
    if (stake) this.#sideBets.set(name, { name, stake });
    else this.#sideBets.delete(name);
    this.#draw();
  }

  settle(result) {
    this.#sideBets.set(result.name, { ...this.#sideBets.get(result.name), ...result });
    this.#draw();
  }

  #draw() {
    const inWords = this.#brief ? sideBetInBrief : sideBetInWords;
    const drawn = (bet, kind) =>
      h("span", { class: kind, "data-sign": Math.sign(bet.net ?? 0) }, inWords(bet));
    const bets = [...this.#sideBets.values()];
    const parts = [
      ...bets.map((bet) => drawn(bet, "side-bet")),
      ...(this.#brief && bets.length > 1 ? [drawn(asOne(bets), "side-sum")] : []),
      ...[...this.#remarks.values()].filter(Boolean).map((text) => h("span", {}, text)),
    ];
    put(
      this.element,
      parts.map((part, at) => [at > 0 && !this.#brief && " · ", part]),
    );
  }
}
