// What the page knows, and what each control does.

import { isUntouched, showCoach } from "./advice.js";
import { answerTo, forget, isAsking, isOnlyScored, isUnsolved, refresh } from "./asking.js";
import { backupText, isBackup, restore } from "./backup.js";
import { openCorrection, openScores } from "./correction.js";
import { byId, download, show } from "./dom.js";
import { lossesOf, openHistory, storedLosses } from "./history.js";
import { MAX_TEXT_BYTES } from "./limits.js";
import { followLink, hasLink, sendGame } from "./links.js";
import * as moves from "./play.js";
import { openSeat, showPlayers } from "./players.js";
import { showResult } from "./result.js";
import { openRules } from "./rules.js";
import { currentGame, deleteGame, isGameKey, makeCurrent, newGame, savedGame, savedGames, saveGame, tried } from "./saving.js";
import { openSetup } from "./setup.js";
import { showSheet } from "./sheet.js";
import { stepQueue } from "./steps.js";
import "./taps.js";
import { openTrain } from "./train.js";
import { showTray } from "./tray.js";
import { capital, isComputer, newSeat } from "./words.js";

const COMPUTER_PACE_MS = 600;
const LANDING_MS = 1200; // for which a score stays in sight, before the next player's card
const TAKE_OVER_MS = 4000; // from a tab that has stopped playing for the computer
const MOST_BYTES = MAX_TEXT_BYTES + 1; // enough to be refused as too long

const state = {
  saved: null, // what outlives a reload
  game: null, // the server's view of it
  own: null, // while a link's game is visited, the `saved` and `game` to go back to
  asked: {},
  compare: null,
  undone: [], // for Redo
  landing: null, // the entry that has just been made
  showsAll: false, // the cards, on a phone
  tooLarge: null, // the turn in which the target was found to be so
  isPaused: false, // the computer's step failed, so it waits to be asked
  isFollowing: false, // another tab made the last step
  redraw,
};
const steps = stepQueue(redraw);
let lastSaved = null;
let lastLanding = null;
let lastFocused = null;
let computerTimer = null;

function redraw() {
  if (!state.game) return;
  const { game, saved } = state;
  if (!game.unsolved) delete saved.solveFor; // a later solve is asked about afresh
  refresh(state);
  document.body.classList.toggle("is-playing", !game.finished);
  for (const part of [showPlayers, showTray, showCoach, showResult, showSheet]) part(state);
  document.title = `${show(byId("title"), capital(game.rules.yahtzee_word)).textContent} scorepad`;
  document.querySelector("main").dataset.asking = isAsking(state);
  byId("undo").disabled = !moves.canUndo(state);
  byId("redo").disabled = !moves.canRedo(state);
  showLanding();
  Object.assign(byId("score-only"), { checked: Boolean(saved.scoreOnly), disabled: saved.seats.some(isComputer) });
  byId("virtual").checked = saved.virtual;
  byId("open-train").disabled = Boolean(saved.hasColumns);
  byId("visit").hidden = !state.own;
  keepFocus();
  save();
  driveComputer();
}

function showLanding() {
  const { landing } = state;
  if (landing === lastLanding) return;
  lastLanding = landing;
  const wanted = byId("cards").querySelector(landing ? ".landing" : "table.to-move");
  if (byId("cards").scrollHeight > byId("cards").clientHeight) wanted?.scrollIntoView({ block: landing ? "nearest" : "start" });
  if (landing) setTimeout(() => {
    if (state.landing === landing) Object.assign(state, { landing: null }).redraw();
  }, LANDING_MS);
}

// If the control that had the focus is gone, the keyboard goes on from the dice.
function keepFocus() {
  const { activeElement } = document;
  const isLost = activeElement === document.body || activeElement.disabled || activeElement === byId("tray");
  if (!lastFocused || !isLost || (lastFocused.checkVisibility?.() && !lastFocused.disabled && lastFocused !== byId("tray"))) return;
  (byId("tray").querySelector(":is(#dice, #controls) button:enabled:not(#erase)") ?? byId("tray")).focus({ preventScroll: true });
}

// Only a change is written, so an idle tab never overwrites the game in another.
function save() {
  const { game, saved, asked } = state;
  const lost = asked.result?.answer ? lossesOf(asked.result.answer) : storedLosses(saved);
  const totals = game.players.map(({ total }) => total);
  saved.summary = { finished: game.finished, totals, rules: game.rules.name, lost: game.finished ? lost : undefined };
  if (isUnsolved(state) || isOnlyScored(state)) saved.summary.hasNoReview = true;
  if (state.own || JSON.stringify(saved) === lastSaved) return;
  lastSaved = JSON.stringify(saved);
  saveGame(saved);
}

