// Her first stake, which a practice table never repeats. It becomes the dealer's `stake` event.

export function followStake(dealer) {
  let before = 0; // her bankroll, before this round's bet
  let known = false;
  let asked = false;
  const learn = (chips) => {
    known = true;
    dealer.emit("stake", chips);
  };
  dealer.on(
    "new_hand",
    (_, bankroll) => ([before, known, asked] = [Number(bankroll), false, false]),
  );
  dealer.on("answer answered timed_out", (word) => /^\d+$/.test(word) && learn(Number(word)));
  // With flat bets, or a bet typed among other words, her bankroll shows it.
  dealer.on("prompt", (prompt) => {
    if (prompt === "bet") known = false; // The last one was refused.
    if (!prompt || prompt === "bet" || known || asked) return;
    asked = true;
    dealer.send("bankroll", true);
  });
  dealer.on("bankroll", (now) => asked && !known && learn(Math.round(before - now)));
}
