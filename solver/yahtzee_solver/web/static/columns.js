// The part of the rules form that sets up a card with columns. `settings.columns` is a list here.

import { control, html } from "./dom.js";
import { choice, field, number } from "./fields.js";
import { MAX_COLUMNS, MAX_NAME_LENGTH, MAX_ROLLS_A_TURN, MAX_TIMES, MIN_DICE } from "./limits.js";
import { capital, range, spaced } from "./words.js";

const ORDERS = [["free", "In any order"], ["forced", "From the top"], ["reversed", "From the bottom"]];
const TAKES = ["any", "whole throw", "first roll", "announced", "whole throw,announced", "first roll,announced"];
const TAKEN = { any: "any dice", "whole throw": "a throw of all the dice", "first roll": "the first roll", announced: "what was announced" };

export const withListedColumns = ({ columns = {}, ...rest }) =>
  ({ ...rest, columns: Object.entries(columns).map(([name, column]) => ({ ...column, name: spaced(name) })) });

export function withColumnKeys({ columns, counted, last_turn_rolls: rolls, spread, ...rest }) {
  if (new Set(columns.map(({ name }) => name)).size < columns.length) throw new Error("Two columns have the same name.");
  const keys = { order: "free", counted, last_turn_rolls: rolls, columns: Object.fromEntries(columns.map(({ name, ...column }) => [name, column])) };
  return { ...rest, ...(columns.length > 0 && keys), spread: columns.length && (spread?.high || spread?.low) ? spread : {} };
}

export function columnFields(settings, redraw) {
  const { columns, boxes, labels } = settings;
  function change(focused, ...edit) {
    columns.splice(...edit);
    redraw(focused);
  }
  const added = { name: columns.length ? "" : "free", order: settings.order, times: 1, takes: ["any"] };
  const spreadBox = (key, text, choices) => field(text, choice(`rules-spread-${key}`, [["", "None"], ...choices], settings.spread?.[key] ?? "",
    (box) => (settings.spread = { ...settings.spread, [key]: box || undefined })));
  const sums = Object.entries(boxes).filter(([, { pays }]) => pays === "sum").map(([key, { label }]) => [key.startsWith(" ") ? label : key, capital(label)]);
  const orUsual = (key, least, most) => choice(`rules-${key.replaceAll("_", "-")}`,
    [["", "As usual"], ...range(least, most).map((count) => [String(count), count])],
    settings[key] ?? "", (count) => (settings[key] = Number(count) || undefined));
  return [
    html("h3", {}, "Columns"),
    columns.map((column, place) => columnEditor(column, `rules-column-${place}`, () => change("rules-add-column", place, 1))),
    control("rules-add-column", () => change(`rules-column-${columns.length}-name`, columns.length, 0, added),
      { disabled: columns.length === MAX_COLUMNS }, "Add a column"),
    columns.length > 0 && html("div", { class: "fields" },
      field("Dice that count", orUsual("counted", MIN_DICE, settings.dice)),
      field("Rolls in the last turn", orUsual("last_turn_rolls", 1, MAX_ROLLS_A_TURN)),
      spreadBox("high", "A spread pays this box", sums),
      spreadBox("low", "Minus this one", sums),
      spreadBox("times", "Times this one", Object.entries(labels).map(([key, label]) => [key, capital(label)]))),
  ];
}

function columnEditor(column, id, remove) {
  const takes = [...new Set([...TAKES, String(column.takes)])].map((keys) => [keys, capital(keys.split(",").map((key) => TAKEN[key]).join(", or "))]);
  return html("fieldset", { class: "fields column-editor", "aria-label": "A column" },
    field("Name", html("input", { id: `${id}-name`, value: column.name, maxlength: MAX_NAME_LENGTH, required: true, input: ({ target }) => (column.name = target.value.trim()) })),
    field("Times", number(`${id}-times`, column, "times", 1, MAX_TIMES)),
    field("Filled", choice(`${id}-order`, ORDERS, column.order, (order) => (column.order = order))),
    control(`${id}-remove`, remove, {}, "Remove it"),
    field("Takes", choice(`${id}-takes`, takes, column.takes, (keys) => (column.takes = keys.split(",")))));
}
