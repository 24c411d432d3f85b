// The design's sheet. It is the server's own page, shown in a shadow root with its own style.

import { latest, post } from "../shared/api.js";
import { $, put } from "../shared/dom.js";
import { offerDownload } from "./download.js";

export class Sheet {
  #paper = $("paper").attachShadow({ mode: "open" });
  #work = latest(
    async (signal, fields, isOfABet) => {
      const asked = { ...fields, format: "html" };
      this.#show(await post("/sheet", asked, signal, (response) => response.text()));
      (isOfABet ? this.#paper.lastElementChild : $("sheet")).scrollIntoView();
    },
    ({ message }) => this.#clear(null, message),
  );

  constructor() {
    $("print-sheet").addEventListener("click", () => print());
  }

  /** A side bet's sheet is that of its game, and ends with the bet. */
  make({ kind, rules, side_bets }, title) {
    const isOfABet = kind === "side_bet";
    const heading = title || (isOfABet ? `${side_bets[0].title}, and its game` : "");
    this.#clear("Working out the sheet. It takes seconds, or minutes for an unusual game…");
    $("sheet-news").scrollIntoView({ block: "nearest" });
    this.#work({ rules, side_bets: side_bets.map(({ bet }) => bet), heading }, isOfABet);
  }

  /** No sheet may stay up beside a file that it is not for. */
  drop() {
    this.#work.cancel();
    this.#clear();
  }

  #clear(news, problem) {
    put($("sheet-news"), news);
    put($("sheet-problem"), problem);
    put(this.#paper);
    $("sheet").hidden = true;
  }

  #show(html) {
    // Nothing in a template runs or loads. The server has escaped all of her text.
    const template = Object.assign(document.createElement("template"), { innerHTML: html });
    const style = new CSSStyleSheet();
    style.replaceSync(template.content.querySelector("style").textContent);
    this.#clear("The sheet is below.");
    this.#paper.adoptedStyleSheets = [style];
    put(this.#paper, [...template.content.querySelector("main").children]);
    for (const scrolling of this.#paper.querySelectorAll(".table, .chart, .chart div"))
      scrolling.tabIndex = 0;
    offerDownload($("download-sheet"), "sheet.html", html);
    $("sheet").hidden = false;
  }
}
