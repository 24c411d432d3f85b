// A chart's tables, legend and exceptions.

import { partsOf } from "./parts.js";
import { describeRow, FIRST_SECTIONS, LATER_SECTIONS, noteOn, rowsIn } from "./rows.js";
import { h } from "../shared/dom.js";
import { capital } from "../shared/words.js";

const LEGEND = {
  h: "hit",
  s: "stand",
  d: "double, else hit",
  ds: "double, else stand",
  y: "split",
  n: "do not split",
  rh: "surrender, else hit",
  rs: "surrender, else stand",
  ry: "surrender, else split",
};
for (const [play, meaning] of Object.entries({ ...LEGEND, n: "play it by its total" }))
  LEGEND[`z${play}`] = `zap, else ${meaning}`;
const DOUBLED_LEGEND = {
  ...LEGEND,
  ds: "double again, else stand",
  rs: "surrender for half the stake, else stand",
};
const SWITCH_NOTE =
  "Add up your two hands' values, in hundredths of a bet, as dealt and as switched. Switch if that makes the sum higher.";
const SWITCH_ROWS = { natural: "Blackjack", s21: "Switched 21" };
const NO_UPCARD = "none";

export function drawChart(answer, cellValues) {
  const parts = partsOf(answer);
  return [
    legend(parts),
    parts.map((part) => drawPart(part, cellValues)),
    answer.exceptions.length > 0 && exceptions(answer.exceptions),
  ];
}

const mark = (play) => ({ class: `cell cell-${play[0]}` });

function legend(parts) {
  const used = new Set(parts.flatMap(({ chart }) => Object.values(chart).flatMap(Object.values)));
  const entry = ([play, meaning]) => h("li", {}, h("span", mark(play), capital(play)), meaning);
  return h(
    "ul",
    { class: "legend" },
    Object.entries(LEGEND)
      .filter(([play]) => used.has(play))
      .map(entry),
  );
}

function exceptions(hands) {
  function say({ hand, upcard, hole, best }) {
    if (upcard === NO_UPCARD) return `${hand}, ${best}`;
    const his = hole ? `${upcard} and ${hole.length > 1 ? `a ${hole} card` : hole}` : upcard;
    return `${hand} against ${his}, ${best}`;
  }
  const text = `Hands that do better off the chart: ${hands.map(say).join("; ")}.`;
  return h("p", { class: "faint exceptions" }, text);
}

function drawPart(part, cellValues) {
  const hasRows = (name) => rowsIn(name, part.chart).length > 0;
  const section = (name) => movesTable(name, part, cellValues);
  const [first, ...others] = FIRST_SECTIONS.filter(hasRows).map(section);
  const noted = (table, note) =>
    h("div", { class: "later" }, table, h("p", { class: "faint" }, note));
  const later = Object.keys(LATER_SECTIONS)
    .filter(hasRows)
    .map((name) => noted(section(name), noteOn(name, part.chart)));
  if (part.switchValues) later.push(noted(switchTable(part), SWITCH_NOTE));
  return h(
    "div",
    { class: "chart-part" },
    part.title && h("h2", {}, part.title),
    first,
    h("div", { class: "stack" }, others),
    later.length > 0 && h("div", { class: "later-sections" }, later),
  );
}

/** Each row is its label, and then its cells. */
function table(name, { title, columns }, rows) {
  const headings = [name, ...columns.map((column) => (column === NO_UPCARD ? "Move" : column))];
  const line = ([label, ...cells]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, label),
      cells.map((cell) => h("td", {}, cell)),
    );
  return h(
    "table",
    { "aria-label": title ? `${name}: ${title}` : name },
    h(
      "tr",
      {},
      headings.map((text) => h("th", { scope: "col" }, text)),
    ),
    rows.map(line),
  );
}

function switchTable(part) {
  const line = ([row, values]) => [
    SWITCH_ROWS[row] ?? describeRow(row).name,
    ...part.columns.map((upcard) => values[upcard]),
  ];
  const element = table("Switch values", part, Object.entries(part.switchValues).map(line));
  element.classList.add("numbers");
  return element;
}

function movesTable(name, part, cellValues) {
  const line = (row) => [
    describeRow(row).label,
    ...part.columns.map((column) => cell(row, column, part, cellValues)),
  ];
  const element = table(name, part, rowsIn(name, part.chart).map(line));
  moveByArrows(element, part.columns.length);
  return element;
}

function cell(row, column, { chart, valuesAt }, cellValues) {
  const play = chart[row][column];
  const { name, doubled } = describeRow(row);
  const hand = column === NO_UPCARD ? name : `${name} against ${column}`;
  const title = `${hand}: ${(doubled ? DOUBLED_LEGEND : LEGEND)[play]}`;
  const show = () => cellValues.show(button, title, valuesAt(row, column));
  const button = h(
    "button",
    {
      ...mark(play),
      tabindex: -1,
      "aria-label": `${capital(play)}. ${title}`,
      // The panel would otherwise open under a finger that is still pressing.
      onfocus: () => button.matches(":focus-visible") && show(),
      onclick() {
        show();
        button.scrollIntoView({ block: "nearest" });
      },
    },
    capital(play),
  );
  return button;
}

/** Each table is one stop for Tab, and the arrows move within it. */
function moveByArrows(element, width) {
  const steps = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width };
  const cells = [...element.querySelectorAll("button")];
  cells[0].tabIndex = 0;
  element.addEventListener("focusin", ({ target }) => {
    for (const each of cells) each.tabIndex = each === target ? 0 : -1;
  });
  element.addEventListener("keydown", (event) => {
    if (!(event.key in steps)) return;
    event.preventDefault();
    cells[cells.indexOf(event.target) + steps[event.key]]?.focus();
  });
}
