// The proof of each shoe: her own word in the shuffle, each seed checked, and the transcript.

import { $, h, put } from "../shared/dom.js";
import { whyNotPlain } from "../connection/plain-text.js";
import { sha256 } from "./sha256.js";
import { capital, keyed } from "../shared/words.js";

const SHOES_SHOWN = 8;
const IN_USE = "its seed is still secret";

export function wireFairness(dealer) {
  showShoes(dealer);
  wireEntropy(dealer);
  wireTranscript(dealer);
}

function showShoes(dealer) {
  const shoes = new Map(); // These are by commitment.
  const promised = new Set();
  const myWords = new Map();
  let inUse = null;
  function draw() {
    const item = ({ number, mine, verdict }) =>
      h("li", {}, `Shoe ${number}, ${mine ? "with" : "without"} your word: ${verdict}.`);
    put($("fair-shoes"), [...shoes.values()].slice(-SHOES_SHOWN).map(item));
  }
  dealer.on("open joined watching", () => (inUse = null));
  dealer.on("fair_commit", (commit) => promised.add(commit));
  dealer.on("fair_entropy", (commit, word) => myWords.set(commit, word));
  dealer.on("fair_deal", (...words) => {
    const { commit, entropy } = keyed(words);
    // Her word counts only if he had committed to the seed before he saw it.
    const mine = promised.has(commit) && entropy.split(",").includes(myWords.get(commit));
    if (!shoes.has(commit)) shoes.set(commit, { number: shoes.size + 1, mine, verdict: IN_USE });
    inUse = shoes.get(commit);
    draw();
  });
  dealer.on("fair_reveal", (seed) => {
    const shoe = shoes.get(sha256(seed));
    if (shoe) shoe.verdict = "its seed fits its commitment";
    else if (inUse?.verdict === IN_USE)
      inUse.verdict = "the seed revealed DOES NOT FIT its commitment";
    draw();
  });
}

function wireEntropy(dealer) {
  const form = $("entropy-form");
  let hers = null; // This is her command, until its shoe is dealt.
  form.hidden = true;
  dealer.on("open joined watching", () => (form.hidden = true));
  dealer.on("fair_commit", () => (form.hidden = dealer.watching));
  dealer.on("open joined watching fair_deal", () => {
    hers = null;
    put($("entropy-news"));
  });
  const { word } = form.elements;
  word.addEventListener("input", () =>
    word.setCustomValidity(capital(whyNotPlain(word.value) ?? "")),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    hers = `entropy ${word.value}`;
    dealer.send(hers, true);
  });
  dealer.on("fair_entropy", (_, taken) => {
    if (hers === `entropy ${taken}`) put($("entropy-news"), `The next shoe will have “${taken}”.`);
    // Only a seat's last word counts, and the page's random one has come after hers.
    else if (hers) dealer.send(hers, true);
  });
}

function wireTranscript(dealer) {
  const lines = [sessionStorage.getItem("transcript")].filter(Boolean);
  const add = (line) => lines.push(line.replace(/^(token \S+ |>.*?login\s+\S+\s+)\S+/i, "$1***"));
  dealer.on("line", add);
  dealer.on("sent", (line) => add(`> ${line}`));
  // If it is too large to keep, none is kept, as one with a gap would seem unfair.
  addEventListener("pagehide", () => {
    sessionStorage.removeItem("transcript");
    sessionStorage.setItem("transcript", lines.join("\n"));
  });
  $("transcript").addEventListener("click", () => {
    const href = URL.createObjectURL(new Blob([`${lines.join("\n")}\n`], { type: "text/plain" }));
    h("a", { href, download: "transcript.txt" }).click();
  });
}
