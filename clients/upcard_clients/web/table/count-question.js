// Asks her for the running count. While it is open, what she types is her answer, and deals no hand.

import { $ } from "../shared/dom.js";

const OTHER_FIELDS = "select, textarea, input:not(#play *, [type=checkbox])";

export class CountQuestion {
  #form = $("count-question");
  #field = this.#form.elements.answer;
  #closed;

  constructor({ answered, closed }) {
    this.#closed = closed;
    this.#form.addEventListener("submit", (event) => {
      event.preventDefault();
      answered(this.#field.valueAsNumber);
      this.close();
    });
    this.#form.addEventListener("keydown", ({ key }) => key === "Escape" && this.close());
    // She may have clicked on a chip since she was asked.
    document.addEventListener("keydown", ({ key, target }) => {
      if (this.isOpen && /^[-+\d]$/.test(key) && !target.matches("input")) this.#takeFocus();
    });
  }

  get isOpen() {
    return !this.#form.hidden;
  }

  ask() {
    this.#form.reset();
    this.#form.hidden = false;
    this.#takeFocus();
  }

  close() {
    if (!this.isOpen) return;
    if (this.#form.contains(document.activeElement)) $("controls").focus({ preventScroll: true });
    this.#form.hidden = true;
    this.#closed();
  }

  #takeFocus() {
    if (!document.activeElement.matches(OTHER_FIELDS)) this.#field.focus({ preventScroll: true });
  }
}
