// Pasting cards into a grid. A dialog shows what was read and where it will go, and the user decides.

import { openDialog } from "./dialogs.js";
import { byId, html, show, table } from "./dom.js";
import { choice, field } from "./fields.js";
import { noteOf } from "./fitting.js";
import { entriesOf, tidied } from "./grid.js";
import { MAX_PLAYERS } from "./limits.js";
import { capital, isComputer, sentence } from "./words.js";

const isBlank = (card) => !entriesOf(card).length;
const isUnheaded = (name) => /^player \d+$/.test(name); // as the server calls such a column
const placeOf = (names, name) => names.findIndex((each) => each.toLowerCase() === name.trim().toLowerCase());

// Returns `columns`, each with a `card` and any `name`. With several and no names, their places count.
export async function readSheet(send, rules, lines, text) {
  const { players, notes, problem } = await send("sheet", { ...rules, text });
  // The grid is checked again when it is used, but it has no totals.
  const isMendable = problem?.player !== undefined && (!problem.box || lines.has(problem.box));
  if (problem && !isMendable) throw new Error(sentence(problem.error));
  const columns = players.map(({ name, card }) => ({ name: isUnheaded(name) ? "" : name, card }));
  return { columns, notes, problem, title: text.trim().split("\n")[0] };
}

// Bare numbers from a spreadsheet go down and to the right from the field that they are pasted in.
function readBlock(lines, text, firstBox) {
  const rows = text.trimEnd().split(/\r\n?|\n/).map((row) => row.split("\t").map((cell) => cell.trim()));
  const boxes = [...lines.keys()].slice([...lines.keys()].indexOf(firstBox));
  if (rows.length > boxes.length) throw new Error(`That is ${rows.length} rows, and the grid has ${boxes.length} from there down. Paste them with the names of their boxes.`);
  if (rows.flat().some((cell) => /^[-/]$/.test(cell)) && !rows.flat().includes("")) throw new Error("A dash or a slash there may be a zero or an open box. Write 0 for a zero, and leave an open box empty.");
  const columns = Array.from({ length: Math.max(...rows.map((row) => row.length)) }, (_, place) =>
    ({ name: "", card: tidied(Object.fromEntries(rows.map((row, down) => [boxes[down], row[place]]))) }));
  return { columns, notes: [], isBlock: true };
}

// Hands over anything but a single entry, as a sheet with the `player` whose field it was pasted in.
export function watchPastes(grid, attempt, rulesAndLines, whenRead) {
  grid.onpaste = (event) => {
    const [text, { player, box }] = [event.clipboardData.getData("text"), event.target.dataset];
    if (!box || !/[\t\r\n]|\p{L}.*\d/u.test(text.trimEnd())) return;
    event.preventDefault();
    const [rules, lines] = rulesAndLines();
    attempt(async (send) => {
      const sheet = /\p{L}{2}|\d\p{L}/u.test(text) ? await readSheet(send, rules, lines, text) : readBlock(lines, text, box);
      whenRead({ ...sheet, player: Number(player) });
    });
  };
}

// The seat that each column is first offered, or -1. A card that says nothing of whose it is never
// goes on top of another.
function usualPlaces({ columns, title = "", player, isBlock }, seats, names) {
  if (isBlock) return columns.map((_, place) => (seats[player + place] ? player + place : -1));
  const isAlone = columns.length === 1;
  if (!isAlone && !columns[0].name) return columns.map((_, place) => (seats[place] ? place : -1));
  const places = columns.map(({ name }) => placeOf(names, name || title));
  columns.forEach(({ name }, at) => {
    const isFree = (place) => seats[place] && isBlank(seats[place].card) && !places.includes(place);
    const spare = seats.findIndex((seat, place) => isFree(place) && !isComputer(seat) && !(name && seat.name));
    if (places[at] < 0) places[at] = isAlone && isFree(player) ? player : spare;
  });
  return places;
}

