// What this tab keeps through a reload.

export const recall = (name, otherwise = null) =>
  JSON.parse(sessionStorage.getItem(name)) ?? otherwise;

export const keep = (name, value) => sessionStorage.setItem(name, JSON.stringify(value));

/** The checkbox stays as she leaves it, through a reload. */
export function keepTicked(box) {
  box.checked = recall(box.id, box.defaultChecked);
  box.addEventListener("change", () => keep(box.id, box.checked));
}
