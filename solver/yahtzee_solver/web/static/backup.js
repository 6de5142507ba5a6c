// One file of everything that the page stores, and putting that back without losing anything.

import { CURRENT, gameKey, isGame, isGameKey, isOwnKey, newGame, ownEntries, PROGRESS, RULES, savedGame, savedGames, savedRules, saveRules, tried, writeText } from "./saving.js";
import { counted } from "./words.js";

const VERSION = 1;

const parsed = (text) => tried(() => JSON.parse(text));
export const backupText = () => JSON.stringify({ yahtzee_backup: VERSION, entries: Object.fromEntries(ownEntries()) });
export const isBackup = async (file) => /^\s*\{\s*"yahtzee_backup"/.test(await file.slice(0, 64).text());

function checkedEntries(text) {
  const damaged = (what) => new Error(`This backup is damaged: ${what} cannot be read. Nothing was changed.`);
  const backup = parsed(text);
  if (!backup) throw damaged("the file");
  const { yahtzee_backup: version, entries } = backup;
  if (version !== VERSION) throw new Error("This backup is from a later version of the scorepad.");
  if (!entries || typeof entries !== "object") throw damaged("the file");
  const isRules = (found) => Array.isArray(found) && found.every((pair) => Array.isArray(pair) && [0, 1].every((at) => typeof pair[at] === "string"));
  for (const [key, value] of Object.entries(entries)) {
    if (!isOwnKey(key) || typeof value !== "string") throw damaged("an entry");
    if (key === RULES && !isRules(parsed(value))) throw damaged("the rules");
  }
  return Object.entries(entries);
}

// The key, or else the first with a number, that is not taken by another text.
function freeKey(taken, key, joiner, text) {
  let free = key;
  for (let count = 2; taken.has(free) && taken.get(free) !== text; count++) free = key + joiner + count;
  return free;
}

// Rules that have the name of different ones here get another name.
function addRules(pairs) {
  const rules = savedRules();
  for (const [name, toml] of pairs) rules.set(freeKey(rules, name, " ", toml), toml);
  saveRules(rules);
}

// Two texts under one key are both kept, the later one under a numbered key.
const keepBeside = (key, text) => writeText(freeKey(ownEntries(), key, "-", text), text);

// Each copy is first rewritten alone, since two of version 1 might not fit in one request.
// Returns whether one was damaged, and is set aside.
async function addProgress(send, theirs) {
  const mine = ownEntries().get(PROGRESS);
  const texts = mine === undefined ? [theirs] : [mine, theirs];
  const alone = await Promise.all(texts.map((text) => send("join-progress", { copies: [text] })));
  const { progress } = await send("join-progress", { copies: alone.map((each) => each.progress).filter(Boolean) });
  if (ownEntries().get(PROGRESS) !== mine) return addProgress(send, theirs); // another tab has answered meanwhile
  const damaged = texts.filter((_, place) => alone[place].damage);
  for (const text of damaged) keepBeside(`${PROGRESS}-damaged`, text);
  writeText(PROGRESS, progress);
  return damaged.length > 0;
}

// A game's positions so far, and the dice that are tapped in for the next.
async function courseOf(send, { record, entered }) {
  try {
    return { ...(await send("positions", { record })), entered };
  } catch (error) {
    if (!error.error) throw error;
    return { positions: [record], entered }; // the solver refuses it, so it is like no other
  }
}

const beginsWith = (list, start) => start.every((each, place) => each === list[place]);
const continues = (course, other) => beginsWith(course.positions, other.positions)
  && (course.positions.length > other.positions.length || beginsWith(course.entered, other.entered));

// A copy is dropped only if the other continues it. Returns the id that the game has here, and what
// became of it. Copies that have parted share the time at which they started.
async function addGame(send, game, before) {
  const isSame = ({ record, entered }) => record === game.record && beginsWith(entered, game.entered);
  const copies = savedGames().filter(({ id, started }) => id === game.id || started === game.started);
  const same = copies.find(isSame) ?? before.find(isSame);
  if (same) return { id: same.id };
  const [course, ...courses] = copies.length ? await Promise.all([game, ...copies].map((each) => courseOf(send, each))) : [];
  const later = copies.find((_, place) => continues(courses[place], course));
  if (later) return { id: later.id };
  const isUnchanged = (copy) => JSON.stringify(savedGame(copy.id)) === JSON.stringify(copy); // by another tab
  const earlier = copies.find((copy, place) => continues(course, courses[place]) && isUnchanged(copy));
  const id = earlier?.id ?? (ownEntries().has(gameKey(game.id)) ? newGame().id : game.id);
  writeText(gameKey(id), JSON.stringify({ ...game, id }));
  return { id, isAdded: true, hasParted: !earlier && copies.length > 0 };
}

// Returns what to tell the user, and the id of the game that was on the page.
export async function restore(send, text) {
  const [entries, before, games] = [new Map(checkedEntries(text)), savedGames(), new Map()];
  // This comes first, so that progress of a later version stops the restore before any change.
  const isDamaged = entries.has(PROGRESS) && (await addProgress(send, entries.get(PROGRESS)));
  let unread = 0;
  for (const [key, value] of entries) {
    const game = parsed(value);
    if (tried(() => isGame(game) && isGameKey(key, game))) games.set(game.id, await addGame(send, game, before));
    else if (isGameKey(key)) unread += 1;
    else if (key === RULES) addRules(parsed(value));
    else if (key !== CURRENT && key !== PROGRESS) keepBeside(key, value);
  }
  const count = (kind) => [...games.values()].filter((game) => game[kind]).length;
  const news = [
    `The backup is restored: ${counted(count("isAdded"), "game")} added or updated.`,
    count("hasParted") && `${counted(count("hasParted"), "game")} went on differently here, so both copies are kept.`,
    unread && `${counted(unread, "game")} could not be read.`,
    entries.has(PROGRESS) && (isDamaged ? "A copy of the drill progress was damaged, and is set aside." : "Its drill answers are joined with yours."),
  ];
  return { news: news.filter(Boolean).join(" "), current: games.get(entries.get(CURRENT)?.replaceAll('"', ""))?.id };
}
