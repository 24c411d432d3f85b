// One card on the felt, her answer to it, and the verdict.

import { answerInWords, cardInWords, edge, indexInWords, oneIn, twoFigures } from "./card-words.js";
import { card as playingCard, cardName } from "../shared/cards.js";
import { MOVES, OFFERS } from "../shared/description.js";
import { $, h, put } from "../shared/dom.js";
import { capital, listInWords, signedChips, total } from "../shared/words.js";

const KEYS = { ...MOVES, yes: { key: "y" }, no: { key: "n" } };

const pick = (items) => items[Math.floor(Math.random() * items.length)];

const drawHand = (label, cards, caption) =>
  h(
    "div",
    { class: "drill-hand", role: "group", "aria-label": label },
    h("div", { class: "cards", "--cards": cards.length }, cards.map(playingCard)),
    h("p", {}, caption),
  );

function historyOf({ after, free }) {
  const doubles = after.filter((move) => move === "double").length;
  const moves = [...new Set(after)].map((move) =>
    move === "double" && doubles > 1 ? `${doubles} doubles` : `a ${move}`,
  );
  return [after.length && `after ${listInWords(moves)}`, free && "a free hand"].filter(Boolean);
}

export class FlashCard {
  #buttons = Object.entries(KEYS).map(([answer, { key }]) =>
    h(
      "button",
      {
        type: "button",
        "data-answer": answer,
        "data-key": key.toUpperCase(),
        "aria-keyshortcuts": key.toUpperCase(),
        // The second half of a double click would answer the next card.
        onclick: ({ detail }) => detail < 2 && this.#answer(answer),
      },
      capital(answer),
    ),
  );
  #drill;
  #moves;
  #card;
  #on;

  /** `on.answered` takes the card and her answer, and `on.done` the card that she has finished. */
  constructor(page, on) {
    this.#on = on;
    put($("drill-answers"), this.#buttons);
    $("drill-next").addEventListener("click", ({ detail }) => {
      if (detail > 1) return;
      put($("drill-verdict"));
      on.done(this.#card);
    });
    document.addEventListener("keydown", (event) => page.hidden || this.#press(event));
  }

  /** It takes an answer of /flash-cards. */
  begin(drill) {
    this.#drill = drill;
    this.#moves = new Set(
      drill.cards.flatMap(({ offer, costs }) => (offer ? [] : Object.keys(costs))),
    );
    put($("drill-verdict"));
  }

  show(card) {
    this.#card = card;
    const deal = pick(card.examples);
    const his = deal.dealer.filter(Boolean);
    const told = deal.hole && `hole card is ${deal.hole}`;
    const count =
      card.count !== null &&
      `${this.#drill.true_count ? "True count" : "Count"} ${signedChips(card.count)}`;
    const hers = deal.hands.map((hand) => [total(hand.total), ...historyOf(deal)].join(", "));
    const question = OFFERS[card.offer]?.short_question ?? "Your move?";
    put(
      $("drill-felt"),
      drawHand("Dealer", deal.dealer, ["Dealer", told && `: ${told}`]),
      h("p", { class: "drill-question" }, count && h("b", {}, count), question),
      h(
        "div",
        { class: "drill-hands" },
        deal.hands.map(({ cards }, at) => drawHand("You", cards, capital(hers[at]))),
      ),
    );
    const held = deal.hands.map(
      ({ cards }, at) => `${listInWords(cards.map(cardName))}: ${hers[at]}`,
    );
    const shown = his.length && `Dealer: ${listInWords(his.map(cardName))}`;
    put($("drill-narration"), [...held, shown, told, count, question].filter(Boolean).join(". "));
    this.#keepingFocus(() => this.#offer(card));
  }

  /** Each move keeps its place from card to card. */
  #offer({ offer, costs }) {
    for (const button of this.#buttons) {
      const { answer } = button.dataset;
      button.disabled = !Object.hasOwn(costs, answer);
      button.hidden = offer ? button.disabled : !this.#moves.has(answer);
    }
    $("drill-answers").hidden = false;
    $("drill-next").hidden = true;
  }

  /** A button that is disabled or hidden would drop the keyboard's focus to the top of the page. */
  #keepingFocus(change) {
    if ($("drill").contains(document.activeElement)) $("drill").focus({ preventScroll: true });
    change();
  }

  #answer(answer) {
    const card = this.#card;
    const isMistake = card.losses[answer] > 0;
    put($("drill-verdict"), this.#verdict(card, answer, isMistake));
    this.#on.answered(card, answer);
    if (!isMistake) return this.#on.done(card);
    this.#keepingFocus(() => {
      $("drill-answers").hidden = true;
      $("drill-next").hidden = false;
    });
  }

  #verdict(card, answer, isMistake) {
    const [right, hers] = [card.right, answer].map((each) => answerInWords(card, each));
    const index =
      card.play && ` The index: ${indexInWords(card.play, this.#drill.indices[card.play])}.`;
    if (!isMistake) {
      const asGood = hers !== right && ` To ${hers} is at least as good.`;
      // The next card is up by now, and she might take this for its answer.
      const last = h("span", { class: "faint" }, "Last card: ");
      return [last, h("b", { class: "right" }, `✓ ${cardInWords(card)}: ${right}.`), asGood, index];
    }
    return [
      h("b", { class: "mistake" }, `✗ ${cardInWords(card)}: ${right}.`),
      index,
      ` To ${hers} costs ${twoFigures(card.costs[answer])} of a bet, on ${oneIn(card.frequency)} hands.`,
      ` That gives up ${edge(card.losses[answer])} of edge.`,
    ];
  }

  #press(event) {
    const { key, target } = event;
    if (event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    const isEnter = key === "Enter";
    // Enter belongs to whatever has the focus, and letters to whatever is being typed in.
    const fields = "select, input:not([type=checkbox])";
    if (target.matches(isEnter ? `a, button, summary, ${fields}` : fields)) return;
    if (!isEnter && !$("drill-keys").checked) return;
    const button = [...this.#buttons, $("drill-next")].find(
      ({ dataset }) => dataset.key.toLowerCase() === key.toLowerCase(),
    );
    if (!button || button.closest("[hidden]")) return;
    event.preventDefault();
    button.click();
  }
}
