// Her answers to one game's cards, kept in the browser. Another tab may add to them at any time.

const ANSWERS_KEPT = 3;
// A missed card comes back after so many others, by how often she has since got it right.
const GAPS = [3, 8, 20];

const isWord = (word) => typeof word === "string";
const isNote = (note) =>
  isWord(note?.first) &&
  Array.isArray(note.last) &&
  note.last.length > 0 &&
  note.last.every(isWord) &&
  Number.isInteger(note.turn);

/** What is damaged is left out. */
function notesIn(text) {
  try {
    return new Map(Object.entries(JSON.parse(text) ?? {}).filter(([, note]) => isNote(note)));
  } catch {
    return new Map();
  }
}

export class Record {
  #key;
  #notes = new Map(); // By card: her `first` answer, her `last` few, and the `turn` of the latest.
  isKept = true; // If storage is off or full, the notes last only as long as this object.

  constructor(key) {
    this.#key = key;
    this.reload();
  }

  reload() {
    if (!this.isKept) return;
    this.#withStorage((storage) => (this.#notes = notesIn(storage.getItem(this.#key))));
  }

  #withStorage(use) {
    try {
      use(localStorage);
      this.isKept = localStorage instanceof Storage;
    } catch {
      this.isKept = false;
    }
  }

  /** The number of answers that she has given. */
  get turn() {
    return Math.max(0, ...[...this.#notes.values()].map(({ turn }) => turn));
  }

  /** It is undefined if she has not seen the card. */
  of(card) {
    const note = this.#notes.get(card.id);
    const isLegal = (answer) => Object.hasOwn(card.losses, answer);
    return note && [note.first, ...note.last].every(isLegal) ? note : undefined;
  }

  /** The turn at which a card that she has lately missed comes back. */
  dueAt(card) {
    const note = this.of(card);
    const rightSince = note?.last.toReversed().findIndex((answer) => card.losses[answer] > 0);
    return rightSince >= 0 ? note.turn + GAPS[rightSince] : Infinity;
  }

  add(card, answer) {
    this.reload();
    const { first = answer, last = [] } = this.of(card) ?? {};
    const turn = this.turn + 1;
    this.#notes.set(card.id, { first, last: [...last, answer].slice(-ANSWERS_KEPT), turn });
    const text = JSON.stringify(Object.fromEntries(this.#notes));
    this.#withStorage((storage) => storage.setItem(this.#key, text));
  }

  clear() {
    this.#notes.clear();
    this.#withStorage((storage) => storage.removeItem(this.#key));
  }
}
