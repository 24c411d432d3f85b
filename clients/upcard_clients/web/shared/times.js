// Times of day. Each is shown in the browser's zone, and each countdown goes by the server's clock.

import { h } from "./dom.js";

const FORMAT = new Intl.DateTimeFormat([], {
  year: "numeric",
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
  timeZoneName: "short",
});
const DEALERS_TIME = /(\d{4}-\d\d-\d\d) (\d\d:\d\d:\d\d[+-]\d\d:\d\d)/g;

let serverAheadMs = 0;

export const setServerTime = (now) => (serverAheadMs = Date.parse(now) - Date.now());

const secondsUntil = (time) => Math.ceil((Date.parse(time) - Date.now() - serverAheadMs) / 1000);

export const hasPassed = (time) => secondsUntil(time) <= 0;

export const timeInWords = (time) => FORMAT.format(new Date(time));

/** The dealer writes a time in the host's zone. */
export const withLocalTimes = (text) =>
  text.replace(DEALERS_TIME, (_, day, clock) => timeInWords(`${day}T${clock}`));

function timeLeft(time) {
  const seconds = Math.max(0, secondsUntil(time));
  const parts = [
    [seconds / 86_400, "d"],
    [(seconds / 3600) % 24, "h"],
    [(seconds / 60) % 60, "min"],
    [seconds % 60, "s"],
  ];
  return parts
    .slice(parts.findIndex(([amount, unit]) => amount >= 1 || unit === "s"))
    .map(([amount, unit]) => `${Math.floor(amount)}\u00a0${unit}`)
    .join(" ");
}

export const countdown = (time) => h("span", { role: "timer", "data-until": time }, timeLeft(time));

setInterval(() => {
  for (const timer of document.querySelectorAll("[data-until]"))
    timer.textContent = timeLeft(timer.dataset.until);
}, 500);
