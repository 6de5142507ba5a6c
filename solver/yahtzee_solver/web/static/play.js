// What each step of play does to the game. The rules live on the server.

import { goalInForce, isUnsolved } from "./asking.js";
import { isComputer, needsAverages } from "./words.js";

export const seatToMove = ({ game, saved }) => saved.seats[game.to_move];
const isPersonsTurn = (state) => !state.game.finished && !isComputer(seatToMove(state));
const usesDice = (state) => isPersonsTurn(state) && !state.saved.scoreOnly;
const awaitsDice = (state) => usesDice(state) && !state.game.dice;
const hasRollInHand = (game) => game.rolls_left + game.spare > 0;
export const canKeep = (state) => usesDice(state) && Boolean(state.game.dice) && hasRollInHand(state.game) && !state.game.must_announce;

// The kept dice stay where they lay, and the entered ones fill the gaps from the left.
export function lyingDice({ game, saved }) {
  const waiting = [...saved.entered];
  return game.held.map((face) => face ?? waiting.shift() ?? 0);
}

export const stillHeld = (game) => game.held.map((face, place) => hasRollInHand(game) && face === game.dice?.[place]);

// The entries that `game` has and the page's game lacks.
const newEntries = (state, game) => game.players.flatMap(({ points }, player) => Object.entries(points)
  .filter(([box, entry]) => state.game.players[player].points[box] !== entry)
  .map(([box, entry]) => ({ player, box, entry })));

// `saved.filled` has the boxes to tell of: a person's latest, and each computer's since then.
function setGame(state, game) {
  const { saved } = state;
  const added = newEntries(state, game);
  const isByComputer = ({ player }) => isComputer(saved.seats[player]);
  const isStillNews = ({ player, box, entry }) =>
    added.every((each) => isByComputer(each) && each.player !== player) && game.players[player].points[box] === entry;
  saved.filled = [...(saved.filled ?? []).filter(isStillNews), ...(added.length === 1 ? added : [])];
  const judged = saved.judged?.number < game.moves ? saved.judged : null;
  Object.assign(saved, { record: game.record, entered: [], picked: stillHeld(game), judged, goals: saved.goals.slice(0, game.moves) });
  Object.assign(state, { game, compare: null, showsAll: false, landing: added.length === 1 ? added[0] : null });
}

const rollOf = ({ to_move: toMove, dice, held }) => JSON.stringify([toMove, dice, held]);
const momentOf = ({ game, saved }) => `${game.corrections} ${game.moves} ${rollOf(game)} ${saved.entered}`;

// After a correction or a new name. If the same roll goes on, so do the dice tapped in or picked.
// A record has neither, so `saved.beforeCorrections` holds them for Undo.
export function amend(state, game) {
  const { game: before, saved, saved: { entered, picked } } = state;
  setGame(state, game);
  if (rollOf(game) === rollOf(before)) Object.assign(saved, { entered: [...entered], picked });
  if (game.corrections <= before.corrections) return;
  const earlier = (saved.beforeCorrections ?? []).filter(({ number }) => number < game.corrections);
  const hasDice = entered.length || picked.includes(true);
  saved.beforeCorrections = [...earlier, ...(hasDice ? [{ number: game.corrections, moment: momentOf(state), entered, picked }] : [])];
}

async function advance(state, send, route, fields) {
  const { game: before, saved } = state;
  const seat = seatToMove(state);
  const isJudged = seat.role === "practice" && !isUnsolved(state);
  const goal = goalInForce(state, seat);
  setGame(state, await send(route, { record: before.record, ...fields }));
  state.isFollowing = false;
  if (state.game.moves === before.moves) return;
  saved.goals[before.moves] = goal;
  if (isComputer(seat)) return;
  const move = { number: before.moves, player: before.to_move, dice: before.dice, goal };
  saved.judged = isJudged ? { ...move, record: before.record, move: state.game.last_move.text } : null;
}

