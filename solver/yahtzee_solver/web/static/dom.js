// Building elements, and writing numbers. Text is only ever added as text, never as markup.

export const byId = (id) => document.getElementById(id);

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value != null && value !== false) element.setAttribute(name, value);
  }
  return show(element, ...children);
}

export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export function show(element, ...children) {
  element.replaceChildren(...children.flat().filter((child) => child != null && child !== false));
  return element;
}

export function showPanel(id, children) {
  show(byId(id), ...(children ?? [])).hidden = !children;
}

export const table = (attributes, heading, rows) =>
  html("table", attributes,
    html("tr", {}, heading.map((cell) => html("th", { scope: "col" }, cell))),
    rows.map((row) => html("tr", {}, row.map((cell) => html("td", {}, cell)))));

export const capital = (text) => text[0].toUpperCase() + text.slice(1);
// A line must not break between the dice of a move.
export const moveTitle = (text) => capital(text).replace(/(\d) (?=\d)/g, "$1\u00a0");
export const points = (value) => (value > 0 && value < 0.005 ? "<0.01" : value.toFixed(2));
export const signed = (value) => `${value < 0 ? "−" : "+"}${Math.abs(value).toFixed(1)}`;

export function percent(chance) {
  if (chance > 0 && chance < 0.0005) return "<0.1%";
  return chance < 1 && chance >= 0.9995 ? ">99.9%" : `${(100 * chance).toFixed(1)}%`;
}
