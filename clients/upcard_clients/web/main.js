// One document for every page, so that she keeps her seat while she looks at the others.

import "./shared/storage.js";
import { calculatorPage } from "./calculator/page.js";
import { chartPage } from "./chart/page.js";
import { Dealer } from "./connection/dealer.js";
import { drillsPage } from "./drills/page.js";
import { designerPage } from "./designer/page.js";
import { plannerPage } from "./planner/page.js";
import { referencePage } from "./reference/page.js";
import { roomPage } from "./room/page.js";
import { tablePage } from "./table/page.js";
import { Visit } from "./connection/visit.js";

const MAKERS = {
  "/": tablePage,
  "/room": roomPage,
  "/calculator": calculatorPage,
  "/chart": chartPage,
  "/drills": drillsPage,
  "/planner": plannerPage,
  "/designer": designerPage,
  "/reference": referencePage,
};
const NEED_A_SEAT = ["/", "/room"];

const dealer = new Dealer();
const shared = { dealer, visit: new Visit(dealer), go };
const pages = [...document.querySelectorAll("[data-page]")].map((element) => ({
  element,
  ...MAKERS[element.dataset.page](element, shared),
}));
let seated = false;

function show(focus = true) {
  for (const { element, show } of pages) {
    element.hidden = element.dataset.page !== location.pathname;
    if (element.hidden) continue;
    document.title = `${element.dataset.title} · Upcard`;
    if (focus) element.querySelector("h1").focus({ preventScroll: true });
    show?.(new URLSearchParams(location.search));
  }
  for (const link of document.querySelectorAll("nav a"))
    link.ariaCurrent = link.pathname === location.pathname ? "page" : null;
  // A calculator opened in another tab must not take her seat over.
  if (!seated && NEED_A_SEAT.includes(location.pathname)) {
    seated = true;
    dealer.connect();
  }
}

function go(address) {
  history.pushState(null, "", address);
  scrollTo(0, 0);
  show();
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]");
  if (
    !link ||
    link.download ||
    !(link.pathname in MAKERS) ||
    event.ctrlKey ||
    event.metaKey ||
    event.shiftKey
  )
    return;
  event.preventDefault();
  go(link.href);
});
// On a narrow screen an open form would push its answer out of sight.
for (const foldOut of document.querySelectorAll("[data-open-if-wide]"))
  foldOut.open = matchMedia("(width >= 1000px)").matches;
addEventListener("popstate", () => show());
show(false);
