// The text is the design, and only the server reads it. A change in the form is made afresh in the
// text that she last typed, so a value that is half typed, or taken back, leaves no trace there.

import { keep, recall } from "../shared/kept.js";
import { latest, post, Problem, query } from "../shared/api.js";
import { wireCopy } from "../shared/copy.js";
import { DESCRIPTION, GAMES } from "../shared/description.js";
import { $, h, put } from "../shared/dom.js";
import { markField } from "../shared/form-problems.js";
import { chips } from "../shared/words.js";
import { offerDownload } from "./download.js";
import { detailsOf, edgeOf, valuesOf, worthOf } from "./edges.js";
import { Editor } from "./editor.js";
import { assignments, Forms } from "./forms.js";
import { pack, unpack } from "./link.js";
import { Sheet } from "./sheet.js";
import { listStarts, STARTS } from "./starts.js";

const { maxLength: LONGEST_TEXT } = DESCRIPTION.paths["/design"].get.parameters.find(
  ({ name }) => name === "text",
).schema;
const TOO_LONG = `A file here holds at most ${chips(LONGEST_TEXT)} characters. Until this one is shorter, it has no edge and no address, but you can download it.`;
const DAMAGED = "This address is cut short or damaged, so its file could not be read.";
const KEPT = "design";

export const designerPage = (page, shared) => {
  const designer = new Designer(page, shared);
  return { show: (parameters) => designer.open(parameters) };
};

