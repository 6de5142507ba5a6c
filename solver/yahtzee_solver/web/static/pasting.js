// Whose card a pasted one is. It adds to what the grid holds, and replaces only the same boxes.
// `players` are the seats of the dialog, and `names` what they are called, by default too.

import { isComputer } from "./words.js";

const isUnheaded = (name) => /^player \d+$/.test(name); // as the server calls such a column
const isEmpty = ({ card }) => !Object.values(card).some((text) => text.trim());
const placeOf = (names, name) => names.findIndex((each) => each.toLowerCase() === name.trim().toLowerCase());

// It goes to the player it is headed with, or else to the `column` it was pasted in, or else to the
// first person with no entries. Returns that place.
export function seatCard(players, names, { name, card }, text, column) {
  const heading = isUnheaded(name) ? text.trim().split("\n")[0] : name;
  const free = players.findIndex((player) => !isComputer(player) && isEmpty(player));
  const place = [placeOf(names, heading), column, free, 0].find((each) => each >= 0);
  Object.assign(players[place].card, card);
  return place;
}

// Returns the sheet's players. One keeps a seat's role only if they have its name. Other seats
// stay only if they have entries.
export function seatSheet(players, names, columns) {
  const own = columns.map(({ name }) => (isUnheaded(name) ? undefined : players[placeOf(names, name)]));
  const left = new Set(players.filter((player) => !own.includes(player)));
  const seated = columns.map(({ name, card }, place) => {
    const there = players[place];
    const isThere = left.has(there) && (isUnheaded(name) || !there.name);
    const seat = own[place] ?? (isThere && left.delete(there) ? there : { name: "", role: "advised", card: {} });
    const role = own[place] || !isComputer(seat) ? seat.role : "advised";
    return { name: isUnheaded(name) ? seat.name : name, role, card: { ...seat.card, ...card } };
  });
  return [...seated, ...[...left].filter((player) => !isEmpty(player))];
}
