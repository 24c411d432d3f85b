// Counts side by side: the choice of them, the question for /count, and its answer.

import { DESCRIPTION } from "../shared/description.js";
import { h, panel, sheet } from "../shared/dom.js";
import { COUNT_TITLES } from "./fields.js";
import { chips, percent } from "../shared/words.js";

const HELP = "Each is judged for your game, beside your own count. That takes some seconds each.";

export const countTitle = (name) => COUNT_TITLES[name] ?? name;

export class CountBoxes {
  #boxes = [];
  #list = h("div", { class: "fields" });
  element = h("div", { class: "list" }, h("p", { class: "faint" }, HELP), this.#list);

  /** As the setting `counts`. */
  get value() {
    return this.#boxes.flatMap(({ checked, value }) => (checked ? value : [])).join(",");
  }

  /** A link's own count gains a box. */
  show(counts) {
    const chosen = counts.toLowerCase().match(/[^\s,]+/g) ?? [];
    this.#boxes = [...new Set([...Object.keys(COUNT_TITLES), ...chosen])].map((value) =>
      h("input", { type: "checkbox", name: "counts", value, checked: chosen.includes(value) }),
    );
    const labelled = (box) => h("label", { class: "check" }, box, countTitle(box.value));
    this.#list.replaceChildren(...this.#boxes.map(labelled));
  }
}

/** Of the planner's fields, it takes those that /count does. Her own count comes first. */
export function countsQuestion({ count, counts, spread, ...others }) {
  const taken = DESCRIPTION.paths["/count"].get["x-spellings"];
  return {
    ...Object.fromEntries(Object.entries(others).filter(([name]) => name in taken)),
    ...(Number(spread) !== 0 && spread && { spread }),
    counts: `${count};${counts}`,
  };
}

export const countsPanel = (...children) => panel("Counts side by side", children);

export function judgedCounts({ counts, spread, penetration }) {
  const share = (figure) => figure?.toFixed(2) ?? "–";
  const row = (each) => [
    countTitle(each.count),
    [h("b", {}, each.score.toFixed(1)), h("small", {}, `± ${each.score_margin.toFixed(1)}`)],
    ...[each.betting_correlation, each.playing_efficiency, each.insurance_correlation].map(share),
  ];
  const headings = ["Count", "SCORE", "Betting", "Playing", "Insurance"];
  return [
    sheet("Counts", headings, counts.map(row), "wrapping"),
    h(
      "p",
      { class: "faint" },
      `Choose by SCORE. Here each count plays every round of a shoe dealt to ${percent(penetration, 0)}, without your mistakes, cover or habits, `,
      `with its best bets from 1 to ${chips(spread)} units and its own best index plays. `,
      "The other figures say how near it comes to perfect, which is 1, in each of its three jobs.",
    ),
  ];
}
