// The table's rules, as they are written on the felt.

import { titleOf, usualRulesInWords } from "../rules/rule-phrases.js";
import { valuesIn } from "../rules/rule-values.js";
import { latest, post } from "../shared/api.js";
import { FAMILIES, FIELDS } from "../shared/description.js";
import { $, h, put } from "../shared/dom.js";
import { signScrolling } from "../shared/scroll-sign.js";
import { capital, keyed, listInWords, plural } from "../shared/words.js";
import { HowToPlay } from "./how-to-play.js";
import { explainTerms } from "./game-terms.js";

/** The felt's second line. It is empty where insurance is not offered. */
function insuranceLettering(line, family) {
  const { insurance_pays, hole_card } = valuesIn(line);
  const odds = /^insurance(\d+):(\d+)$/.exec(insurance_pays);
  const { only_for } = FIELDS.find(({ name }) => name === "insurance_pays");
  const showsOneCard = hole_card !== "holeshown" && !line.split(" ").includes("facedown");
  const offered = odds && showsOneCard && only_for === family.name;
  return offered ? `INSURANCE PAYS ${odds[1]} TO ${odds[2]}` : "";
}

/** At each greeting, `listener` gets the fields of the dealer's `game` line, and his `rules` line. */
export function onGame(dealer, listener) {
  let line;
  dealer.on("rules", (...words) => (line = words.join(" ")));
  dealer.on("game", (...words) => listener(keyed(words), line));
}

/** `listener` gets all that this table has stated so far, each with its `name` and its `text`. */
export function onSideBets(dealer, listener) {
  let bets;
  dealer.on("game", () => listener((bets = [])));
  dealer.on("side_definition", (name, ...words) =>
    listener((bets = [...bets, { name, text: words.join(" ") }])),
  );
}

export function showRules(dealer) {
  const howToPlay = new HowToPlay();
  const foldOut = new FoldOut(dealer);
  let table;
  explainTerms(dealer);
  const word = latest(
    async (signal, bets) => {
      const side_bets = bets.map(({ text }) => text);
      const answer = await post("/rules", { rules: table.line, side_bets }, signal);
      howToPlay.show(table.title, table.family, answer);
      foldOut.show(answer);
      dealer.emit("side_words", answer.side_bets);
    },
    ({ message }) => howToPlay.wait(message),
  );
  onGame(dealer, (game, line) => {
    const family = FAMILIES.find(({ name }) => name === game.family);
    const pays = game.best_pays.replace(":", " TO ");
    table = { line, family, title: titleOf(game.name, line) };
    $("table-rules").textContent = usualRulesInWords(line, game.name);
    $("lettering").textContent = `${family.best_hand.toUpperCase()} PAYS ${pays}`;
    $("insurance-lettering").textContent = insuranceLettering(line, family);
    howToPlay.wait("Asking for this table's rules…");
    foldOut.clear();
  });
  onSideBets(dealer, word);
}

/** What is special at this table. She reads it as she sits down, and it folds at the deal. */
class FoldOut {
  #element = $("house-rules");
  #summary = h("summary");
  #list = h("ul", { tabindex: 0, "aria-label": "Special rules and side bets" });
  #look = signScrolling(this.#list);
  #isDealt = false;

  constructor(dealer) {
    put(this.#element, this.#summary, this.#list);
    dealer.on("card_player card_seat", () => {
      if (!this.#isDealt) this.#element.open = false;
      this.#isDealt = true;
    });
  }

  clear() {
    put(this.#list);
    this.#element.hidden = true;
    this.#isDealt = false;
  }

  show({ unusual, side_bets: bets }) {
    const item = (...parts) => h("li", {}, parts);
    const betItem = ({ title, summary }) => item(h("b", {}, `${title}:`), ` ${summary}`);
    const kinds = [
      bets.length && plural(bets.length, "side bet"),
      unusual.length && plural(unusual.length, "special rule"),
    ];
    put(this.#summary, capital(listInWords(kinds.filter(Boolean))));
    put(
      this.#list,
      bets.map(betItem),
      unusual.map((sentence) => item(sentence)),
    );
    this.#element.hidden = !this.#list.children.length;
    // Her last round at the table that she has just left may still be in view.
    this.#element.open = !this.#isDealt && !$("felt").querySelector(".card");
    this.#look();
  }
}
