// The file's text. A copy lies under it, line for line, to number the lines and to mark a mistake.

import { $, h, put } from "../shared/dom.js";
import { capital } from "../shared/words.js";

export class Editor {
  #area = $("file-text");
  #copy = $("file-lines");

  constructor(onTyping) {
    this.#area.addEventListener("input", () => {
      this.#draw();
      onTyping();
    });
  }

  get text() {
    return this.#area.value;
  }

  set text(text) {
    if (text === this.text) return;
    this.#area.value = text;
    this.#draw();
  }

  /** It takes the server's `mistake`, or null. */
  mark(mistake) {
    this.#copy.querySelector(".faulty")?.classList.remove("faulty");
    this.#area.ariaInvalid = mistake ? "true" : null;
    if (!mistake) return put($("file-mistake"));
    const { line, cause } = mistake;
    if (!line) return put($("file-mistake"), `${capital(cause)}.`);
    const button = h("button", { type: "button", onclick: () => this.#goTo(line) }, `Line ${line}`);
    put($("file-mistake"), button, ` ${cause}`);
    this.#copy.children[line - 1].classList.add("faulty");
  }

  #goTo(line) {
    const end = this.text.split("\n", line).join("\n").length;
    this.#area.setSelectionRange(end, end);
    this.#area.focus({ preventScroll: true });
    this.#copy.children[line - 1].scrollIntoView({ block: "center" });
  }

  #draw() {
    const lines = document.createDocumentFragment();
    for (const line of this.text.split("\n")) lines.append(h("div", {}, line));
    put(this.#copy, lines);
  }
}
