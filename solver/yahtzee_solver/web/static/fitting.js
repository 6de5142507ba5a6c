// The coach's panel has a fixed height, so it shows only the sentences that fit whole.

import { html } from "./dom.js";

export const sentences = (text) => text.match(/.+?(?:[.?] (?=\p{Lu})|$)/gu)?.map((each) => html("span", { class: "sentence" }, each));
export const noteOf = (text) => text && html("p", { class: "note" }, sentences(text));

// Smaller type is tried first. `more` is the button that leads to the rest.
export function fitSentences(panel, more) {
  const overflows = () => panel.scrollHeight > panel.clientHeight;
  // Each paragraph keeps its first sentence for as long as it can.
  const shown = [".sentence:not(.sentence ~ *)", ".sentence ~ .sentence"].flatMap((kind) => [...panel.querySelectorAll(kind)]);
  panel.classList.remove("is-tight");
  panel.classList.toggle("is-tight", overflows());
  while (shown.length && overflows()) {
    more.hidden = false;
    shown.pop().hidden = true;
  }
}
