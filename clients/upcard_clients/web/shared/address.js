// A page's question is kept in its address, so that it can be shared, and Back returns to the last.
// The tab remembers it too, so that her edits outlast a visit to another page.

import { query } from "./api.js";
import { DESCRIPTION } from "./description.js";
import { keep, recall } from "./kept.js";

// What goes between the values of a field that is given several times.
const JOINTS = { compare: ";" };

export class Address {
  #path;
  #spellings;
  #search = null;
  #typingIn = null;

  /** It takes the fields of these routes of the API. */
  constructor(page, ...routes) {
    this.#path = page.dataset.page;
    const spellings = routes.map((route) => DESCRIPTION.paths[route].get["x-spellings"]);
    this.#spellings = new Map(spellings.flatMap(Object.entries));
    page.addEventListener("focusout", () => (this.#typingIn = null));
  }

  /** A field's own name, from any of its spellings. That of another's, such as utm_source, has none. */
  nameOf(spelling) {
    return this.#spellings.get(spelling.toLowerCase().replaceAll("-", "_"));
  }

  /** The fields that an address gives, or null if it gives none. */
  given(parameters) {
    const fields = {};
    for (const [spelling, value] of parameters) {
      const name = this.nameOf(spelling);
      if (!name || fields[name] === value) continue;
      fields[name] = name in fields ? fields[name] + (JOINTS[name] ?? ",") + value : value;
    }
    return Object.keys(fields).length ? fields : null;
  }

  /** An address with no fields means what she last typed, which is null at first. */
  read(parameters) {
    this.#typingIn = null;
    return this.given(parameters) ?? recall(this.#path);
  }

  /** True if she has only come back, so that the page should stay just as she left it. */
  resume(parameters) {
    const isBack = this.#search !== null && (location.search === this.#search || !parameters.size);
    if (isBack) history.replaceState(null, "", this.#path + this.#search);
    return isBack;
  }

  /** For edits that are not yet a question. */
  keep(fields) {
    this.#search ??= "";
    keep(this.#path, fields);
  }

  /** For the same question, as the page would write it. */
  replace(fields) {
    this.keep(fields);
    this.#search = `?${query(fields)}`;
    if (location.pathname === this.#path) history.replaceState(null, "", this.#search);
  }

  /** For a new question, from a change to `control`. A run of typing is one step for Back. */
  push(fields, control) {
    const isSameStep = control && control === this.#typingIn;
    if (!isSameStep && location.search !== `?${query(fields)}`) history.pushState(null, "");
    this.#typingIn = control?.type === "text" ? control : null;
    this.replace(fields);
  }
}
