// The dealer reads only ASCII, and cannot say which character he could not read.

/** Why he could not read this text, or null if he can. */
export function whyNotPlain(text) {
  const [odd] = /[^ -~\t]/u.exec(text.normalize()) ?? /[^ -~\t]/u.exec(text) ?? [];
  if (!odd) return null;
  const code = odd.codePointAt(0).toString(16).toUpperCase().padStart(4, "0");
  const named = /[\p{C}\p{Z}]/u.test(odd) ? `an invisible character, U+${code},` : `“${odd}”`;
  return `${named} cannot be used: the dealer reads only the letters A to Z, without accents, and plain digits and signs`;
}
