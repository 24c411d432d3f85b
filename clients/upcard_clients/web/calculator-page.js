import { get, latest, query } from "./api.js";
import { card } from "./cards.js";
import { $, h, panel, put, sheet } from "./dom.js";
import { markField, RulesForm } from "./rules-form.js";
import { valueBars } from "./values.js";
import { capital, percent, rulesInWords, signed } from "./words.js";

const VALUES = [..."A23456789T"];
const MOVES = ["stand", "hit", "double", "split", "surrender", "early_surrender"];
const PLACES = 6;
const ONE_DECK = [4, 4, 4, 4, 4, 4, 4, 4, 4, 16]; // to start from, in place of an infinite shoe

export function calculatorPage(page) {
  const { hand, upcard } = $("hand-form").elements;
  const { counted, strategy } = $("shoe-form").elements;
  const rules = new RulesForm($("shoe-form"));
  const counts = VALUES.map(() =>
    h("input", { name: "shoe", inputmode: "numeric", autocomplete: "off" }),
  );
  put(
    $("counts"),
    VALUES.map((value, at) => h("label", { class: "field" }, value, counts[at])),
  );
  const showCounts = (shoe) =>
    shoe?.forEach((count, at) => counts[at] && (counts[at].value = count));

  function typed() {
    const { decks, ...rest } = rules.fields();
    const shoe = counted.checked
      ? { shoe: counts.map((input) => input.value.trim()).join(",") }
      : { decks };
    const played = strategy.selectedIndex && { strategy: strategy.value };
    return { hand: hand.value.trim(), upcard: upcard.value.trim(), ...shoe, ...rest, ...played };
  }

  const work = latest(
    async (signal, fields, fromAddress) => {
      const showCurl = (path) => ($("curl").textContent = `curl '${location.origin}${path}'`);
      const path = `/hand-ev?${query(fields)}`;
      showCurl(path);
      const answer = await get(path, signal);
      let split = null;
      if ("split" in answer) {
        const rest = Object.entries(fields).filter(([name]) => name !== "hand");
        const splitPath = `/split-ev?${query([["pair", answer.hand[0]], ...rest])}`;
        split = await get(splitPath, signal);
        showCurl(splitPath); // whose answer has the other moves too
      }
      if (fromAddress) rules.show(answer.rules);
      if (!counted.checked) showCounts(answer.shoe ?? ONE_DECK);
      put(
        $("calculator-answer"),
        choices(answer),
        split && multipliers(split),
        dealerOdds(answer.dealer),
      );
      const best = bestMove(answer);
      $("calculator-summary").textContent = `Best: ${inWords(best)}, at ${signed(answer[best])}.`;
      put($("calculator-problem"));
      markField(page, null);
    },
    (problem) => {
      put($("calculator-answer"));
      put($("calculator-summary"));
      $("calculator-problem").textContent = capital(problem.message);
      markField(page, problem.field);
    },
  );

  function update(fields, fromAddress = false) {
    $("counts").hidden = !counted.checked;
    rules.decks.disabled = counted.checked;
    put($("copied"));
    work(fields, fromAddress);
  }

  page.addEventListener("submit", (event) => event.preventDefault());
  page.addEventListener("input", () => {
    history.replaceState(null, "", `?${query(typed())}`);
    update(typed());
  });
  $("copy-curl").addEventListener("click", async () => {
    getSelection().selectAllChildren($("curl"));
    // A page that is not served over TLS, or from this machine, has no clipboard.
    const copied = await navigator.clipboard?.writeText($("curl").textContent).then(
      () => true,
      () => false,
    );
    $("copied").textContent = copied ? "Copied." : "It is selected, ready to copy.";
  });

  return {
    show(address) {
      const { pair, ...given } = Object.fromEntries(address);
      const usual = { hand: pair ? `${pair},${pair}` : "8,8", upcard: "T" };
      const fields = !address.size && hand.value ? typed() : { ...usual, ...given };
      [hand.value, upcard.value, strategy.value] = [
        fields.hand,
        fields.upcard,
        fields.strategy ?? "cdz",
      ];
      rules.showFields(fields);
      counted.checked = "shoe" in fields;
      showCounts(fields.shoe?.split(/[\s,]+/));
      history.replaceState(null, "", `?${query(fields)}`);
      update(fields, true);
    },
  };
}

const inWords = (move) => move.replace("_", " ");

/** An early surrender is never worse than a late one, so it is the one that `best` means. */
const bestMove = (answer) =>
  answer.best === "surrender" && "early_surrender" in answer ? "early_surrender" : answer.best;

function choices(answer) {
  const drawn = (values, suits) =>
    h(
      "div",
      { class: "cards" },
      values.map((value, at) => card(value + suits[at % suits.length])),
    );
  const legal = MOVES.filter((move) => move in answer).map((move) => [inWords(move), answer[move]]);
  return panel(
    `Best: ${inWords(bestMove(answer))}`,
    h(
      "div",
      { class: "matchup" },
      drawn(answer.hand.split(","), "SHCD"),
      "against",
      drawn([answer.upcard], "D"),
    ),
    valueBars(Object.fromEntries(legal), PLACES),
    h("p", { class: "faint" }, `For each unit bet. ${rulesInWords(answer.rules)}`),
    "early_surrender" in answer &&
      h(
        "p",
        { class: "faint" },
        "These values assume that the dealer has no blackjack. An early surrender also saves half your bet when he has one, and that saving is counted in.",
      ),
  );
}

function multipliers({ xh, ph, evx, ev_pair: evPair, ev, expected_hands: hands }) {
  const row = (_, k) => [
    k,
    ...[xh[k], evx[k], ph[k], evPair[k], xh[k] * evx[k] + ph[k] * evPair[k]].map((n) =>
      signed(n, PLACES),
    ),
  ];
  const sum = ["Sum", "", "", "", "", h("b", {}, signed(ev, PLACES))];
  return panel(
    "What makes up the split",
    h("p", {}, "Expected hands: ", h("b", {}, hands.toFixed(4)), "."),
    sheet("Multipliers", ["k", "xh", "evx", "ph", "ev_pair", "Term"], [...xh.map(row), sum]),
    h(
      "p",
      { class: "faint" },
      "With k more pair cards gone, evx is the value of one split hand, and ev_pair that of one that draws a pair card. Each term is xh × evx + ph × ev_pair.",
    ),
  );
}

function dealerOdds(odds) {
  const most = Math.max(...Object.values(odds));
  const column = ([outcome, share]) =>
    h(
      "li",
      {},
      h("span", {}, capital(outcome)),
      h("span", { class: "column", "--share": share / most }),
      h("span", {}, percent(share, 1)),
    );
  return panel(
    "How the dealer ends, if you stand",
    h("ol", { class: "odds" }, Object.entries(odds).map(column)),
  );
}
