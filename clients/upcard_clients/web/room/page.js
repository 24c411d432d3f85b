import { offerRegistration, wireAccount } from "./account.js";
import { get, latest, query } from "../shared/api.js";
import { $, put } from "../shared/dom.js";
import { wireFairness } from "./fairness.js";
import { showHistory } from "./history.js";
import { board, PAGE } from "./leaderboard.js";
import { wireMoves } from "./moves.js";
import { barAt, hasClosed, tableCard } from "./tables.js";
import { setServerTime } from "../shared/times.js";
import { capital } from "../shared/words.js";

const REFRESH_MS = 4000;
const REDRAW_MS = 500; // A table opens and closes on time, and not at the next refresh.

const complain = (text) => ($("room-problem").textContent = capital(text));

export function roomPage(page, { dealer, visit, go }) {
  const { login } = visit;
  const move = wireMoves(page, { dealer, visit, go }, complain);
  wireAccount(page, dealer, visit);
  wireFairness(dealer);

  let tables = [];
  let boards = [];
  let player = null;
  let panelToShow = null; // Its place on the page is known only once the cards are drawn.
  const starts = new Map(); // For a table's name, the first row of its board that is shown.

  const drawCards = drawerOf("tables", (view) => tableCard(view, move));
  const drawBoards = drawerOf("boards", (view) => board(view, turnTo));
  function draw() {
    const hers = player?.name === login.name ? player : null;
    drawCards(
      tables.map((table) => {
        const played = hers && (hers.tables[table.name]?.rounds ?? 0);
        const isHers = dealer.connected && !visit.atPractice && visit.isSeatedAt(table.name);
        return { table, bar: barAt(table, played), played, isHers };
      }),
    );
    drawBoards(boards.map((view) => ({ ...view, closed: hasClosed(view.table), you: login.name })));
  }

  // One question serves every board that is at its first page, as a class may share an allowance.
  async function loadBoards(signal) {
    const sought = $("find-player").value.trim() || login.name;
    const ask = async (fields) => {
      const address = `/leaderboard?${query({ ...fields, limit: PAGE, player: sought ?? "" })}`;
      return (await get(address, signal)).tables;
    };
    const view = async (first) => {
      const start = starts.get(first.name) ?? 1;
      const [standings] = start > 1 ? await ask({ table: first.name, start }) : [first];
      return { table: tables.find(({ name }) => name === first.name), standings, start, sought };
    };
    return Promise.all((await ask({})).map(view));
  }
  let timer;
  const refresh = latest(
    async (signal) => {
      clearTimeout(timer);
      if (page.hidden || document.hidden) return;
      const room = await get("/tables", signal);
      setServerTime(room.now);
      offerRegistration(room.registration);
      tables = room.tables;
      boards = await loadBoards(signal);
      put($("room-outage"));
      $("finding").hidden = !boards.some(({ standings }) => standings.total > 0);
      draw();
      $(panelToShow)?.focus({ preventScroll: true });
      $(panelToShow)?.scrollIntoView();
      panelToShow = null;
      timer = setTimeout(refresh, REFRESH_MS);
    },
    ({ message }) => put($("room-outage"), capital(message)),
  );
  function turnTo(name, start) {
    starts.set(name, start);
    refresh();
  }
  dealer.on("player", (totals) => (player = totals));
  dealer.on("account", refresh);
  $("find-player").addEventListener("input", () => refresh());
  document.addEventListener("visibilitychange", () => refresh());
  setInterval(() => page.hidden || draw(), REDRAW_MS);

  const showPast = latest(
    async (signal, address) => {
      await showHistory(address.get("player"), address.get("start"), signal);
      complain("");
    },
    ({ message }) => complain(message),
  );

  return {
    show(address) {
      complain("");
      panelToShow = address.has("player") ? "history" : `board-${address.get("board")}`;
      refresh();
      login.lookUp();
      $("history").hidden = true;
      if (address.has("player")) showPast(address);
      else showPast.cancel();
    },
  };
}

/** It draws only the items that have changed, and puts the keyboard's focus back. */
function drawerOf(id, element) {
  let drawn = [];
  return (views) => {
    const list = $(id);
    const focused = list.contains(document.activeElement) && document.activeElement.id;
    const texts = views.map((view) => JSON.stringify(view));
    if (texts.length !== drawn.length) put(list, views.map(element));
    else
      for (const [at, view] of views.entries())
        if (texts[at] !== drawn[at]) list.children[at].replaceWith(element(view));
    drawn = texts;
    $(focused)?.focus({ preventScroll: true });
  };
}
