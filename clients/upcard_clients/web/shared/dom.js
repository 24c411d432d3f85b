// Every element is built here, and a string is only ever a text node.

export const $ = (id) => document.getElementById(id);

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  put(element, children);
  return element;
}

/** Replaces the children. Lists are flattened, and null and false left out. */
export function put(element, ...children) {
  element.replaceChildren(
    ...children.flat(Infinity).filter((child) => child != null && child !== false),
  );
}

export const h = (tag, attributes = {}, ...children) =>
  fill(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** A list gains a value that it lacks, such as a link's payout of 9:5, or its ten tags. */
export function setValue(control, value) {
  if (control.options && ![...control.options].some((option) => option.value === value))
    control.append(h("option", {}, value));
  control.value = value;
}

/** A table that scrolls sideways on a narrow screen. The first cell of a row is its heading. */
export function sheet(label, headings, rows, kind = "") {
  const row = ([first, ...rest]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, first),
      rest.map((cell) => h("td", {}, cell)),
    );
  return h(
    "div",
    { class: `sheet ${kind}`, role: "region", "aria-label": label, tabindex: 0 },
    h(
      "table",
      {},
      h(
        "thead",
        {},
        h(
          "tr",
          {},
          headings.map((text) => h("th", { scope: "col" }, text)),
        ),
      ),
      h("tbody", {}, rows.map(row)),
    ),
  );
}

export const panel = (title, ...children) =>
  h("section", { class: "panel" }, h("h2", {}, title), children);
