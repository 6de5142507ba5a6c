// The dialog that edits house rules, as a form or as TOML. `settings` has a house-rules file's keys.

import { columnFields, withColumnKeys, withListedColumns } from "./columns.js";
import { openDialog } from "./dialogs.js";
import { byId, control, html, show } from "./dom.js";
import { check, choice, field, number } from "./fields.js";
import { MAX_DICE, MAX_EXTRA_ROLLS, MAX_NAME_LENGTH, MAX_POINTS, MAX_ROLLS_A_TURN, MAX_SUBTOTAL, MIN_DICE } from "./limits.js";
import { sendRules } from "./links.js";
import { savedRules, saveRules } from "./saving.js";
import { capital, range, sentence } from "./words.js";

const NEEDS = [
  ["Any dice", {}],
  ["A pair", { alike: [2] }],
  ["Three alike", { alike: [3] }],
  ["Four alike", { alike: [4] }],
  ["Five alike", { alike: [5] }],
  ["Six alike", { alike: [6] }],
  ["Two pairs", { alike: [2, 2] }],
  ["Three pairs", { alike: [2, 2, 2] }],
  ["3 and 2 alike", { alike: [3, 2] }],
  ["3 and 3 alike", { alike: [3, 3] }],
  ["4 and 2 alike", { alike: [4, 2] }],
  ["Three in a row", { runs: ["123", "234", "345", "456"] }],
  ["Four in a row", { runs: ["1234", "2345", "3456"] }],
  ["Five in a row", { runs: ["12345", "23456"] }],
  ["1 to 5", { runs: ["12345"] }],
  ["2 to 6", { runs: ["23456"] }],
  ["1 to 6", { runs: ["123456"] }],
];
const DICE_COUNTS = range(MIN_DICE, MAX_DICE).map((count) => [String(count), count]);
const PAYS = [["fixed", "A fixed number"], ["sum", "All the dice"], ["matching", "The dice that fit"], ["-sum", "Minus all the dice"], ["-matching", "Minus the dice that fit"]];
const KISMET_COLOURS = ["16", "25", "34"];
const JOKERS = [["none", "No joker"], ["free", "A joker, in any box"], ["forced", "A joker, upper box first"]];
const ORDERS = [["free", "Any order"], ["forced", "From the top"]];

const LABEL = { pattern: "(?=.*\\p{L})[^#“”]*", title: "A name needs a letter, and cannot have # or curly quotes." };

// `whenSaved` gets the name, or null if the rules were forgotten. Rules from a link have a `linkName`.
export function openRules({ settings: given }, name, whenSaved, linkName) {
  let settings = withListedColumns(withListedTiers(given));
  const atFirst = JSON.stringify(settings);
  let isTypedIn = false;
  const isText = () => !byId("rules-text").hidden;
  const checked = (send) => send("settings", { house_rules: isText() ? byId("rules-toml").value : withNamedBoxes(withBonusKeys(withColumnKeys(settings))) });

  function showAs(text) {
    byId("rules-text").hidden = !text;
    byId("rules-toml").value = text ?? "";
    show(byId("rules-form"), !text && form(settings, redraw));
    show(byId("rules-switch"), text ? "Back to the form" : "Edit as TOML");
  }

  function redraw(focused) {
    showAs(null);
    byId(focused).closest("details")?.setAttribute("open", "");
    byId(focused).focus();
  }

  const attempt = openDialog("rules", async (send) => {
    const [wanted, remembered] = [byId("rules-name").value.trim(), savedRules()];
    if (!wanted) throw new Error("Give the rules a name.");
    if (wanted !== name && remembered.has(wanted)) throw new Error(`Other rules are already called ${wanted}.`);
    const { toml } = (await checked(send)).rules;
    remembered.delete(name);
    saveRules(remembered.set(wanted, toml));
    whenSaved(wanted);
  }, {
    whenRefused: ({ in_form: inForm }) => inForm && !isText() && show(byId("rules-error"), sentence(inForm)),
    isEdited: () => isTypedIn || JSON.stringify(settings) !== atFirst,
  });

  byId("rules-toml").oninput = () => (isTypedIn = true);
  show(byId("rules-title"), linkName === undefined ? "House rules" : "House rules from a link");
  Object.assign(byId("rules-name"), { value: name ?? freeName(linkName || "Our rules"), maxLength: MAX_NAME_LENGTH });
  byId("rules-send").onclick = () => attempt(async (send) => sendRules(byId("rules-name").value.trim(), (await checked(send)).rules.toml));
  byId("rules-forget").hidden = name === null;
  byId("rules-forget").onclick = () => attempt((_, close) => {
    if (!confirm(`Forget the rules ${name}? Games that were played by them stay.`)) return;
    saveRules([...savedRules()].filter(([each]) => each !== name));
    close();
    whenSaved(null);
  });
  byId("rules-switch").onclick = () => attempt(async (send) => {
    const found = await checked(send);
    settings = withListedColumns(withListedTiers(found.settings));
    showAs(isText() ? null : found.rules.toml);
  });
  showAs(null);
}

