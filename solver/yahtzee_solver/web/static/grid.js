// Cards as a grid to type in. `cards` has each player's fields as text, and the grid keeps it up to date.

import { byId, html, show, table } from "./dom.js";
import { capital, headings, keyOf, spaced } from "./words.js";

// The label of each line, by its key.
export function linesOf({ labels, rules }) {
  const lines = new Map(Object.entries(labels));
  for (const { name } of rules.yahtzee_bonus ? (rules.columns ?? [{}]) : []) {
    lines.set(keyOf("yahtzee_bonus", name), `${rules.yahtzee_word} bonus${name ? ` in ${spaced(name)}` : ""}`);
  }
  if (rules.has_spare_rolls) lines.set("spare_rolls", "spare rolls");
  return lines;
}

export const entriesOf = (card) => Object.entries(card).map(([box, text]) => [box, text?.trim()]).filter(([, text]) => text);
export const tidied = (card) => Object.fromEntries(entriesOf(card));

export function showGrid(place, [...lines], names, cards) {
  const field = (box, label, player) => html("input", {
    id: `${place.id}-${player}-${box}`,
    value: cards[player][box],
    "data-player": player,
    "data-box": box,
    inputmode: "numeric",
    enterkeyhint: "next",
    autocomplete: "off",
    "aria-label": `${capital(label)}, ${names[player]}`,
    input: ({ target }) => {
      cards[player][box] = target.value;
      target.removeAttribute("aria-invalid");
    },
    keydown: (event) => event.key === "Enter" && goOn(event, lines.findIndex(([each]) => each === box), player),
  });

  // Enter goes down a card, then to the top of the next, and at last to the dialog's main button.
  function goOn(event, line, player) {
    event.preventDefault();
    const next = byId(`${place.id}-${player}-${lines[line + 1]?.[0]}`) ?? byId(`${place.id}-${player + 1}-${lines[0][0]}`);
    (next ?? place.closest("form").querySelector(".primary")).focus();
    next?.select();
  }

  show(place, table({}, ["Box", ...headings(names)], lines.map(([box, label]) =>
    [capital(label), ...names.map((_, player) => field(box, label, player))])));
}

// Marks the field that the server refused, or the whole column if no one field is at fault.
export function markField(place, { player, box }) {
  const fields = [...place.querySelectorAll("input")];
  const wrong = fields.filter(({ id }) => (box ? id === `${place.id}-${player}-${box}` : id.startsWith(`${place.id}-${player}-`)));
  for (const field of fields) field.ariaInvalid = wrong.includes(field) ? "true" : null;
  wrong[0]?.closest("details")?.setAttribute("open", "");
  wrong[0]?.focus();
  wrong[0]?.scrollIntoView({ block: "center" });
}
