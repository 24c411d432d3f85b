// The dialog that teaches the game. All that it says of the game is the server's wording.

import { payTable } from "../rules/side-bet-words.js";
import { $, h, put } from "../shared/dom.js";
import { signScrolling } from "../shared/scroll-sign.js";

export class HowToPlay {
  #look = signScrolling($("this-game").parentElement);

  /** While there are no words for this table, none of another's may stay. */
  wait(news) {
    this.#put(h("p", { role: "status" }, news));
  }

  /** It takes an answer of /rules. */
  show(title, family, { in_words: words, unusual, side_bets: bets }) {
    const aim = `Get closer to ${family.best_total} than the dealer, without going over.`;
    const list = (sentences) => h("ul", {}, sentences.map(item));
    this.#put(
      h("h3", {}, title),
      h("p", {}, `${aim} Choose a bet, and press Deal.`),
      unusual.length > 0 && [h("h3", {}, "What is special here"), list(unusual)],
      Object.entries(words).map(([heading, sentences]) => {
        const unsaid = sentences.filter((sentence) => !unusual.includes(sentence));
        return unsaid.length > 0 && [h("h3", {}, heading), list(unsaid)];
      }),
      bets.map((bet) => [
        h("h3", {}, `Side bet: ${bet.title}`),
        h("p", {}, `${bet.terms.join(" ")} If no line is made, the stake is lost.`),
        payTable(bet),
      ]),
    );
  }

  #put(...parts) {
    put($("this-game"), parts);
    this.#look();
  }
}

function item(sentence) {
  const [, term, rest] = /^([A-Z][a-z]+)(: .*)$/.exec(sentence) ?? [];
  return h("li", {}, term ? [h("b", {}, term), rest] : sentence);
}