// `choices` has for each column "add N" or "replace N", with the place of a seat, or "new" or "skip".
// Returns the seats afterwards, and for each column its seat and that seat's card before.
function seated({ columns }, seats, choices, maySeat) {
  const after = seats.map((seat) => ({ ...seat }));
  const targets = columns.map(({ name, card }, at) => {
    const [how, place] = choices[at].split(" ");
    if (how === "skip") return { before: {} };
    if (how === "new") after.push({ name: "", role: "advised", card: {} });
    const seat = after.at(place ?? -1);
    const before = seat.card;
    return { before, seat: Object.assign(seat, { name: seat.name || name, card: { ...(how === "add" && before), ...card } }) };
  });
  // A sheet with names gives the players and their order. Any others stay if they have entries.
  const named = maySeat && columns.length > 1 && columns[0].name && new Set(targets.map(({ seat }) => seat).filter(Boolean));
  return { targets, after: named?.size > 1 ? [...named, ...after.filter((seat) => !named.has(seat) && !isBlank(seat.card))] : after };
}

// `seats` each have a `name`, a `role` and a `card`, and `namesOf` says what they are called. With
// `maySeat`, the paste may change who plays. `whenUsed` gets the new seats.
export function offerPaste(sheet, { seats, namesOf, lines, maySeat }, whenUsed) {
  const { columns, notes, problem } = sheet;
  const names = namesOf(seats);
  const choices = usualPlaces(sheet, seats, names).map((place) => (place >= 0 ? `add ${place}` : maySeat ? "new" : "skip"));
  const destinations = [
    ...seats.flatMap(({ card }, place) => (isBlank(card)
      ? [[`add ${place}`, names[place]]]
      : [[`add ${place}`, `${names[place]}, adding to the card`], [`replace ${place}`, `${names[place]}, in place of the card`]])),
    ...(maySeat ? [["new", "A new player"]] : []),
    ["skip", "No one"],
  ];
  const heading = (at) => columns[at].name || (columns.length > 1 ? `Column ${at + 1}` : "The card");

  function showOutcome() {
    const { targets, after } = seated(sheet, seats, choices, maySeat);
    const isLost = ({ before, seat }, box) => Boolean(before[box]?.trim()) && before[box].trim() !== seat.card[box]?.trim();
    const cell = (box, target, at) => [
      isLost(target, box) && html("del", { class: "bad" }, target.before[box]), " ",
      columns[at].card[box] ? html("b", {}, columns[at].card[box]) : target.seat?.card[box],
    ];
    const rows = [...lines].filter(([box]) => targets.some(({ before }, at) => before[box]?.trim() || columns[at].card[box]));
    const lost = targets.flatMap((target) => rows.filter(([box]) => isLost(target, box))).length;
    const goesTo = targets.map(({ seat }) => namesOf(after)[after.indexOf(seat)] ?? "No one");
    show(byId("pasted-cards"), table({}, ["Box", ...goesTo], rows.map(([box, label]) => [capital(label), ...targets.map((target, at) => cell(box, target, at))])));
    show(byId("pasted-players"), maySeat && `The players will be: ${namesOf(after).join(", ")}.`);
    show(byId("pasted-use"), lost ? `Replace ${lost} ${lost > 1 ? "entries" : "entry"}` : "Put it in the grid");
  }

  openDialog("pasted", () => {
    const { targets, after } = seated(sheet, seats, choices, maySeat);
    const used = targets.map(({ seat }) => seat).filter(Boolean);
    if (!used.length) throw new Error("Choose whose card it is.");
    if (new Set(used).size < used.length) throw new Error("Two columns go to the same player. Choose another for one of them.");
    if (after.length > MAX_PLAYERS) throw new Error(`That makes ${after.length} players, and the limit is ${MAX_PLAYERS}.`);
    whenUsed(after);
  });
  const choose = (at) => (chosen) => {
    choices[at] = chosen;
    showOutcome();
  };
  show(byId("pasted-places"), columns.map((_, at) =>
    field(`${heading(at)} goes to`, choice(`pasted-place-${at}`, destinations, choices[at], choose(at)))));
  show(byId("pasted-notes"), notes.map((each) => noteOf(sentence(each))),
    problem && html("p", { class: "error" }, `${heading(problem.player)}: ${sentence(problem.error)} You can mend it in the grid.`));
  showOutcome();
}
