// How a plan's numbers are shown.

import { chips, signed, signedChips } from "../shared/words.js";

export const whole = (amount) => chips(Math.round(amount) || 0);

export const signedWhole = (amount) => signedChips(Math.round(amount) || 0);

export const money = (amount) =>
  amount.toLocaleString("en", { minimumFractionDigits: 2, maximumFractionDigits: 2 });

export const count = (value) => signed(value, 0);

/** Two significant digits, and never a bare 0% or 100%. */
export function chance(share) {
  if (share < 0.0001) return "under 0.01%";
  return share > 0.99 ? "over 99%" : `${Number((100 * share).toPrecision(2))}%`;
}

export const kindOfCount = (plan) => (plan.true_count ? "True count" : "Running count");

export const whose = (plan) => (plan.own_ramp ? "Your ramp" : "Best ramp");
