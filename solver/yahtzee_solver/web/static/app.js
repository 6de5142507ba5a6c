// What the page knows, and what each control does.

import { showAdvice, showVerdict } from "./advice.js";
import { answerTo, forget, isAsking, isUnsolved, refresh } from "./asking.js";
import { openCorrection } from "./correction.js";
import { byId, html, show } from "./dom.js";
import { lossesOf, openHistory } from "./history.js";
import { MAX_TEXT_BYTES } from "./limits.js";
import * as moves from "./play.js";
import { openSeat, showPlayers } from "./players.js";
import { showResult } from "./result.js";
import { currentGame, deleteGame, isKeyOf, makeCurrent, newGame, savedGame, saveGame } from "./saving.js";
import { openSetup } from "./setup.js";
import { showSheet } from "./sheet.js";
import { Steps } from "./steps.js";
import { showTray } from "./tray.js";
import { capital, isComputer, newSeat } from "./words.js";

const COMPUTER_PACE_MS = 600;
const TAKE_OVER_MS = 4000; // from a tab that has stopped playing for the computer
const MOST_BYTES = MAX_TEXT_BYTES + 1; // enough to be refused as too long

const state = {
  saved: null, // what outlives a reload
  game: null, // the server's view of it
  asked: {},
  compare: null,
  isPaused: false, // the computer's step failed, so it waits to be asked
  isFollowing: false, // another tab made the last step
  redraw,
};
const steps = new Steps(redraw);
let lastSaved = null;
let lastFocused = null;
let computerTimer = null;

function redraw() {
  if (!state.game) return;
  const { game, saved } = state;
  if (!game.unsolved) delete saved.solveFor; // a later solve is asked about afresh
  refresh(state, redraw);
  for (const part of [showPlayers, showTray, showVerdict, showAdvice, showResult, showSheet]) part(state);
  document.title = show(byId("title"), `${capital(game.rules.yahtzee_word)} scorepad`).textContent;
  document.querySelector("main").dataset.asking = isAsking(state);
  byId("undo").disabled = (!game.can_undo && !saved.entered.length) || saved.seats.every(isComputer);
  byId("virtual").checked = saved.virtual;
  keepFocus();
  save();
  driveComputer();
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
  const losses = asked.result?.answer ? lossesOf(asked.result.answer) : saved.summary?.losses;
  const totals = game.players.map(({ total }) => total);
  saved.summary = { finished: game.finished, totals, rules: game.rules.name, losses: game.finished ? losses : undefined };
  if (isUnsolved(state)) saved.summary.hasNoReview = true;
  if (JSON.stringify(saved) === lastSaved) return;
  lastSaved = JSON.stringify(saved);
  try {
    saveGame(saved);
  } catch (error) {
    show(byId("problem"), error.message);
  }
}

function driveComputer() {
  const isDue = () => !state.game.finished && isComputer(moves.seatToMove(state)) && !state.isPaused;
  if (computerTimer || !isDue()) return;
  const { record } = state.game;
  computerTimer = setTimeout(() => {
    computerTimer = null;
    if (document.querySelector("dialog[open]") || !steps.isIdle || state.game.record !== record) driveComputer();
    else if (isDue()) act.computer();
  }, state.isFollowing ? TAKE_OVER_MS : COMPUTER_PACE_MS);
}

function open(saved, game) {
  const left = state.saved;
  const isUntouched = left?.seats.length === 1 && !state.game.can_undo && !left.entered.length
    && !left.rulesName && !Object.keys(state.game.players[0].points).length;
  forget(state);
  Object.assign(state, { saved, game, compare: null, isPaused: false, isFollowing: false });
  if (!saved.picked.length) saved.picked = moves.stillHeld(game);
  try {
    if (isUntouched && left.id !== saved.id) deleteGame(left.id);
    makeCurrent(saved.id);
  } catch {
    // Saving the game says so.
  }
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

const act = {
  enter: step(moves.enter),
  erase: step(moves.erase),
  takeBack: step(({ saved }, _, place) => saved.entered.splice(place, 1)),
  pick: step(moves.pick),
  roll: step(moves.roll),
  undo: step(moves.undo),
  play: whileShowing(moves.play),
  keepPicked: whileShowing(moves.keepPicked),
  compare: step((_, __, move) => (state.compare = move)),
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
  openSetup: () => openSetup(state, switchTo),
  openHistory: () => openHistory(state, switchTo),
  openSeat: (place) => openSeat(state, Number(place), redraw),
  correct: (field) => openCorrection(state, field, (game) => steps.add(() => moves.setGame(state, game))),
  chooseFile: () => byId("record-file").click(),
  download() {
    const record = (state.saved ?? currentGame())?.record ?? "";
    const href = URL.createObjectURL(new Blob([record], { type: "text/plain" }));
    html("a", { href, download: "yahtzee-game.txt" }).click();
    URL.revokeObjectURL(href);
  },
};

// The second half of a double tap would land on whatever the first brought up.
let lastTapped = null;
document.addEventListener("click", (event) => {
  const control = event.target.closest("[data-act]");
  const isRepeat = control === lastTapped && control?.hasAttribute("data-repeats");
  if (event.detail <= 1) lastTapped = control;
  if (!control || (event.detail > 1 && !isRepeat)) return;
  if (byId("menu").open) byId("menu").close();
  act[control.dataset.act](control.dataset.argument);
});
document.addEventListener("focusin", ({ target }) => (lastFocused = target));

const KEYS = {
  backspace: act.erase,
  u: act.undo,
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
  if (document.querySelector("dialog[open]") || event.ctrlKey || event.metaKey || event.altKey) return;
  if (/^[1-6]$/.test(event.key)) digit(Number(event.key));
  else KEYS[event.key.toLowerCase()]?.();
});

byId("virtual").addEventListener("change", ({ target: { checked } }) =>
  step(({ saved }) => Object.assign(saved, { virtual: checked, entered: [] }))());

byId("record-file").addEventListener("change", ({ target: input }) => {
  const [file] = input.files;
  steps.cancel();
  steps.add(async (send) => {
    const content = new Blob([await file.slice(0, MOST_BYTES).arrayBuffer().finally(() => (input.value = ""))]);
    const game = await send("load", content);
    const seats = game.players.map(({ name }) => newSeat(name ?? "You", "advised", game.players.length));
    switchTo(newGame({ record: game.record, seats }), game);
  });
});

window.addEventListener("storage", ({ key }) => {
  if (!isKeyOf(key, state.saved)) return;
  steps.add(async (send) => {
    const saved = savedGame(state.saved.id);
    if (!saved) return void (lastSaved = null);
    const isMoved = saved.record !== state.game.record;
    const game = isMoved ? await send("load", new Blob([saved.record])) : state.game;
    Object.assign(state, { saved, game, compare: null, isFollowing: state.isFollowing || isMoved });
    lastSaved = JSON.stringify(saved);
  });
});

steps.add(async (send) => {
  const saved = currentGame();
  const game = await (saved ? send("load", new Blob([saved.record])) : send("new", { rules: "official" }));
  open(saved ?? newGame({ record: game.record, seats: [newSeat("You", "advised", 1)] }), game);
  await moves.rollIfComplete(state, send);
});
