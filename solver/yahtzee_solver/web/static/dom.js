// Building and updating elements. Text is only ever added as text, never as markup.

export const byId = (id) => document.getElementById(id);

const nodes = (children) => children.flat(Infinity)
  .filter((child) => child != null && child !== false && child !== "")
  .map((child) => (child instanceof Node ? child : document.createTextNode(child)));

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, value);
    else if (value != null && value !== false) element.setAttribute(name, value);
  }
  return show(element, children);
}

export const html = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export function show(element, ...children) {
  element.replaceChildren(...nodes(children));
  return element;
}

// Changes only what differs, so that a press, the focus and an open panel outlast a redraw.
// An element that stays keeps its old listeners, so controls name their action in data-act.
export function update(element, ...children) {
  const wanted = nodes(children);
  wanted.forEach((node, place) => {
    const isSame = (old) => old.nodeName === node.nodeName && old.id === node.id;
    const later = [...element.childNodes].slice(place);
    const old = (node.id ? later : later.slice(0, 1)).find(isSame);
    if (!old) return element.insertBefore(node, later[0] ?? null);
    for (const gone of later.slice(0, later.indexOf(old))) gone.remove();
    if (node instanceof Text) return old.data === node.data || (old.data = node.data);
    for (const name of new Set([...old.getAttributeNames(), ...node.getAttributeNames()])) {
      if (name === "open") continue;
      if (node.hasAttribute(name)) old.setAttribute(name, node.getAttribute(name));
      else old.removeAttribute(name);
    }
    return update(old, [...node.childNodes]);
  });
  while (element.childNodes.length > wanted.length) element.lastChild.remove();
  return element;
}

export function showPanel(id, children) {
  update(byId(id), children).hidden = !children;
}

export const button = (id, act, argument, attributes, ...children) =>
  html("button", { id, type: "button", "data-act": act, "data-argument": argument, ...attributes }, children);

// For what is drawn by `show`, and so may have a listener of its own.
export const control = (id, click, attributes, ...children) => html("button", { id, type: "button", click, ...attributes }, children);

export const table = (attributes, heading, rows) =>
  html("table", attributes,
    html("thead", {}, html("tr", {}, heading.map((cell) => html(cell ? "th" : "td", { scope: cell ? "col" : null }, cell)))),
    html("tbody", {}, rows.map(([name, ...cells]) =>
      html("tr", {}, html("th", { scope: "row" }, name), cells.map((cell) => html("td", {}, cell))))));

export const options = (choices, chosen) =>
  choices.map(([value, text]) => html("option", { value, selected: value === chosen }, text));

const LINK_LIFE_MS = 60_000; // iOS Safari reads the link only once the user has agreed

export function download(name, text, type) {
  const href = URL.createObjectURL(new Blob([text], { type }));
  html("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_LIFE_MS);
}

export const quiet = (...children) => html("p", { class: "quiet" }, children);
