// What the page knows, and what each control does. The rules live on the server.

import { showAdvice, showFeedback } from "./advice.js";
import { call } from "./api.js";
import { refreshAdvice } from "./asking.js";
import { showCard } from "./card.js";
import { byId, html, show } from "./dom.js";
import { showReview } from "./review.js";
import { recall, remember } from "./saving.js";
import { openSetup, prepareSetup } from "./setup.js";
import { enteredDice, showTray } from "./tray.js";

const DOUBLE_TAP_MS = 300;
const LONG_WAIT_MS = 2000;
const LONG_WAIT = "Solving this game. A large one takes a minute or two, the first time.";

const main = document.querySelector("main");

const state = {
  // These outlive a reload.
  record: null, entered: [], picked: [], virtual: false, practice: false, target: null,
  // These come from the server.
  game: null, advice: null, feedback: null, review: null,
  solving: false, allMoves: false,
};

// Redrawing between a press and its release would lose the click.
let isPressed = false;
let owesRender = false;
document.addEventListener("mousedown", () => (isPressed = true));
for (const release of ["mouseup", "contextmenu", "dragend", "keydown"]) {
  document.addEventListener(release, () => {
    isPressed = false;
    if (owesRender) setTimeout(render);
  });
}

// After a move or a roll, other buttons lie under the finger. A double tap must not press them.
function ignoreDoubleTap() {
  main.classList.add("settling");
  setTimeout(() => main.classList.remove("settling"), DOUBLE_TAP_MS);
}

function render() {
  owesRender = isPressed;
  if (!state.game || isPressed) return;
  const focused = document.activeElement?.id;
  for (const part of [showTray, showCard, showAdvice, showFeedback, showReview]) part(state, act);
  byId("undo").disabled = !state.game.can_undo && !state.entered.length;
  if (focused && document.activeElement === document.body) {
    // The control has been redrawn or is gone. Keep the keyboard's place.
    const same = byId(focused);
    (same && !same.disabled ? same : byId("tray").querySelector("button:enabled"))?.focus({ preventScroll: true });
  }
  try {
    remember(state);
  } catch {
    show(byId("file-error"), "This browser will not store the game, so download it before you reload.");
  }
}

// Steps run one after another, so fast typing is never lost or applied to a stale game.
let queue = Promise.resolve();
let waiting = 0;

const showWaiting = (text) => document.querySelectorAll(".waiting").forEach((note) => show(note, text));

function step(work, errorId = "play-error") {
  return (...given) => {
    main.ariaBusy = String(++waiting > 0);
    queue = queue.then(async () => {
      for (const error of document.querySelectorAll(".error:not(#target-error)")) show(error);
      const timer = setTimeout(showWaiting, LONG_WAIT_MS, LONG_WAIT);
      try {
        await work(...given);
      } catch (error) {
        show(byId(errorId), error.message);
      }
      clearTimeout(timer);
      showWaiting();
      render();
      main.ariaBusy = String(--waiting > 0);
    });
  };
}

const send = (route, fields) => call(route, { record: state.record, ...fields });

async function setGame(game, { keepEntry = false } = {}) {
  const picked = game.held.map((face, place) => game.rolls_left > 0 && face === game.dice?.[place]);
  Object.assign(state, { game, record: game.record, review: null, allMoves: false });
  if (!keepEntry) Object.assign(state, { entered: [], picked });
  await refreshAdvice(state, render);
  if (game.finished) state.review = await send("review");
}

async function play(move) {
  if (!state.game.dice) return;
  ignoreDoubleTap();
  await setGame(await send("move", { move }));
  if (state.virtual && !move.startsWith("score")) await setGame(await send("roll"));
  byId("tray").scrollIntoView({ block: "nearest" });
}

async function roll(dice) {
  ignoreDoubleTap();
  await setGame(await send("roll", { dice }));
}

