import { Coach } from "./coach.js";
import { wireControls, wireKeys } from "./controls.js";
import { $ } from "./dom.js";
import { wireDrawer } from "./drawer.js";
import { Felt } from "./felt.js";
import { showBankroll, showCountdown, showRefusals, showShoe } from "./gauges.js";
import { showRules } from "./plaque.js";
import { RulesForm } from "./rules-form.js";

export function tablePage(page, { dealer, visit }) {
  new Felt(dealer);
  new Coach(dealer);
  for (const wire of [
    wireControls,
    wireDrawer,
    showRules,
    showShoe,
    showCountdown,
    showRefusals,
    showBankroll,
  ])
    wire(dealer);
  wireKeys(page);

  const form = $("practice-form");
  const rules = new RulesForm(form);
  dealer.on("rules", (...words) => visit.atPractice && rules.show(words.join(" ")));
  let restarting = false;
  dealer.on("joined error", () => (restarting = false));
  // The dealer restarts a table only between rounds, so a practice hand is stood to get there.
  dealer.on("prompt", (prompt) => {
    if (restarting && visit.atPractice && prompt && prompt !== "bet")
      dealer.send(prompt === "play" ? "stand" : "no", true);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    const fields = { ...rules.fields(true), cards: form.elements.cards.value.trim() || "none" };
    const words = Object.entries(fields).map(
      ([name, value]) => `${name}=${value.replace(/[\s=]+/g, ",")}`,
    );
    visit.restartPractice(words.join(" "));
    restarting = true;
    $("controls").focus();
  });
  return {};
}