// Sends the dice once none is missing, as after the last tap or after keeping them all.
export async function rollIfComplete(state, send) {
  const dice = lyingDice(state);
  if (awaitsDice(state) && !dice.includes(0)) await advance(state, send, "roll", { dice });
}

export async function enter(state, send, face) {
  if (!awaitsDice(state) || state.saved.virtual) return;
  if (lyingDice(state).includes(0)) state.saved.entered.push(Number(face));
  state.redraw();
  await rollIfComplete(state, send);
}

export async function roll(state, send) {
  if (awaitsDice(state)) await (state.saved.virtual ? advance(state, send, "roll") : rollIfComplete(state, send));
}

export function pick(state, _, place) {
  if (canKeep(state)) state.saved.picked = state.game.dice.map((_, at) => Boolean(state.saved.picked[at]) !== (at === Number(place)));
}

export async function play(state, send, move) {
  if (!isPersonsTurn(state) || !state.game.dice) return;
  await advance(state, send, "move", { move });
  if (state.game.last_move.parts.verb !== "score") await roll(state, send);
}

export async function keepPicked(state, send) {
  const kept = state.game.dice?.filter((_, place) => state.saved.picked[place]);
  if (canKeep(state) && kept.length < state.game.dice.length) await play(state, send, `keep ${kept.join("") || "none"}`);
}

export async function computerStep(state, send) {
  if (state.game.finished || isPersonsTurn(state)) return;
  const { role } = seatToMove(state);
  await advance(state, send, "computer", { strength: isUnsolved(state) && needsAverages(role) ? "casual" : role });
}

export const isSendingDice = (state) => Boolean(state.game) && awaitsDice(state) && !lyingDice(state).includes(0);

// Takes back the last die that was tapped in, even if that completed the roll.
export async function erase(state, send) {
  if (!state.game.dice) state.saved.entered.pop();
  else if (usesDice(state) && !state.saved.virtual) await undo(state, send);
}

// The page would at once do again what the computer did, so there must be a person's step to go back to.
export const canUndo = ({ game, saved }) => saved.entered.length > 0
  || (game.can_undo && (game.corrections > 0 || game.players.some((player, place) => player.has_rolled && !isComputer(saved.seats[place]))));

export async function undo(state, send) {
  if (!canUndo(state)) return;
  const { saved } = state;
  const { record, goals, judged, entered, picked, filled } = saved;
  const taken = { record, goals, judged, entered, picked, filled };
  const corrected = saved.beforeCorrections?.find(({ moment }) => moment === momentOf(state));
  if (corrected) {
    setGame(state, await send("undo", { record }));
    Object.assign(saved, { entered: [...corrected.entered], picked: corrected.picked });
  } else if (entered.length) saved.entered = [];
  else if (!(await takeBackStep(state, send))) return;
  state.undone.push({ taken, leftAt: position(saved) });
}

async function takeBackStep(state, send) {
  const { saved, game: { corrections } } = state;
  let { game } = state;
  const typed = game.dice && isPersonsTurn(state) && !saved.virtual ? [...game.dice] : [];
  for (const face of game.held) if (typed.includes(face)) typed.splice(typed.indexOf(face), 1);
  const needsNoOne = () => isComputer(saved.seats[game.to_move ?? 0]) || (!game.dice && !game.held.includes(null));
  do {
    if (!game.can_undo) return false;
    game = await send("undo", { record: game.record });
  } while (game.corrections === corrections && needsNoOne());
  setGame(state, game);
  if (!game.dice) saved.entered = typed.slice(0, -1);
  return true;
}

const position = ({ record, entered }) => `${record}${entered}`;
export const canRedo = ({ undone, saved }) => undone.at(-1)?.leftAt === position(saved);

export async function redo(state, send) {
  if (!canRedo(state)) return;
  const game = await send("load", new Blob([state.undone.at(-1).taken.record]));
  setGame(state, game);
  Object.assign(state.saved, state.undone.pop().taken);
}
