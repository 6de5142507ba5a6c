// What the browser keeps: every game under a key of its own, and house rules by name.
// A backup takes every key that begins with the prefix.

import { byId, show } from "./dom.js";
import { newSeat, ROLES } from "./words.js";

const PREFIX = "yahtzee-";
const GAME = "yahtzee-game:";
export const CURRENT = "yahtzee-current";
export const PROGRESS = "yahtzee-drills";
export const RULES = "yahtzee-rules";
const FIRST_VERSION = "yahtzee-coach"; // one game, with no id
const VERSION = 2;
const RETRY_MS = 5000;

const FULL = "This browser will store no more. Make a backup, and then delete some past games.";

// What the browser has refused so far. It is read as if it were stored, so a backup has it too.
const waiting = new Map();

// What the work returns, or null if it fails. Storage may be full or switched off, and a text damaged.
export function tried(work) {
  try {
    return work();
  } catch {
    return null;
  }
}

const read = (key) => tried(() => JSON.parse(waiting.get(key) ?? localStorage.getItem(key)));
const write = (key, value) => writeText(key, JSON.stringify(value));

export function writeText(key, text) {
  try {
    localStorage.setItem(key, text);
  } catch {
    throw new Error(FULL);
  }
  waiting.delete(key);
}

// Stores it now, or else as soon as there is room.
export function keepText(key, text) {
  waiting.set(key, text);
  storeWaiting();
}

function storeWaiting() {
  for (const [key, text] of waiting) tried(() => writeText(key, text)); // or else it goes on waiting
  show(byId("unsaved"), waiting.size > 0 && `Not saved yet. ${FULL}`);
}

setInterval(() => waiting.size && storeWaiting(), RETRY_MS);
addEventListener("beforeunload", (event) => {
  storeWaiting();
  if (waiting.size) event.preventDefault();
});
// Another tab's save stands. A game that was waiting under the same key becomes a second one.
addEventListener("storage", ({ key, newValue }) => {
  if (newValue === null || !waiting.has(key)) return;
  const mine = isGameKey(key) && read(key);
  waiting.delete(key);
  if (mine && mine.record !== read(key)?.record) saveGame({ ...mine, id: newGame().id });
  storeWaiting();
});

export const newGame = (fields) => ({
  version: VERSION,
  id: `${Date.now()}-${Math.random().toString(36).slice(2)}`,
  started: Date.now(),
  goals: [], // of each move, in the order made
  judged: null, // the last move, if it was made in practice
  entered: [],
  picked: [],
  virtual: false,
  scoreOnly: false,
  ...fields,
});

const isSeat = (seat) => typeof seat?.name === "string" && ROLES.some(([role]) => role === seat.role);
export const isGame = (found) => found?.version === VERSION && typeof found.record === "string"
  && [found.seats, found.goals, found.entered, found.picked].every(Array.isArray) && found.seats.every(isSeat);

export function savedGame(id) {
  const found = read(GAME + id);
  return isGame(found) ? found : null;
}

export function ownEntries() {
  const stored = tried(() => Object.keys(localStorage).filter(isOwnKey).map((key) => [key, localStorage.getItem(key)]));
  return new Map([...(stored ?? []), ...waiting]);
}

export const savedGames = () => [...ownEntries()].filter(([key]) => isGameKey(key))
  .map(([key]) => read(key)).filter(isGame).sort((one, other) => other.started - one.started);

export const saveGame = (saved) => keepText(GAME + saved.id, JSON.stringify(saved));
export const makeCurrent = (id) => keepText(CURRENT, JSON.stringify(id));

export function deleteGame(id) {
  waiting.delete(GAME + id);
  localStorage.removeItem(GAME + id);
  storeWaiting();
}

export const gameKey = (id) => GAME + id;
export const isOwnKey = (key) => key.startsWith(PREFIX);
export const isGameKey = (key, saved) => (saved ? key === GAME + saved.id : key.startsWith(GAME));

// Some browsers grant this, and some ask the user. Only a secure page may ask.
export const askToKeepStorage = () => navigator.storage?.persist?.().catch(() => {});

export function currentGame() {
  const old = read(FIRST_VERSION);
  if (typeof old?.record !== "string") return savedGame(read(CURRENT));
  const { record, entered = [], picked = [], virtual = false, practice, target } = old;
  const seat = { ...newSeat("You", practice ? "practice" : "advised", 1), goal: target ?? "average" };
  const saved = newGame({ record, entered, picked, virtual, seats: [seat] });
  try {
    write(GAME + saved.id, saved);
    write(CURRENT, saved.id);
    localStorage.removeItem(FIRST_VERSION);
  } catch {
    // It stays where it was, and still opens.
  }
  return saved;
}

// Each name's TOML.
export const savedRules = () => new Map(Array.isArray(read(RULES)) ? read(RULES) : []);
export const saveRules = (rules) => write(RULES, [...rules]);