class Designer {
  #page;
  #forms = new Forms();
  #editor = new Editor(() => this.#type());
  #sheet = new Sheet();
  #start = STARTS[0];
  #startText; // as the server last gave it
  #typed; // the text before the form's changes; undefined until the start's has come
  #mark; // the text that she measures from, if it is not the start's
  #design = null; // the server's reading of the text in view
  #address = null; // of what is in view, after the path
  #openings = 0;
  #work = latest(
    (signal) => this.#answer(signal),
    (problem) => this.#refused(problem),
  );

  constructor(page, { visit, go }) {
    this.#page = page;
    const on = (id, event, action) => $(id).addEventListener(event, action);
    listStarts($("design-start"));
    on("design-start", "input", ({ target }) => this.#replace(STARTS[target.selectedIndex], {}));
    on("design-fields", "input", () => this.#changeForm());
    on("dealt-in", "input", () => this.#ask());
    on("sheet-heading", "input", () => this.#ask());
    on("measure-from-here", "click", () => {
      this.#mark = this.#editor.text;
      $("design-edge").focus({ preventScroll: true });
      this.#ask();
    });
    on("make-sheet", "click", () => this.#sheet.make(this.#design, $("sheet-heading").value));
    on("play-design", "click", () => {
      const settings = `${this.#design.table} removed_cards=none`;
      go("/");
      visit.restartPractice(settings, true);
    });
    wireCopy($("copy-design"), $("design-address"), $("design-copied"));
    page.addEventListener("submit", (event) => event.preventDefault());
  }

  /** An address with nothing of its own means her last work. */
  async open(parameters) {
    const opening = ++this.#openings;
    const isBare = !parameters.has("start") && !location.hash;
    if (isBare && this.#typed !== undefined) return this.#ask();
    const address = new URL(isBare ? recall(KEPT, "") : location.href, location.href);
    const name = address.searchParams.get("start") ?? STARTS[0].name;
    const work = address.hash ? await unpack(address.hash.slice(1)) : {};
    if (opening !== this.#openings) return;
    const start = STARTS.find((each) => each.name === name);
    this.#load(start ?? STARTS[0], work ?? {});
    const fault = !work ? DAMAGED : !start && `This server has no game or side bet “${name}”.`;
    const instead = work?.text === undefined ? "Shown instead" : "Changes are measured from";
    if (fault) put($("design-notice"), `${fault} ${instead}: ${this.#start.title}.`);
  }

  #load(start, { text, mark, heading = "", dealtIn = {} }) {
    this.#start = start;
    this.#startText = undefined;
    this.#typed = text;
    this.#mark = mark;
    this.#editor.text = text ?? "";
    this.#forms.dealtIn = dealtIn;
    this.#forms.fallBehind();
    $("design-start").value = start.name;
    $("sheet-heading").value = heading;
    this.#ask();
  }

  /** The file that she had is only put aside, even if it is too long for an address. */
  #replace(start, work) {
    const [oldStart, oldWork] = [this.#start, this.#kept()];
    history.pushState(null, "", `?${query({ start: start.name })}`);
    this.#load(start, work);
    if (oldWork.text === undefined) return;
    const onclick = () => {
      put($("design-put-aside"));
      this.#replace(oldStart, oldWork);
      $("design-start").focus();
    };
    const button = h("button", { type: "button", onclick }, "Bring it back");
    put($("design-put-aside"), "Your file has been put aside. ", button);
  }

  #type() {
    this.#typed = this.#editor.text;
    this.#forms.fallBehind();
    this.#ask();
  }

  #changeForm() {
    this.#ask();
    offerDownload($("download-design")); // The text has yet to follow.
  }

  /** Nothing that answers an older text or form may stay up. */
  #ask() {
    this.#design = null;
    this.#sheet.drop();
    this.#editor.mark(null);
    markField(this.#page, null);
    for (const id of ["notice", "worth", "details", "command", "address", "copied"])
      put($(`design-${id}`));
    put($("design-edge"), "Working it out…");
    for (const id of ["play-design", "make-sheet", "copy-design", "measure-from-here"])
      $(id).disabled = true;
    this.#offerFile();
    this.#work();
  }

  async #answer(signal) {
    if (this.#editor.text.length > LONGEST_TEXT) throw new Problem({ detail: TOO_LONG });
    // What she has typed is kept even if the server never answers.
    if (this.#forms.isBehind && this.#typed !== undefined) await this.#save(signal);
    const { start } = this.#start;
    this.#startText ??= (await post("/design", { start }, signal)).text;
    if (this.#typed === undefined) this.#editor.text = this.#typed = this.#startText;
    // It has every rule already, and /design knows no host's game by name.
    const dealt_in = assignments({ ...this.#forms.dealtIn, game: GAMES[0].name });
    const changes = assignments(this.#forms.changes);
    const read = (fields) => post("/design", { ...fields, dealt_in }, signal);
    const { text, design, mistake } = await read({ text: this.#typed, changes });

    this.#design = design;
    this.#editor.text = text;
    this.#editor.mark(mistake);
    if (this.#forms.isBehind) this.#forms.show(design);
    this.#offerFile();
    await this.#save(signal);
    put($("design-address"), location.origin + this.#page.dataset.page + this.#address);
    $("copy-design").disabled = false;
    if (mistake) return this.#showMistake(mistake);
    $("play-design").disabled = $("make-sheet").disabled = false;
    put($("design-command"), commandFor(design));

    const now = await valuesOf(design, signal);
    put($("design-edge"), edgeOf(now.main));
    put($("design-details"), detailsOf(now, null));
    const earlier = this.#mark ?? this.#startText;
    const isMoved = design.kind === "side_bet" && !this.#forms.isDealtAsUsual;
    if (text === earlier && isMoved) {
      const usual = await valuesOf((await post("/design", { text }, signal)).design, signal);
      return this.#showWorth(now, usual, "In the usual game", "This game is");
    }
    if (text === earlier) return put($("design-worth"), "Change it, to see what that is worth.");
    const old = (await read({ text: earlier })).design;
    $("measure-from-here").disabled = false;
    if (old?.kind !== design.kind)
      return put($("design-worth"), "You began with another kind of file, so measure from here.");
    const before = await valuesOf(old, signal);
    const name = this.#mark === undefined ? this.#start.title : "Before them";
    this.#showWorth(now, before, isMoved ? `${name}, in this game` : name);
    put($("design-details"), detailsOf(now, before));
  }

  #showWorth(now, before, name, subject) {
    const was = h("span", { class: "faint" }, ` ${name}: `, edgeOf(before.main), ".");
    put($("design-worth"), worthOf(now.main, before.main, subject), ".", was);
  }

  /** The file may be far down the page from the form that has brought the mistake. */
  #showMistake({ line, cause }) {
    put($("design-edge"), `No edge: ${line ? `line ${line}` : "the file"} has a mistake`);
    put($("design-worth"), this.#forms.explainPays(cause) ?? cause);
  }

  #refused(problem) {
    if (!$("design-edge").querySelector("data")) put($("design-edge"), "No edge");
    put($("design-worth"), this.#forms.explain(problem));
    this.#offerFile();
  }

  #offerFile() {
    const text = this.#typed === undefined ? undefined : this.#editor.text;
    offerDownload($("download-design"), fileName(this.#design), text);
  }

  #kept() {
    const { text } = this.#editor;
    return {
      text: this.#typed === undefined || text === this.#startText ? undefined : text,
      mark: this.#mark,
      heading: $("sheet-heading").value || undefined,
      dealtIn: this.#forms.dealtIn,
    };
  }

  async #save(signal) {
    const work = this.#kept();
    const { text, mark, heading } = work;
    const isPlain = (text ?? mark ?? heading) === undefined && this.#forms.isDealtAsUsual;
    const fragment = isPlain ? "" : `#${await pack(work)}`;
    signal.throwIfAborted();
    this.#address = `?${query({ start: this.#start.name })}${fragment}`;
    keep(KEPT, this.#address);
    if (location.pathname === this.#page.dataset.page)
      history.replaceState(null, "", this.#address);
  }
}

function fileName(design) {
  if (!design) return "draft.toml";
  return design.kind === "game" ? "my-game.toml" : `${design.side_bets[0].name}.toml`;
}

const commandFor = (design) =>
  design.kind === "game"
    ? `upcard round-ev --game ${fileName(design)}`
    : `upcard side-ev ${fileName(design)} --rules "${design.rules}"`;
