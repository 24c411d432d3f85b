// The buttons and their keys. What is legal is whatever the dealer has just offered.

import { Betting } from "./betting.js";
import { MOVES, OFFERS } from "../shared/description.js";
import { $, h } from "../shared/dom.js";
import { guardAgainstDoubleClicks } from "./double-clicks.js";
import { keepTicked } from "../shared/kept.js";
import { capital } from "../shared/words.js";

const COLUMNS = 5;

function moveButton([move, { key }], at) {
  const data = { "data-answer": move, "data-key": key.toUpperCase() };
  const place = {
    "--at": at,
    "--row": Math.floor(at / COLUMNS),
    "--row-of-two": Math.floor(at / 2),
  };
  return h(
    "button",
    { type: "button", disabled: true, hidden: true, ...data, ...place },
    capital(move),
  );
}

export function wireControls(dealer) {
  const controls = $("controls");
  controls.querySelector(".moves").append(...Object.entries(MOVES).map(moveButton));
  const buttons = [...controls.querySelectorAll("[data-answer]")];
  const betting = new Betting(dealer);
  let options = [];
  dealer.on("terms", ({ passing }) => controls.classList.toggle("no-passing", !passing));

  const give = (answer) => {
    if (answer === "bet") betting.place();
    else dealer.answer(answer === OFFERS[dealer.prompt]?.deed ? "yes" : answer);
  };
  for (const button of buttons) button.addEventListener("click", () => give(button.dataset.answer));
  guardAgainstDoubleClicks(controls.closest("[data-page]"));
  dealer.on("joined watching", () => {
    controls.hidden = dealer.watching;
    $("under-felt").hidden = dealer.watching;
  });

  const show = (prompt, legal) => {
    controls.dataset.prompt = prompt;
    for (const button of buttons) button.hidden = !legal.includes(button.dataset.answer);
  };
  // A button that is disabled or hidden would drop the keyboard's focus to the top of the page.
  const keepFocus = () =>
    controls.contains(document.activeElement) && controls.focus({ preventScroll: true });
  dealer.on("options", (...words) => (options = words));
  dealer.on("prompt", (prompt) => {
    // Where a yes is also a move, as an early surrender is, that move's button says it too.
    const legal = Object.hasOwn(OFFERS, prompt)
      ? [OFFERS[prompt].deed, "yes", "no"]
      : ({ bet: ["bet", "pass"], play: options }[prompt] ?? []);
    if (prompt !== "bet" || buttons.includes(document.activeElement)) keepFocus();
    for (const button of buttons) button.disabled = !legal.includes(button.dataset.answer);
    // Between two prompts of hers the buttons stay, so that they do not flicker at each card.
    if (prompt) show(prompt, legal);
  });
  dealer.on("card_dealer_up card_dealer seat_turn joined", () => {
    keepFocus();
    show("", []);
  });
}

export function wireKeys(page) {
  const buttons = [...page.querySelectorAll("[data-key]")];
  keepTicked($("keys-on"));
  // After a click on a chip or on Hint, Enter deals, and does not press that button again.
  page.addEventListener("click", ({ target, detail: clicks }) => {
    if (clicks && target.matches(".chip, #clear-bet, #coach-ask"))
      $("controls").focus({ preventScroll: true });
  });
  for (const button of buttons) button.ariaKeyShortcuts = button.dataset.key;
  document.addEventListener("keydown", (event) => {
    if (page.hidden || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
    if ($("how-to-play").open) return;
    const isEnter = event.key === "Enter";
    // Enter belongs to whatever has the focus, and letters to whatever is being typed in.
    const fields = "select, input:not(#controls *, [type=checkbox])";
    const theirs = isEnter ? `a, button, summary, ${fields}` : fields;
    if (event.target.matches(theirs) || !(isEnter || $("keys-on").checked)) return;
    const button = buttons.find(
      ({ dataset }) => dataset.key.toLowerCase() === event.key.toLowerCase(),
    );
    if (!button) return;
    event.preventDefault();
    button.click();
  });
}
