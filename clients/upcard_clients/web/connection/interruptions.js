// Says what a reload or a lost connection did to her hand, and warns a guest who would lose by one.

import { keep, recall } from "../shared/kept.js";

const CANCELLED = "Your hand was cancelled, and its stake came back.";
const TAKEN = "Your bot or your other tab has taken over your seat, with any hand in play.";
const NEW_CHIPS = "A guest starts again with the table's chips. An account would keep its own.";

export function explainInterruptions(dealer, visit) {
  let atRisk = recall("at risk", {});
  const note = (changes) => {
    atRisk = { ...atRisk, ...changes, practice: visit.atPractice, guest: visit.isGuest };
    keep("at risk", atRisk);
  };
  const clear = () => note({ hand: false, chips: false, serverStopped: false });

  dealer.on("card_player", () => note({ hand: true }));
  dealer.on("answered", (word) => /^\d+$/.test(word) && note({ hand: true }));
  dealer.on("round_result", (net) => note({ hand: false, chips: atRisk.chips || net !== "0" }));
  dealer.on("lost", (_, code) => code === "shutting_down" && note({ serverStopped: true }));
  dealer.on("moved", clear);
  let seatTaken = false;
  dealer.on("ended", (code) => (seatTaken = code === "taken_over" && !visit.atPractice));
  dealer.on("resumed", (hasSeatBack) => {
    const lostSeat = seatTaken || (visit.login.elsewhere && atRisk.hand && !atRisk.practice);
    seatTaken = false;
    if (hasSeatBack) return;
    dealer.emit("notice", lostSeat ? TAKEN : explanation(atRisk));
    clear();
  });
  addEventListener("beforeunload", (event) => {
    const { practice, guest, hand, chips } = atRisk;
    if (dealer.connected && guest && !practice && (hand || chips)) event.preventDefault();
  });
}

function explanation({ practice, guest, hand, chips, serverStopped }) {
  const sentences = [];
  if (hand && serverStopped) sentences.push("The server restarted.", CANCELLED);
  else if (hand && practice) sentences.push(CANCELLED);
  else if (hand && guest) sentences.push("The dealer stood the hand that you left.");
  else if (hand)
    sentences.push(
      "Your hand ended while you were away. The dealer stood it, unless the server restarted,",
      "which cancels a hand and gives its stake back. The room lists your rounds.",
    );
  if (guest && !practice && (hand || chips)) sentences.push(NEW_CHIPS);
  return sentences.join(" ");
}