function driveComputer() {
  const isDue = () => !state.game.finished && isComputer(moves.seatToMove(state)) && !state.isPaused;
  if (computerTimer || !isDue()) return;
  const { record } = state.game;
  computerTimer = setTimeout(() => {
    computerTimer = null;
    if (document.querySelector("dialog[open]") || !steps.isIdle() || state.game.record !== record) driveComputer();
    else if (isDue()) act.computer();
  }, state.isFollowing ? TAKE_OVER_MS : state.landing ? LANDING_MS : COMPUTER_PACE_MS);
}

const ownGame = () => state.own ?? { saved: state.saved, game: state.game };
const isBlank = (own) => !own.game || (own.saved.record === own.game.record && isUntouched(own));

function open(saved, game, isVisit = false) {
  const left = ownGame();
  forget(state);
  Object.assign(state, { saved, game, own: isVisit ? left : null, compare: null, undone: [], isPaused: false, isFollowing: false });
  Object.assign(state, { landing: null, showsAll: false, tooLarge: null });
  byId("cards")?.scrollTo(0, 0);
  if (game.rules.columns) Object.assign(saved, { hasColumns: true, seats: saved.seats.map((seat) => ({ ...seat, goal: "average" })) });
  if (!saved.picked.length) saved.picked = moves.stillHeld(game);
  lastSaved = null;
  if (isVisit) return;
  // If storage is switched off, saving the game says so.
  if (left.saved && isBlank(left) && left.saved.id !== saved.id) tried(() => deleteGame(left.saved.id));
  makeCurrent(saved.id);
}

async function openOwn(send, saved) {
  const game = await (saved ? send("load", new Blob([saved.record])) : send("new", { rules: "official" }));
  open(saved ?? newGame({ record: game.record, seats: [newSeat("You", "advised", 1)] }), game);
  redraw(); // the roll may have to wait for the solver
  await moves.rollIfComplete(state, send);
}

function switchTo(saved, game) {
  steps.cancel();
  steps.add(async (send) => {
    open(saved, game);
    await moves.rollIfComplete(state, send);
    setTimeout(() => byId("tray").focus({ preventScroll: true })); // once any dialog has closed
  });
  scrollTo(0, 0);
}

const step = (move) => (argument) => steps.add((send) => state.game && move(state, send, argument));
// A tap on a move is for the dice that were showing then.
const whileShowing = (move) => (argument) => {
  const seen = state.game.record;
  steps.add((send) => state.game.record === seen && move(state, send, argument));
};

// Dice that are still on their way to the solver are taken back at once.
const takingBack = (move) => (argument) => {
  if (moves.isSendingDice(state) && steps.isHeldUp()) steps.cancel();
  step(move)(argument);
};

const amend = (game) => steps.add(() => {
  moves.amend(state, game);
  if (game.finished) scrollTo(0, 0); // to the winner
});

const act = {
  enter: step(moves.enter),
  erase: takingBack(moves.erase),
  takeBack: takingBack(({ saved }, _, place) => saved.entered.splice(place, 1)),
  pick: step(moves.pick),
  roll: step(moves.roll),
  undo: takingBack(moves.undo),
  redo: step(moves.redo),
  play: whileShowing(moves.play),
  keepPicked: whileShowing(moves.keepPicked),
  compare: step((_, __, move) => {
    state.compare = move;
    byId("moves-why").scrollTo(0, 0);
  }),
  showAll: () => Object.assign(state, { showsAll: !state.showsAll }).redraw(),
  askAgain: step(() => forget(state)),
  solve: step(({ saved, game, asked }) => {
    saved.solveFor = game.record;
    if (asked.solve?.error) forget(state);
  }),
  stopSolving: step(({ saved }) => delete saved.solveFor),
  computer: step(async (_, send) => {
    state.isPaused = true;
    await moves.computerStep(state, send);
    state.isPaused = false;
  }),
  openMenu: () => byId("menu").showModal(),
  openMoves() {
    byId("moves").showModal();
    redraw();
  },
  openSetup: (mode) => openSetup(ownGame(), mode, switchTo),
  openHistory: () => openHistory(state, switchTo),
  openTrain: () => state.game && openTrain(state.game.unsolved ? null : state.game.record),
  openSeat: (place) => openSeat(state, Number(place), amend),
  correct: () => openCorrection(state, amend),
  write: (cell) => openScores(state, parseInt(cell, 10), cell.slice(2), amend),
  sendGame: () => state.game && sendGame(state.game.record),
  keepVisited: step(({ own, saved, game }) => own && open(storedAs(game) ?? saved, game)),
  endVisit: step(({ own }, send) => own && openOwn(send, own.saved ?? currentGame())),
  chooseFile: () => byId("record-file").click(),
  download: () => download("yahtzee-game.txt", (state.saved ?? currentGame())?.record ?? "", "text/plain"),
  backUp: () => download(`yahtzee-backup-${new Date().toISOString().slice(0, 10)}.json`, backupText(), "application/json"),
};

