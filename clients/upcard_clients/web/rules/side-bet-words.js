// A side bet's pay table, from the server's words for it.

import { h, sheet } from "../shared/dom.js";
import { capital, chips, nameInWords } from "../shared/words.js";

/** `more` has the heading of each further column, and what it holds for a line. */
export function payTable({ title, lines }, more = {}) {
  const row = (line) => [
    [capital(nameInWords(line.name)), h("small", {}, capital(line.words))],
    line.pays ? `${chips(line.pays)}:1` : "Push",
    ...Object.values(more).map((cell) => cell(line)),
  ];
  return sheet(
    `What ${title} pays`,
    ["Line", "Pays", ...Object.keys(more)],
    lines.map(row),
    "wrapping",
  );
}
