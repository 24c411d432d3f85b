// Her account: logging in and out, her bankroll, and the secret that she must not lose.

import { Problem } from "../shared/api.js";
import { wireCopy } from "../shared/copy.js";
import { $, put } from "../shared/dom.js";
import { explain, markField } from "../shared/form-problems.js";
import { whyNotPlain } from "../connection/plain-text.js";
import { refusalInWords } from "../shared/refusals.js";
import { chips } from "../shared/words.js";

const UNSAVED = "unsaved-secret";
export const FIELD_AT_FAULT = { bad_name: "name", name_taken: "name", bad_login: "secret" };

export function wireAccount(page, dealer, visit) {
  const { login } = visit;
  wireForm(dealer);
  wireSecret(dealer);
  dealer.on("account", () => {
    $("account-form").hidden = Boolean(login.name);
    $("account-known").hidden = !login.name;
    if (!login.name) return;
    $("account-form").reset();
    $("account-name").textContent = login.name;
    $("account-name").href = `/room?player=${encodeURIComponent(login.name)}`;
    if (login.elsewhere) put($("account-news"), "Your bot or your other tab plays on.");
  });
  dealer.on("account round_result", () => page.hidden || login.lookUp());
  dealer.on("player", ({ name, bankroll }) => {
    if (login.elsewhere) return;
    put($("account-news"), `Logged in as ${name}, with a bankroll of ${chips(bankroll)}.`);
  });
  dealer.on("error", () => login.name || put($("account-news")));

  wireCopy($("copy-old-secret"), $("old-secret"), $("old-secret-copied"));
  $("log-out").addEventListener("click", () => {
    put($("old-secret"), localStorage.getItem("login")?.split(" ")[1]);
    $("leaving").showModal();
  });
  $("stay").addEventListener("click", () => $("leaving").close());
  $("leaving").addEventListener("close", () => {
    put($("old-secret"));
    put($("old-secret-copied"));
  });
  $("really-log-out").addEventListener("click", () => {
    $("leaving").close();
    dismissSecret();
    put($("account-news"), "Logged out.");
    visit.logOut();
  });
}

export function offerRegistration(isOpen) {
  $("register").hidden = !isOpen;
  $("accounts-issued").hidden = isOpen;
}

/** A space would end the word, and make a command of the rest. */
const whyNotAWord = (text) => whyNotPlain(text) ?? (/\s/.test(text) && "it cannot hold a space");

function wireForm(dealer) {
  const form = $("account-form");
  const refuse = (detail, field = "secret") => explain(form, new Problem({ detail, field }));
  dealer.on("error", (code, cause) => {
    if (code in FIELD_AT_FAULT) refuse(refusalInWords(code, cause), FIELD_AT_FAULT[code]);
  });
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    markField(form, null);
    const [name, secret] = [form.elements.name, form.elements.secret].map(({ value }) =>
      value.trim(),
    );
    if (!name) return refuse("give one", "name");
    if (whyNotAWord(name)) return refuse(whyNotAWord(name), "name");
    if (whyNotAWord(secret)) return refuse(whyNotAWord(secret));
    const logsIn = event.submitter.value === "login";
    if (logsIn && !secret)
      return refuse(
        $("register").hidden
          ? "give the one that the host gave you"
          : "give yours, or else register",
      );
    if (!logsIn && secret) return refuse("a new account is given one; empty this box to register");
    dealer.send(logsIn ? `login ${name} ${secret}` : `register ${name}`);
    if (dealer.prompt && dealer.prompt !== "bet")
      put($("account-news"), "This takes effect once you finish your hand.");
  });
  for (const event of ["input", "reset"]) form.addEventListener(event, () => markField(form, null));
}

/** It stays above every page, through reloads, until she says that she has it. */
function wireSecret(dealer) {
  function show() {
    const secret = localStorage.getItem(UNSAVED);
    $("token").hidden = !secret;
    put($("token-secret"), secret);
  }
  dealer.on("token", (_, secret) => {
    localStorage.setItem(UNSAVED, secret);
    show();
    $("token").focus();
  });
  wireCopy($("copy-secret"), $("token-secret"), $("secret-copied"));
  $("secret-saved").addEventListener("click", dismissSecret);
  show();
}

function dismissSecret() {
  localStorage.removeItem(UNSAVED);
  $("token").hidden = true;
  put($("token-secret"));
  put($("secret-copied"));
}
