// What stands around the cards: the shoe's depth, the shuffle, messages and the bankroll.

import { $, put, svg } from "../shared/dom.js";
import { keep, recall } from "../shared/kept.js";
import { refusalInWords } from "../shared/refusals.js";
import { chips, keyed, plural } from "../shared/words.js";

const MOST_ROUNDS_DRAWN = 300;

export function showShoe(dealer) {
  let unseen = 0;
  let size = null;
  let unsure = true;
  const draw = () => {
    if (size === null) return;
    $("shoe").value = size ? unseen / size : 1;
    $("shoe-text").textContent = size ? `${unseen} of ${size} cards` : "Infinite shoe";
  };
  const ask = () => {
    if (unsure) dealer.send("shoe", true);
    unsure = false;
  };
  dealer.on("joined watching", () => (size = null));
  dealer.on("joined watching shuffling", () => (unsure = true));
  dealer.on("shuffling", () => {
    unseen = size;
    draw();
  });
  dealer.on("prompt", (prompt) => prompt && ask());
  dealer.on("new_hand", () => dealer.watching && !dealer.skipping && size === null && ask());
  // The sign stays up for the new shoe's first round.
  dealer.on("shuffling", () => ($("shuffled").hidden = false));
  dealer.on("joined watching round_result seat_result", () => ($("shuffled").hidden = true));
  dealer.on("shoe", (...words) => {
    [unseen, size] = [keyed(words).unseen, keyed(words).size].map(Number);
    draw();
  });
  dealer.on("card_player card_seat card_dealer_up card_dealer_hole card_dealer", (name) => {
    if (name && unseen) unseen -= 1;
    draw();
  });
}

export function showMessages(dealer) {
  // Another page shows the refusals of its own requests.
  dealer.on("error", (code, cause) => {
    if (!$("refusal").closest("[data-page]").hidden)
      $("refusal").textContent = refusalInWords(code, cause);
  });
  dealer.on("notice", (text) => ($("notice").textContent = text));
  dealer.on("answer", () => ($("notice").textContent = ""));
  dealer.on("timed_out", (answer) => {
    const done = /^\d+$/.test(answer) ? `bet ${answer}` : answer.replace("pass", "sit out");
    $("refusal").textContent = `Time ran out, so you ${done}.`;
  });
  dealer.on("sent", (_, own) => own || ($("refusal").textContent = ""));
  dealer.on("open ended", () => ($("refusal").textContent = ""));
}

export function showBankroll(dealer) {
  let history = recall("bankrolls", []);
  const show = (bankrolls) => {
    history = bankrolls.slice(-MOST_ROUNDS_DRAWN - 1);
    keep("bankrolls", history);
    put($("bankroll-chart"), history.length > 0 && chart(history));
  };
  dealer.on("sitting", () => show([]));
  dealer.on("new_hand round_result", (_, now) => ($("bankroll").textContent = chips(now)));
  // With a longer history, she may be on her way back from a lost connection.
  dealer.on("new_hand", (_, now) => history.length > 1 || show([Number(now)]));
  dealer.on("round_result", (_, now) => show([...history, Number(now)]));
  show(history);
}

function chart(history) {
  const [low, high] = [Math.min(...history), Math.max(...history)];
  const [width, top, bottom] = [300, 18, 82];
  const x = (at) => 4 + (at * (width - 8)) / Math.max(history.length - 1, 10);
  const y = (value) =>
    high === low ? (top + bottom) / 2 : bottom - ((bottom - top) * (value - low)) / (high - low);
  const [last, start] = [history.length - 1, y(history[0])];
  const points = history.map((value, at) => `${x(at)},${y(value)}`).join(" ");
  const label = `Over ${plural(last, "round")}: from ${chips(history[0])}, low ${chips(low)}, high ${chips(high)}`;
  return svg(
    "svg",
    { class: "trend", viewBox: `0 0 ${width} 100`, role: "img", "aria-label": label },
    svg("polygon", { points: `${points} ${x(last)},${start}` }),
    svg("line", { x2: width, y1: start, y2: start }),
    svg("polyline", { points }),
    svg("circle", { cx: x(last), cy: y(history[last]), r: 3 }),
    high > low && [
      svg("text", { y: 10 }, `high ${chips(high)}`),
      svg("text", { y: 98 }, `low ${chips(low)}`),
    ],
    svg("text", { x: width, y: 98, "text-anchor": "end" }, plural(last, "round")),
  );
}
