import { keep, recall } from "../connection/kept.js";

/** The checkbox stays as she leaves it, through a reload. */
export function keepTicked(box) {
  box.checked = recall(box.id, box.defaultChecked);
  box.addEventListener("change", () => keep(box.id, box.checked));
}
