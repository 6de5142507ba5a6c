// One file of everything that the page stores, and putting that back without losing anything.

import { CURRENT, isGame, isGameKey, isOwnKey, ownEntries, RULES, savedGames, savedRules, saveRules, writeText } from "./saving.js";

const VERSION = 1;

export const backupText = () => JSON.stringify({ yahtzee_backup: VERSION, entries: Object.fromEntries(ownEntries()) });
export const isBackup = async (file) => /^\s*\{\s*"yahtzee_backup"/.test(await file.slice(0, 64).text());

function checkedEntries(text) {
  const damaged = (what) => new Error(`This backup is damaged: ${what} cannot be read. Nothing was changed.`);
  const parsed = (json, what) => {
    try {
      return JSON.parse(json);
    } catch {
      throw damaged(what);
    }
  };
  const { yahtzee_backup: version, entries } = parsed(text, "the file");
  if (version !== VERSION) throw new Error("This backup is from a later version of the scorepad.");
  if (!entries || typeof entries !== "object") throw damaged("the file");
  const isRules = (found) => Array.isArray(found) && found.every((pair) => Array.isArray(pair) && [0, 1].every((at) => typeof pair[at] === "string"));
  for (const [key, value] of Object.entries(entries)) {
    if (!isOwnKey(key) || typeof value !== "string") throw damaged("an entry");
    if (key === RULES && !isRules(parsed(value, "the rules"))) throw damaged("the rules");
  }
  return Object.entries(entries);
}

// Rules that have the name of different ones here get another name.
function addRules(pairs) {
  const rules = savedRules();
  for (const [name, toml] of pairs) {
    let free = name;
    for (let count = 2; rules.has(free) && rules.get(free) !== toml; count++) free = `${name} ${count}`;
    rules.set(free, toml);
  }
  saveRules(rules);
}

function gameIn(key, text) {
  try {
    const game = JSON.parse(text);
    return isGame(game) && isGameKey(key, game) ? game : null;
  } catch {
    return null;
  }
}

// Where this browser has the same entry, the fuller one stays. Returns how many games it took and
// how many it could not read, and the id of the one that was on the page.
export function restore(text) {
  const [here, games] = [new Map(ownEntries()), savedGames()];
  const found = { added: 0, unread: 0, current: null };
  for (const [key, value] of checkedEntries(text)) {
    if (key === RULES) addRules(JSON.parse(value));
    else if (key === CURRENT) found.current = value.replaceAll('"', "");
    else if (isGameKey(key)) {
      const game = gameIn(key, value);
      const isHere = ({ id, record }) => record === game.record || (id === game.id && record.length > game.record.length);
      if (!game) found.unread += 1;
      else if (!games.some(isHere)) {
        writeText(key, value);
        found.added += 1;
      }
    } else if (value.length > (here.get(key)?.length ?? -1)) writeText(key, value);
  }
  return found;
}
