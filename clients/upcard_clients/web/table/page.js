import { showClock } from "./clock.js";
import { Coach } from "./coach.js";
import { wireControls, wireKeys } from "./controls.js";
import { $ } from "../shared/dom.js";
import { wireDrawer } from "./drawer.js";
import { Felt } from "./felt.js";
import { showBankroll, showMessages, showShoe } from "./gauges.js";
import { fitToScreen } from "./layout.js";
import { showRules } from "./plaque.js";
import { wireRulesPanel } from "./rules-panel.js";
import { Trainer } from "./trainer.js";

export function tablePage(page, { dealer, visit }) {
  const felt = new Felt(dealer);
  new Coach(dealer, felt, new Trainer(dealer, felt).indexPlays);
  for (const wire of [wireControls, showRules, showShoe, showMessages, showBankroll]) wire(dealer);
  wireDrawer(dealer, visit);
  wireSeat(dealer, visit);
  const followAddress = wireRulesPanel(page, dealer, visit);
  showClock(dealer, page);
  wireKeys(page);
  fitToScreen();
  $("how-to-play-open").addEventListener("click", () => $("how-to-play").showModal());
  $("how-to-play-close").addEventListener("click", () => $("how-to-play").close());
  return { show: followAddress };
}

function wireSeat(dealer, visit) {
  let leaving = false;
  dealer.on("joined watching", (name) => {
    $("take-seat").hidden = !dealer.watching;
    $("take-seat").onclick = () => visit.join(name);
    $("leave").hidden = visit.atPractice;
    if (leaving) dealer.emit("notice", "");
    leaving = false;
  });
  $("leave").addEventListener("click", () => {
    leaving = true;
    dealer.emit("notice", "You will leave as soon as you have no stake on the table.");
    visit.leave();
  });
}
