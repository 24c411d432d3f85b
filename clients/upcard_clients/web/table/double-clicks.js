// The second half of a double click must not press what has taken the first half's place.

const CONTROLS = "a, button, input, select, summary";
// Not every browser counts taps, so a double one is also known by its time and place.
const DOUBLE_MS = 500;
const NEAR = { finger: 30, mouse: 4 }; // in pixels

const controlAt = ({ target }) => target.closest("label")?.control ?? target.closest(CONTROLS);

export function guardAgainstDoubleClicks(page) {
  let first = null; // the last click that was let through, on any page
  let byFinger = false;
  const strays = (event) => {
    const control = controlAt(event);
    if (!first || !event.detail || !control || !page.contains(control)) return false;
    const distance = Math.hypot(event.x - first.x, event.y - first.y);
    const follows =
      event.timeStamp - first.at < DOUBLE_MS && distance < NEAR[byFinger ? "finger" : "mouse"];
    if (control !== first.control) return event.detail > 1 || follows;
    // A chip may be added twice, but the same answer would go to the next prompt.
    return control.matches("[data-answer]") && (event.detail > 1 || (byFinger && follows));
  };
  const listen = (type, listener) => document.addEventListener(type, listener, { capture: true });
  listen("pointerdown", ({ pointerType }) => (byFinger = pointerType !== "mouse"));
  // A field would take the focus, and bring up a phone's keyboard.
  listen("mousedown", (event) => strays(event) && event.preventDefault());
  listen("click", (event) => {
    if (strays(event)) {
      event.preventDefault();
      event.stopPropagation();
    } else if (event.detail)
      first = { control: controlAt(event), x: event.x, y: event.y, at: event.timeStamp };
  });
}