function freeName(wanted, count = 1) {
  const ending = count > 1 ? ` ${count}` : "";
  const name = wanted.slice(0, MAX_NAME_LENGTH - ending.length) + ending;
  return savedRules().has(name) ? freeName(wanted, count + 1) : name;
}

// The form edits the upper bonus as a list of tiers, of which most games have one.
function withListedTiers({ upper_bonus: bonus, upper_threshold: at, ...rest }) {
  return { ...rest, tiers: at ? [{ at, bonus }] : Object.entries(bonus).map(([least, points]) => ({ at: Number(least), bonus: points })) };
}

// A fixed order says where a joker goes. The setting stays, in case the order is changed back.
const jokerOf = ({ order, joker }) => (order === "forced" && joker === "forced" ? "free" : joker);

function withBonusKeys({ tiers, ...rest }) {
  rest.joker = jokerOf(rest);
  if (tiers.length === 1) return { ...rest, upper_bonus: tiers[0].bonus, upper_threshold: tiers[0].at };
  if (new Set(tiers.map(({ at }) => at)).size < tiers.length) throw new Error("Two upper bonuses are for the same sum.");
  return { ...rest, upper_bonus: Object.fromEntries(tiers.map(({ at, bonus }) => [at, bonus])) };
}

const higherTier = ({ at, bonus }) => ({ at: at + 7, bonus: bonus + 20 });

// A new box is named after its label. Until then its key starts with a space.
const withNamedBoxes = (settings) => ({
  ...settings,
  boxes: Object.fromEntries(Object.entries(settings.boxes).map(([key, box], place, all) => {
    if (all.slice(0, place).some(([, other]) => other.label === box.label)) throw new Error(`Two boxes are called ${box.label}.`);
    const isFree = /^\p{L}/u.test(box.label) && !(box.label in settings.boxes);
    return [key.startsWith(" ") ? (isFree ? box.label : `box ${String.fromCharCode("a".charCodeAt(0) + place)}`) : key, box];
  })),
});

function form(settings, redraw) {
  const set = (key) => (value) => (settings[key] = value);
  const { boxes, tiers } = settings;

  function setTiers(changed) {
    settings.tiers = changed;
    redraw(`rules-upper-bonus${changed.length - 1 || ""}`);
  }

  function setDice(count) {
    if (String(boxes.yahtzee?.alike) === String(settings.dice)) boxes.yahtzee.alike = [Number(count)];
    settings.dice = Number(count);
    redraw("rules-dice");
  }

  function setOrder(order) {
    settings.order = order;
    redraw("rules-order");
  }

  function remove(key) {
    delete boxes[key];
    if (key === "yahtzee") Object.assign(settings, { yahtzee_bonus: 0, joker: "none" });
    if (key === "yahtzee") for (const box of Object.values(boxes)) delete box.needs;
    if (key === "full_house") settings.five_of_a_kind_is_full_house = false;
    redraw("rules-add");
  }

  function add() {
    boxes[` ${Date.now()}`] = { label: "", pays: "sum" };
    redraw(`rules-box-${Object.keys(boxes).length - 1}-name`);
  }

  return [
    html("div", { class: "fields" },
      field("Dice", choice("rules-dice", DICE_COUNTS, settings.dice, setDice)),
      field("Rolls a turn", number("rules-rolls", settings, "rolls", 1, MAX_ROLLS_A_TURN)),
      field("Spare rolls to start with", number("rules-extra-rolls", settings, "extra_rolls", 0, MAX_EXTRA_ROLLS)),
      check("rules-save-rolls", "Unused rolls are saved", settings.save_rolls, set("save_rolls")),
      tiers.map((tier, place) => [
        field(place ? "Or a bonus of" : "Upper bonus", number(`rules-upper-bonus${place || ""}`, tier, "bonus", tiers.length > 1 ? 1 : 0, MAX_POINTS)),
        field("For an upper sum of", number(`rules-threshold${place || ""}`, tier, "at", 1, MAX_SUBTOTAL)),
      ]),
      control("rules-add-tier", () => setTiers([...tiers, higherTier(tiers.at(-1))]), {}, "Add a higher bonus"),
      control("rules-drop-tier", () => setTiers(tiers.slice(0, -1)), { disabled: tiers.length < 2 }, "Drop the last one"),
      !settings.columns.length && field("Boxes are filled in", choice("rules-order", ORDERS, settings.order, setOrder)),
      boxes.yahtzee && [
        field(`Bonus for each extra ${boxes.yahtzee.label}`, number("rules-yahtzee-bonus", settings, "yahtzee_bonus", 0, MAX_POINTS)),
        field(`An extra ${boxes.yahtzee.label} is`, choice("rules-joker", JOKERS.filter(([key]) => key !== "forced" || settings.order === "free"), jokerOf(settings), set("joker"))),
      ]),
    boxes.full_house && check("rules-five-alike", "Five alike count as a full house", settings.five_of_a_kind_is_full_house, set("five_of_a_kind_is_full_house")),
    html("h3", {}, "Lower boxes"),
    html("div", {}, Object.entries(boxes).map(([key, box], place) => boxEditor(box, `rules-box-${place}`, key !== "yahtzee" && boxes.yahtzee, () => remove(key)))),
    control("rules-add", add, {}, "Add a box"),
    columnFields(settings, redraw),
  ];
}