async function enter(face) {
  if (state.game.dice || state.game.finished) return;
  const entered = [...state.entered, face];
  const dice = enteredDice({ game: state.game, entered });
  if (dice.includes(0)) state.entered = entered;
  else await roll(dice);
}

function pick(place) {
  if (state.game.dice && state.game.rolls_left) state.picked = state.picked.map((on, at) => on !== (at === place));
}

async function keepPicked() {
  const kept = state.game.dice?.filter((_, place) => state.picked[place]);
  if (kept) await play(`keep ${kept.join("") || "none"}`);
}

async function rollVirtual() {
  if (!state.game.dice && !state.game.finished) await roll();
}

async function undo() {
  if (state.entered.length) state.entered = [];
  else if (state.game.can_undo) await setGame(await send("undo"));
}

const act = {
  play: step(play),
  enter: step(enter),
  pick: step(pick),
  keepPicked: step(keepPicked),
  rollVirtual: step(rollVirtual),
  undo: step(undo),
  erase: step(() => state.entered.pop()),
  playBest: step(() => state.advice && play(state.advice.actions[0].text)),
  compare: step(async (move) => {
    await refreshAdvice(state, render, move);
    render();
    byId("why")?.scrollIntoView({ block: "nearest" });
  }),
  toggleAllMoves: step(() => (state.allMoves = !state.allMoves)),
  openSetup: () => openSetup(state.game),
};

const digit = step((number) => (state.game.dice ? pick(number - 1) : state.virtual || enter(number)));
const KEYS = {
  backspace: act.erase,
  b: act.playBest,
  u: act.undo,
  r: step(() => (state.game.dice ? keepPicked() : state.virtual && rollVirtual())),
};

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("input:not([type=checkbox]), textarea, select");
  if (!state.game || isTyping || byId("setup").open || event.ctrlKey || event.metaKey || event.altKey) return;
  if (/^[1-6]$/.test(event.key)) digit(Number(event.key));
  else KEYS[event.key.toLowerCase()]?.();
});

byId("new-game").addEventListener("click", act.openSetup);
byId("undo").addEventListener("click", act.undo);
byId("load").addEventListener("click", () => byId("record-file").click());
byId("download").addEventListener("click", () => {
  const href = URL.createObjectURL(new Blob([state.record ?? ""], { type: "text/plain" }));
  html("a", { href, download: "yahtzee-game.txt" }).click();
  URL.revokeObjectURL(href);
});
byId("record-file").addEventListener("change", step(async ({ target: input }) => {
  const [file] = input.files;
  try {
    if (file) await setGame(await call("load", file.slice(0, 2 ** 18 + 1))); // enough to be refused as too long
  } finally {
    input.value = "";
  }
}, "file-error"));

for (const name of ["virtual", "practice"]) {
  byId(name).addEventListener("change", step(() => {
    state[name] = byId(name).checked;
    return refreshAdvice(state, render);
  }));
}

byId("target").addEventListener("change", step(() => {
  const text = byId("target").value.trim();
  const isValid = /^\d{0,6}$/.test(text);
  state.target = isValid && text ? Number(text) : null;
  show(byId("target-error"), !isValid && "The target must be a whole number of points, such as 250.");
  return refreshAdvice(state, render);
}, "target-error"));

byId("target").addEventListener("keydown", ({ key }) => {
  if (key !== "Enter") return;
  byId("tray").focus(); // or the next die would be typed into the target
});

const start = step(async (settings) => {
  const game = await call("new", settings);
  byId("setup").close();
  await setGame(game);
}, "setup-error");

async function restore() {
  recall(state);
  byId("virtual").checked = state.virtual;
  byId("practice").checked = state.practice;
  byId("target").value = state.target ?? "";
  if (state.record) await setGame(await call("load", new Blob([state.record])), { keepEntry: true });
  else await setGame(await call("new", { rules: "official" }));
}

window.addEventListener("storage", step(restore, "file-error"));
step(() => prepareSetup(start).then(restore), "file-error")();
