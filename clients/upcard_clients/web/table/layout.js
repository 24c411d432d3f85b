// Fits the table to the screen, so that the cards, the buttons and the coach are in view together.

import { $ } from "../shared/dom.js";

const narrow = matchMedia("(width < 1000px)");
const short = matchMedia("(height < 700px)");

// The felt takes the first of these ways of drawing a round in which all of it fits.
const SQUEEZES = [
  { looks: "", scale: 1 },
  ...[1, 0.85, 0.7, 0.55].map((scale) => ({ looks: "snug", scale })),
  ...[0.7, 0.55, 0.4].map((scale) => ({ looks: "snug crowded", scale })),
  { looks: "snug crowded overfull", scale: 0.4 },
];
const CORNER = 0.26; // So much of a card's width shows its rank and suit.

function showsEveryCorner(cards) {
  const width = parseFloat(getComputedStyle(cards).paddingRight); // It is one card's.
  return cards.offsetWidth >= width * (1 + CORNER * (cards.childElementCount - 1));
}

function fitRound() {
  const felt = $("felt");
  const last = $("mine").hidden ? $("others") : $("mine");
  const room = felt.clientHeight - parseFloat(getComputedStyle(felt).paddingBottom);
  const hands = [...felt.querySelectorAll(":is(.dealer, .mine:not([hidden])) .cards")];
  // A short screen is snug from the first card, or its hands would change shape within a round.
  const first = short.matches && felt.querySelector(".card") ? 1 : 0;
  for (const { looks, scale } of SQUEEZES.slice(first)) {
    felt.style.setProperty("--scale", scale);
    felt.dataset.looks = looks;
    // Offsets are rounded, and take no notice of a card that is still in flight.
    if (last.offsetTop + last.offsetHeight <= room + 1 && hands.every(showsEveryCorner)) return;
  }
  felt.scrollTop = felt.scrollHeight;
}

export function fitToScreen() {
  let frame;
  const fitSoon = () => {
    cancelAnimationFrame(frame);
    frame = requestAnimationFrame(fitRound);
  };
  new ResizeObserver(fitRound).observe($("felt"));
  new MutationObserver(fitSoon).observe($("felt"), {
    subtree: true,
    childList: true,
    attributeFilter: ["hidden", "open"],
  });

  const verdicts = $("coach-verdict");
  new ResizeObserver(() => (verdicts.scrollTop = verdicts.scrollHeight)).observe(verdicts);

  const measure = () => {
    const top = $("play").getBoundingClientRect().top + scrollY;
    $("play").style.setProperty("--above", `${top}px`);
  };
  // The header wraps, banners come and go, and the page is measured only while it is shown.
  const observer = new ResizeObserver(() => requestAnimationFrame(measure));
  observer.observe(document.body);

  // With no room for the panels beside the felt, what she needs of them goes just under it.
  const parts = ["bankroll", "coach-ask", "coach-verdict", "coach-values"].map((id) => {
    const home = document.createComment(id);
    $(id).before(home);
    return { element: $(id), home };
  });
  const arrange = () => {
    for (const { element, home } of parts) {
      if (narrow.matches) $("under-felt").append(element);
      else home.after(element);
    }
  };
  narrow.addEventListener("change", arrange);
  arrange();
}
