// Numbers, goals and roles as people read them.

export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const sentence = (text) => capital(text).replace(/[^.?]$/, "$&.");
// A line must not break between the dice of a move.
export const unbroken = (text) => text.replace(/(\d) (?=\d)/g, "$1\u00a0");
export const moveTitle = (text) => unbroken(capital(text));
export const moveDoing = ({ verb, what }) => `${{ keep: "keeping", reroll: "rerolling", score: "scoring", announce: "announcing" }[verb]} ${what}`;
export const moveDone = ({ verb, what }) => `${{ keep: "kept", reroll: "rerolled", score: "scored", announce: "announced" }[verb]} ${what}`;
export const spaced = (name) => name.replaceAll("_", " ");
export const keyOf = (box, column) => (column ? `${box}-${column}` : box);
export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, more) => first + more);
export const about = (figure, exact) => `${exact ? "" : "≈"}${figure}`;
export const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const points = (value) => (value > 0 && value < 0.005 ? "<0.01" : value.toFixed(2));

// Nothing is rounded to certain or impossible.
export function percent(chance, exact = true, digits = 1) {
  const least = 10 ** -digits;
  let text = `${(100 * chance).toFixed(digits)}%`;
  if (100 * chance < least / 2) text = chance ? `<${least}%` : "0%";
  if (100 * chance >= 100 - least / 2) text = chance < 1 ? `>${100 - least}%` : "100%";
  return about(text, exact);
}

// Shares of one whole, rounded so that they still add up to 100.
export function shares(chances, exact, digits = 1) {
  const whole = 100 * 10 ** digits;
  const units = chances.map((chance) => Math.floor(chance * whole));
  const rest = (place) => chances[place] * whole - units[place];
  const lacking = whole - units.reduce((all, each) => all + each, 0);
  for (const place of [...units.keys()].sort((one, other) => rest(other) - rest(one)).slice(0, lacking)) units[place] += 1;
  const hair = 1e-9; // keeps what is still open from showing as 0 or 100
  return units.map((count, place) =>
    percent([0, 1].includes(chances[place]) ? chances[place] : Math.min(Math.max(count / whole, hair), 1 - hair), exact, digits));
}

// A goal is "average", "win", or a final total to reach.
export const aimAt = (goal) => (typeof goal === "number" ? { target: goal } : { win: goal === "win" });
export const goalName = (goal) => ({ average: "best average", win: "win" })[goal] ?? `reach ${goal} or more`;
export const chanceName = (goal) => `chance ${goal === "win" ? "of winning" : `of ${goal} or more`}`;
export const amount = (value, goal, exact) => (goal === "average" ? points(value) : percent(value, exact));

export function signed(value, goal, exact = true) {
  const size = (goal === "average" ? Math.abs(value) : 100 * Math.abs(value)).toFixed(1);
  const sign = Number(size) === 0 ? "" : value < 0 ? "−" : "+";
  return `${exact ? "" : "≈"}${sign}${size}${goal === "average" ? "" : "%"}`;
}

// Names short enough to head the columns of a phone. Of two that begin alike, one that is cut ends
// in the first letter that sets it apart, or else in its seat's number.
export function headings(names) {
  const most = names.length > 5 ? 3 : names.length > 3 ? 5 : 8;
  const all = names.map((name) => [...name]);
  const short = all.map((letters) => {
    const alike = all.filter((other) => other !== letters && String(other.slice(0, most)) === String(letters.slice(0, most)));
    const own = letters.length > most && alike.length > 0 && letters.find((letter, at) => alike.every((other) => other[at] !== letter));
    return (own ? [...letters.slice(0, most - 1), own] : letters.slice(0, most)).join("");
  });
  return short.map((name, place) => (name !== names[place] && short.indexOf(name) !== short.lastIndexOf(name) ? [...name].slice(0, -1).join("") + (place + 1) : name));
}

export const ROLES = [
  ["advised", "With advice"],
  ["practice", "Practice"],
  ["unaided", "No advice"],
  ["beginner", "Beginner computer"],
  ["casual", "Casual computer"],
  ["expert", "Expert computer"],
  ["champion", "Champion computer"],
];
export const isComputer = (seat) => !["advised", "practice", "unaided"].includes(seat.role);
// Whether a seat's moves count in Past games and in Train. A guest came with a link.
export const isTracked = (seat) => !isComputer(seat) && !seat.isGuest;
export const needsAverages = (role) => ["expert", "champion"].includes(role);

// Only the champion among the computers looks at the other cards.
export function newSeat(name, role, players) {
  const playsToWin = players > 1 && (role === "champion" || !isComputer({ role }));
  return { name, role, goal: playsToWin ? "win" : "average" };
}
