import { Address } from "../shared/address.js";
import { get, latest, query } from "../shared/api.js";
import { COUNTS } from "../shared/description.js";
import { $, put } from "../shared/dom.js";
import { FlashCard } from "./flash-card.js";
import { DrillForm } from "./form.js";
import { explain, markField } from "../shared/form-problems.js";
import { keepTicked } from "../shared/kept.js";
import { Pack } from "./pack.js";
import { showProgress } from "./progress.js";
import { Record } from "./record.js";
import { rulesInFull } from "../rules/rule-phrases.js";
import { RulesForm } from "../rules/rules-form.js";

const DERIVING = "Working out the index plays. The first time, this takes a while…";

function titleOf({ count }) {
  if (!count) return "Basic strategy";
  return `Index plays for ${COUNTS.find(({ name }) => name === count)?.title ?? count}`;
}

export function drillsPage(page) {
  const address = new Address(page, "/flash-cards");
  const form = new DrillForm();
  const rules = new RulesForm($("drills-form"));
  const typed = () => ({ ...form.fields(), ...rules.fields() });
  const records = new Map(); // Where storage is off, these last until the page is closed.
  let record, pack;
  let isPointing = false; // She last used the form by mouse or touch.
  const flashCard = new FlashCard(page, {
    answered(card, answer) {
      record.add(card, answer);
      report();
    },
    done: (card) => flashCard.show(pack.next(card)),
  });

  function report() {
    showProgress(pack.progress);
    $("drill-unkept").hidden = record.isKept;
  }

  /** No card of one game's may stay up under another's rules. */
  function clear(news, problem = null) {
    put($("drill-news"), news);
    put($("drills-problem"), problem);
    $("drill-parts").hidden = true;
  }

  function begin(drill) {
    const key = `drills ${drill.rules} ${drill.count ?? "basic"}`;
    if (!records.has(key)) records.set(key, new Record(key));
    record = records.get(key);
    record.reload();
    pack = new Pack(drill.cards, record);
    clear(null);
    put($("drill-game"), `${titleOf(drill)} · ${rulesInFull(drill)}`);
    $("drill-parts").hidden = false;
    flashCard.begin(drill);
    flashCard.show(pack.next());
    // A list that kept the focus would take her S for Stand as a choice of another game.
    if (isPointing && document.activeElement.matches("select"))
      $("drill").focus({ preventScroll: true });
    report();
  }

  const work = latest(
    async (signal, fields, linked) => {
      const drill = await get(`/flash-cards?${query(fields)}`, signal);
      // A link may spell its rules in ways that only the server reads.
      if (linked) {
        rules.show(drill.rules, rules.game);
        address.replace(typed());
      }
      markField(page, null);
      begin(drill);
    },
    (problem) => clear(null, explain(page, problem)),
  );

  function ask(fields, linked = false) {
    clear(fields.count ? DERIVING : "Working out the cards…");
    work(fields, linked);
  }

  $("drills-form").addEventListener("pointerdown", () => (isPointing = true));
  $("drills-form").addEventListener("keydown", () => (isPointing = false));
  $("drills-form").addEventListener("submit", (event) => event.preventDefault());
  $("drills-form").addEventListener("input", ({ target }) => {
    address.push(typed(), target);
    ask(typed());
  });
  $("drill-reset").addEventListener("click", () => {
    if (!confirm("Forget your answers to these cards? Those for other games and counts stay."))
      return;
    record.clear();
    report();
    $("drill").focus();
  });
  addEventListener("storage", () => {
    record?.reload();
    if (pack) report();
  });
  keepTicked($("drill-keys"));
  return {
    show(parameters) {
      const fields = address.read(parameters) ?? { decks: "6" };
      form.show(fields);
      rules.showFields(fields);
      address.replace(fields);
      ask({ ...fields, ...form.fields() }, true);
    },
  };
}
