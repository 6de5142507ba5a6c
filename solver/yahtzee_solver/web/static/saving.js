// What the browser keeps: every game under a key of its own, and house rules by name.

import { newSeat } from "./words.js";

const GAME = "yahtzee-game:";
const CURRENT = "yahtzee-current";
const RULES = "yahtzee-rules";
const FIRST_VERSION = "yahtzee-coach"; // one game, with no id
const VERSION = 2;

function read(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null;
  }
}

function write(key, value) {
  const text = JSON.stringify(value);
  try {
    localStorage.setItem(key, text);
  } catch {
    throw new Error("This browser will store no more. Delete some past games, or download this one before you reload.");
  }
}

export const newGame = (fields) => ({
  version: VERSION,
  id: `${Date.now()}-${Math.random().toString(36).slice(2)}`,
  started: Date.now(),
  goals: [], // of each move, in the order made
  judged: null, // the last move, if it was made in practice
  entered: [],
  picked: [],
  virtual: false,
  ...fields,
});

const isGame = (found) => found?.version === VERSION && typeof found.record === "string" && Array.isArray(found.seats);

export function savedGame(id) {
  const found = read(GAME + id);
  return isGame(found) ? found : null;
}

export function savedGames() {
  let keys = [];
  try {
    keys = Object.keys(localStorage).filter((key) => key.startsWith(GAME));
  } catch {
    // Storage is switched off.
  }
  return keys.map(read).filter(isGame).sort((one, other) => other.started - one.started);
}

export const saveGame = (saved) => write(GAME + saved.id, saved);
export const deleteGame = (id) => localStorage.removeItem(GAME + id);
export const makeCurrent = (id) => write(CURRENT, id);
export const isKeyOf = (key, saved) => key === GAME + saved?.id;

export function currentGame() {
  const old = read(FIRST_VERSION);
  if (typeof old?.record !== "string") return savedGame(read(CURRENT));
  const { record, entered = [], picked = [], virtual = false, practice, target } = old;
  const seat = { ...newSeat("You", practice ? "practice" : "advised", 1), goal: target ?? "average" };
  const saved = newGame({ record, entered, picked, virtual, seats: [seat] });
  try {
    saveGame(saved);
    makeCurrent(saved.id);
    localStorage.removeItem(FIRST_VERSION);
  } catch {
    // It stays where it was, and still opens.
  }
  return saved;
}

// Each name's TOML.
export const savedRules = () => new Map(Array.isArray(read(RULES)) ? read(RULES) : []);
export const saveRules = (rules) => write(RULES, [...rules]);
