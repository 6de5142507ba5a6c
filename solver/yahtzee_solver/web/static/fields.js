// Labelled controls, for the forms that are built by script.

import { html, options } from "./dom.js";

export const field = (text, control) => html("label", {}, text, control);
export const choice = (id, choices, chosen, change) =>
  html("select", { id, change: ({ target }) => change(target.value) }, options(choices, String(chosen)));

export const check = (id, text, isChecked, change) => html("label", { class: "check" },
  html("input", { id, type: "checkbox", checked: isChecked, change: ({ target }) => change(target.checked) }), text);

export function number(id, owner, key, min, max) {
  const input = ({ target }) => (owner[key] = target.valueAsNumber);
  return html("input", { id, type: "number", inputmode: min < 0 ? null : "numeric", min, max, required: true, value: Number(owner[key]) || 0, input });
}
