// A side bet's pay table, from the server's words for it.

import { sheet } from "../shared/dom.js";
import { capital, chips } from "../shared/words.js";

/** `more` has the heading of each further column, and what it holds for a line. */
export function payTable({ title, lines }, more = {}) {
  const row = (line) => [
    capital(line.words),
    line.pays ? `${chips(line.pays)}:1` : "Push",
    ...Object.values(more).map((cell) => cell(line)),
  ];
  return sheet(`What ${title} pays`, ["If", "Pays", ...Object.keys(more)], lines.map(row), "pays");
}
