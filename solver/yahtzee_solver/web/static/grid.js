// Cards as a grid to type in. `cards` has each player's fields as text, and the grid keeps it up to date.

import { byId, html, show, table } from "./dom.js";
import { capital, headings } from "./words.js";

export function showGrid(place, { labels, rules, names, cards }) {
  const lines = Object.entries(labels);
  if (rules.yahtzee_bonus) lines.push(["yahtzee_bonus", `${rules.yahtzee_word} bonus`]);
  if (rules.has_spare_rolls) lines.push(["spare_rolls", "spare rolls"]);
  const field = (box, label, player) => html("input", {
    id: `${place.id}-${player}-${box}`,
    value: cards[player][box],
    "data-player": player,
    inputmode: "numeric",
    enterkeyhint: "next",
    autocomplete: "off",
    "aria-label": `${capital(label)}, ${names[player]}`,
    input: ({ target }) => {
      cards[player][box] = target.value;
      target.removeAttribute("aria-invalid");
    },
    keydown: (event) => event.key === "Enter" && goOn(event, lines.findIndex(([each]) => each === box), player),
    paste: (event) => spread(event, lines.findIndex(([each]) => each === box), player),
  });

  // Enter goes down a card, then to the top of the next, and at last to the dialog's main button.
  function goOn(event, line, player) {
    event.preventDefault();
    const next = byId(`${place.id}-${player}-${lines[line + 1]?.[0]}`) ?? byId(`${place.id}-${player + 1}-${lines[0][0]}`);
    (next ?? place.closest("form").querySelector(".primary")).focus();
    next?.select();
  }

  // A block of numbers from a spreadsheet fills the fields down and to the right.
  function spread(event, firstLine, firstPlayer) {
    const text = event.clipboardData.getData("text").replace(/\r?\n$/, "");
    if (!/^[\d\s-]*[\t\n][\d\s-]*$/.test(text)) return;
    event.preventDefault();
    text.split(/\r?\n/).forEach((row, down) => row.split("\t").forEach((entry, right) => {
      const input = byId(`${place.id}-${firstPlayer + right}-${lines[firstLine + down]?.[0]}`);
      if (input) Object.assign(input, { value: entry.trim() }).dispatchEvent(new Event("input"));
    }));
  }

  show(place, table({}, ["Box", ...headings(names)], lines.map(([box, label]) =>
    [capital(label), ...names.map((_, player) => field(box, label, player))])));
  // What was typed for a box that these rules lack stays, in case they are changed back.
  return () => cards.map((card) =>
    Object.fromEntries(lines.map(([box]) => [box, card[box]?.trim()]).filter(([, text]) => text)));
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
