// Asks for the exact values at every decision, shows them on request, and prices her mistakes.

import { OFFERS } from "../shared/description.js";
import { $, h, put } from "../shared/dom.js";
import { keep, keepTicked, recall } from "../shared/kept.js";
import { valueBars } from "../shared/values.js";
import { capital, keyed, plural, signed, signedChips } from "../shared/words.js";

const NEW_SITTING = { decisions: 0, mistakes: 0, cost: 0, net: 0, rest: 0 };
const cost = (amount) => `${amount < 0.01 ? amount.toPrecision(1) : amount.toFixed(2)} chips`;

function choiceInWords(prompt, choice) {
  const { deed, declining } = OFFERS[prompt] ?? {};
  return { yes: deed, no: declining, round: "this round" }[choice] ?? choice;
}

function addVerdict(...parts) {
  const verdicts = $("coach-verdict");
  verdicts.append(h("p", {}, parts));
  verdicts.scrollTop = verdicts.scrollHeight;
}

export class Coach {
  #dealer;
  #felt;
  #indexPlays;
  #asked = []; // decisions whose values are on their way, in order
  #now = null; // the decision that she faces
  #last = null; // and the one before it
  #off = ""; // why this table gives no advice
  #bet = null; // The dealer's values are for each chip of the round's first stake.
  #sitting = recall("coach", { ...NEW_SITTING });
  #newRound = false; // The last round's verdicts stay until the next is dealt.

  constructor(dealer, felt, indexPlays) {
    this.#indexPlays = indexPlays;
    this.#dealer = dealer;
    this.#felt = felt;
    this.#showTotal();
    dealer.on("open", () => (this.#asked = []));
    dealer.on("sitting", () => this.#begin());
    dealer.on("prompt", (prompt) => this.#face(prompt));
    dealer.on("answer", (word) => this.#note(word));
    dealer.on("joined", () => (this.#off = ""));
    dealer.on("new_hand", () => (this.#newRound = true));
    dealer.on("card_player card_seat", () => {
      if (this.#newRound) put($("coach-verdict"));
      this.#newRound = false;
    });
    dealer.on("new_hand joined", () => (this.#bet = null));
    dealer.on("player_hand", (_id, _total, stake) => (this.#bet ??= Number(stake)));
    dealer.on("ev", (...words) => this.#learn({ values: keyed(words) }));
    dealer.on("no_advice", (code, cause) => {
      if (code === "advice_off") this.#off = cause;
      this.#learn({ cause });
    });
    dealer.on("error", (code) => code === "not_your_turn" && this.#asked.shift());
    dealer.on("round_result", (net) => {
      this.#sitting.net += Number(net);
      this.#sitting.rest = this.#sitting.net + this.#sitting.cost;
      this.#showTotal();
    });
    $("coach-ask").addEventListener("click", () => this.#request());
    keepTicked($("coach-always"));
    $("coach-always").addEventListener("change", ({ target }) => target.checked && this.#request());
  }

  #begin() {
    this.#sitting = { ...NEW_SITTING };
    put($("coach-verdict"));
    this.#showTotal();
    this.#show();
  }

  #face(prompt) {
    this.#last = this.#now;
    this.#now = prompt && { prompt, wanted: $("coach-always").checked && prompt !== "bet" };
    $("coach-ask").disabled = !prompt;
    if (prompt && prompt !== "bet") this.#ask();
    this.#show();
  }

  #ask() {
    if (this.#now.asked || this.#off) return;
    this.#now.asked = true;
    this.#asked.push(this.#now);
    this.#dealer.send("ev", true);
  }

  #request() {
    if (!this.#now) return;
    this.#now.wanted = true;
    this.#ask();
    this.#show();
  }

  #learn({ values, cause }) {
    const decision = this.#asked.shift();
    if (!decision) return;
    const { best, ...each } = values ?? {};
    const numbers = Object.entries(each).map(([choice, value]) => [choice, Number(value)]);
    Object.assign(decision, { best, cause, values: values && Object.fromEntries(numbers) });
    this.#judge(decision);
    this.#show();
  }

  #note(word) {
    const { prompt } = this.#last;
    if (prompt === "bet") return;
    const hand = capital(this.#felt.nameHand(prompt));
    Object.assign(this.#last, {
      chosen: word,
      bet: this.#bet,
      hand,
      indexed: this.#indexPlays.right,
    });
    this.#judge(this.#last);
  }

  /** Once both her choice and the values are in, whichever came first. */
  async #judge({ prompt, values, best, chosen, bet, hand, indexed }) {
    if (!values || !Object.hasOwn(values, chosen)) return;
    const name = (choice) => choiceInWords(prompt, choice);
    const lost = (values[best] - values[chosen]) * bet;
    const isIndexPlay = lost > 0 && indexed && (await indexed) === chosen;
    this.#sitting.decisions += 1;
    if (isIndexPlay) {
      addVerdict(
        h("b", { class: "right" }, `✓ ${hand}. Right to ${name(chosen)}, by your index.`),
        h(
          "span",
          { class: "compared" },
          ` For the very cards left, to ${name(best)} was better by ${cost(lost)}.`,
        ),
      );
    } else if (lost > 0) {
      this.#sitting.mistakes += 1;
      this.#sitting.cost += lost;
      const compared = `${signed(values[best])} against ${signed(values[chosen])} to ${name(chosen)}`;
      addVerdict(
        h("b", { class: "mistake" }, `✗ ${hand}. Best was to ${name(best)}`),
        h("span", { class: "compared" }, `: ${compared}`),
        `. That cost ${cost(lost)}.`,
      );
    } else addVerdict(h("b", { class: "right" }, `✓ ${hand}. Right to ${name(chosen)}.`));
    this.#showTotal();
  }

  #show() {
    const { prompt, wanted, values, cause = this.#off } = this.#now ?? {};
    if (wanted && values) {
      const named = Object.entries(values).map(([choice, value]) => [
        choiceInWords(prompt, choice),
        value,
      ]);
      put(
        $("coach-values"),
        valueBars(Object.fromEntries(named)),
        h("p", { class: "faint" }, "Exact, per chip of the first bet, for the cards left."),
      );
    } else {
      put(
        $("coach-values"),
        (wanted || this.#off) && cause && h("p", { class: "faint" }, `${capital(cause)}.`),
      );
    }
  }

  #showTotal() {
    keep("coach", this.#sitting);
    const { decisions, mistakes, cost: lost } = this.#sitting;
    const rest = signedChips(Math.round(100 * this.#sitting.rest) / 100);
    $("coach-total").textContent = !decisions
      ? "Ask for the exact value of each choice. I price your mistakes either way."
      : `${plural(mistakes, "mistake")} in ${plural(decisions, "decision")}${mistakes ? `, costing ${cost(lost)}` : ""}. Luck and the house edge: ${rest}.`;
  }
}