function boxEditor(box, id, yahtzee, remove) {
  const isListed = !("pays" in box);
  const needs = JSON.stringify({ alike: box.alike, runs: box.runs });
  const choices = NEEDS.map(([text, keys]) => [JSON.stringify(keys), text]);
  if (!choices.some(([keys]) => keys === needs)) choices.push([needs, box.runs?.join(" or ") ?? `Groups of ${box.alike.join(" and ")}`]);
  const summary = html("summary");
  const fixed = field("Points", number(`${id}-points`, box, "pays", -MAX_POINTS, MAX_POINTS));
  const colours = box.colours ?? KISMET_COLOURS;
  const sharing = check(`${id}-shared`, "The groups may be of one face", Boolean(box.shared_face), (isOn) => (box.shared_face = isOn || undefined));

  function describe() {
    sharing.hidden = !(box.alike?.length > 1);
    if (sharing.hidden) sharing.firstChild.checked = false;
    const pays = typeof box.pays === "number" ? box.pays : PAYS.find(([key]) => key === box.pays)?.[1].toLowerCase();
    show(summary, capital(box.label) || "A new box", html("span", { class: "quiet" }, ` · ${isListed ? "lists its rolls" : pays}`));
    fixed.hidden = fixed.lastChild.disabled = typeof box.pays !== "number";
  }

  describe();
  const editor = html("details", { id, class: "box-editor", input: describe, change: describe }, summary,
    html("div", { class: "fields" },
      field("Name", html("input", { id: `${id}-name`, value: box.label, maxlength: MAX_NAME_LENGTH, required: true, ...LABEL, input: ({ target }) => (box.label = target.value.trim()) })),
      !isListed && [
        field("Needs", choice(`${id}-needs`, choices, needs, (keys) => {
          Object.assign(box, { alike: undefined, runs: undefined }, JSON.parse(keys));
          if (!(box.alike?.length > 1)) box.shared_face = undefined;
        })),
        field("Pays", choice(`${id}-pays`, PAYS, typeof box.pays === "number" ? "fixed" : box.pays,
          (kind) => (box.pays = kind === "fixed" ? fixed.lastChild.valueAsNumber || 0 : kind))),
        fixed,
        field("Plus, always", number(`${id}-plus`, box, "plus", 0, MAX_POINTS)),
        field("Plus, on the first roll", number(`${id}-first`, box, "first_roll", 0, MAX_POINTS)),
      ]),
    !isListed && [sharing, check(`${id}-colours`, `Of one colour: ${colours.map((faces) => [...faces].join(" and ")).join(", or ")}`, Boolean(box.colours),
      (isOn) => (box.colours = isOn ? colours : undefined))],
    !isListed && yahtzee && check(`${id}-after`, `Pays only once ${yahtzee.label} holds its points`, Boolean(box.needs),
      (isNeeded) => (box.needs = isNeeded ? "yahtzee" : undefined)),
    control(`${id}-remove`, remove, {}, "Remove this box"));
  editor.addEventListener("invalid", () => (editor.open = true), true);
  return editor;
}