document.addEventListener("click", ({ target }) => {
  const control = target.closest("[data-act]");
  if (!control) return;
  if (control.dataset.act !== "compare") control.closest("dialog")?.close();
  act[control.dataset.act](control.dataset.argument);
});
byId("moves").addEventListener("close", () => {
  state.compare = null;
  redraw();
});
window.addEventListener("resize", redraw);
document.addEventListener("focusin", ({ target }) => (lastFocused = target));

const KEYS = {
  backspace: act.erase,
  u: act.undo,
  y: act.redo,
  r: step((_, send) => (state.game.dice ? moves.keepPicked : moves.roll)(state, send)),
  b: () => steps.add(async (send, signal) => {
    const { advice } = state.asked;
    const shown = answerTo(state, "advice");
    await Promise.race([shown ?? advice?.settled, new Promise((resume) => signal.addEventListener("abort", resume))]);
    signal.throwIfAborted();
    const best = (shown ?? advice?.answer)?.actions[0];
    if (best) await moves.play(state, send, best.text);
  }),
};
const digit = step((_, send, number) => (state.game.dice ? moves.pick(state, send, number - 1) : moves.enter(state, send, number)));

document.addEventListener("keydown", (event) => {
  if (document.querySelector("dialog[open]") || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (/^[1-6]$/.test(event.key)) digit(Number(event.key));
  else KEYS[event.key.toLowerCase()]?.();
});

const setMode = (key) => ({ target: { checked } }) => step(({ saved }) => Object.assign(saved, { [key]: checked, entered: [] }))();
byId("virtual").addEventListener("change", setMode("virtual"));
byId("score-only").addEventListener("change", setMode("scoreOnly"));

const storedAs = (game) => savedGames().find(({ record }) => record === game.record);
const fromRecord = ({ record, players }) => newGame({ record, seats: players.map(({ name }) => newSeat(name ?? "You", "advised", players.length)) });

// Whoever is "You" in a link is its sender.
function fromLink(game) {
  const saved = fromRecord(game);
  for (const seat of saved.seats) Object.assign(seat, { isGuest: true }, seat.name === "You" && saved.seats.length === 1 && { name: "Guest" });
  return saved;
}

async function loadGame(send, file) {
  const game = await send("load", new Blob([await file.slice(0, MOST_BYTES).arrayBuffer()]));
  switchTo(storedAs(game) ?? fromRecord(game), game);
}

async function restoreBackup(send, file) {
  const { news, current } = await restore(send, await file.text());
  const own = ownGame();
  const saved = savedGame(isBlank(own) ? current : own.saved.id) ?? own.saved;
  if (saved) open(saved, await send("load", new Blob([saved.record])));
  act.openHistory();
  show(byId("history-news"), news);
}

byId("record-file").addEventListener("change", ({ target: input }) => {
  const [file] = input.files;
  input.value = ""; // so that the same file can be chosen again
  steps.cancel();
  steps.add(async (send) => ((await isBackup(file)) ? restoreBackup : loadGame)(send, file));
});

window.addEventListener("storage", ({ key }) => {
  const { own } = state;
  if (own?.saved && isGameKey(key, own.saved)) own.saved = savedGame(own.saved.id) ?? own.saved;
  if (!state.saved || !isGameKey(key, state.saved)) return;
  steps.add(async (send) => {
    const saved = savedGame(state.saved.id);
    if (!saved) return void (lastSaved = null);
    const isMoved = saved.record !== state.game.record;
    const game = isMoved ? await send("load", new Blob([saved.record])) : state.game;
    Object.assign(state, { saved, game, compare: null, isFollowing: state.isFollowing || isMoved });
    lastSaved = JSON.stringify(saved);
  });
});

const LINK_ACTS = {
  isUnderWay: () => !state.own && !isBlank(state) && !state.game.finished,
  showGame: (game) => steps.add(() => {
    open(fromLink(game), game, true);
    scrollTo(0, 0);
  }),
  showRules(form, linkName) {
    const offerGame = (rulesName) => openSetup({ ...ownGame(), rulesName }, undefined, switchTo);
    openRules(form, null, offerGame, linkName);
  },
};
// As a step, so that the user's own game is there first.
const takeLink = () => hasLink() && steps.add(() => followLink(LINK_ACTS));
window.addEventListener("hashchange", takeLink);

steps.add((send) => openOwn(send, currentGame()), { mayGiveUp: false }); // without it, the page is blank
takeLink();
