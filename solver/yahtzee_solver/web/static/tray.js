// The dice, and the buttons under them.

import { answerTo, isMeanwhile } from "./asking.js";
import { button, byId, html, note, svg, update } from "./dom.js";
import { canKeep, lyingDice, seatToMove } from "./play.js";
import { capital, chanceName, goalName, isComputer, moveDone, moveTitle, percent, sentence } from "./words.js";

const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

const pips = (face) =>
  svg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" },
    PIPS[face].map((place) =>
      svg("circle", { cx: 27 + 23 * (place % 3), cy: 27 + 23 * Math.floor(place / 3), r: 9 })));

const lying = (face, isHeld) =>
  html("div", { class: `die ${face ? "" : "empty"} ${isHeld ? "held" : ""}`, role: "img", "aria-label": face || "not rolled" }, pips(face));

export function showTray(state) {
  const { game, saved } = state;
  const seat = seatToMove(state);
  const part = game.finished ? finished : isComputer(seat) ? watching : game.dice ? deciding : rolling;
  const { dice, prompt, controls } = part(state);
  const turn = game.boxes.filter((box) => box.points !== null).length + 1;
  const roll = `roll ${game.roll}${game.roll > game.rules.rolls ? " (spare)" : ` of ${game.rules.rolls}`}`;
  const progress = `turn ${turn} of ${game.boxes.length}, ${roll}`;
  const heading = game.finished ? "Game over" : saved.seats.length > 1 ? `${seat.name}: ${progress}` : capital(progress);
  update(byId("tray"),
    html("h2", { id: "turn" }, heading),
    html("div", { id: "notes", role: "status" }, [...game.notes.map(sentence), ...game.joker_notes].map(note)),
    dice && html("div", { id: "dice", role: "group", "aria-label": "The dice" }, dice),
    html("p", { id: "prompt", "aria-live": "polite" }, prompt),
    html("div", { id: "controls" }, controls),
    seat && !isComputer(seat) && goalLine(state, seat));
}

function goalLine(state, { role, goal }) {
  const { target } = state.asked;
  const chance = target?.answer ? ` · ${percent(target.answer.target)}` : target && !target.error && " · …";
  const help = { advised: "Advice", practice: "Practice", unaided: "No advice" }[role];
  return html("div", { id: "goal-line" },
    button("goal", "openSeat", state.game.to_move, { "aria-haspopup": "dialog" }, `${help} · Goal: ${goalName(goal)}`, chance),
    !state.asked.advice?.error && note(target?.error));
}

function finished({ game, saved }) {
  const best = Math.max(...game.players.map(({ total }) => total));
  const names = new Intl.ListFormat("en").format(game.winners);
  const outcome = game.winners.length > 1 ? `${names} share the win with` : names ? `${names} wins with` : "Final score";
  const { goal } = saved.seats[0];
  const target = !names && typeof goal === "number" && `. The target of ${goal} is ${best < goal ? "missed" : "reached"}`;
  return {
    prompt: html("span", { id: "winner" }, `${outcome} `, html("strong", {}, best), target, "."),
    controls: button("again", "openSetup", null, { class: "best" }, "New game"),
  };
}

function lastMove({ game: { last_move: last, to_move: toMove }, saved: { seats } }) {
  const isNews = last && (last.player !== toMove || isComputer(seats[last.player]));
  return isNews && html("span", { class: "last" }, `${seats[last.player].name} ${moveDone(last.parts)}. `);
}

function watching(state) {
  const { game } = state;
  return {
    dice: (game.dice ?? game.held).map((face, place) => lying(face ?? 0, face && game.held[place] === face)),
    prompt: lastMove(state) || "The computer is playing.",
    controls: state.isPaused && button("computer", "computer", null, { class: "best" }, "Let the computer play"),
  };
}

function rolling(state) {
  const { game, saved } = state;
  const faces = lyingDice(state);
  let entered = 0;
  const dice = faces.map((face, place) => (face && game.held[place] === null
    ? button(`entered-${place}`, "takeBack", entered++, { class: "die", "aria-label": `Take back the ${face}` }, pips(face))
    : lying(face, Boolean(face))));
  const missing = faces.filter((face) => !face).length;
  const erase = button("erase", "erase", null, { disabled: !saved.entered.length, "data-repeats": "", "aria-label": "Erase the last die" }, "⌫");
  if (saved.virtual || !missing) {
    const roll = button("roll", "roll", null, { class: "best" }, missing ? "Roll the dice" : "Use these dice");
    return { dice, prompt: lastMove(state), controls: [roll, !missing && erase] };
  }
  const keys = [1, 2, 3, 4, 5, 6].map((face) =>
    button(`key-${face}`, "enter", face, { class: "die", "data-repeats": "", "aria-label": `Enter a ${face}` }, pips(face)));
  return {
    dice,
    prompt: [!saved.entered.length && lastMove(state), `Tap in the ${missing === 1 ? "die" : `${missing} dice`} that you rolled.`],
    controls: html("div", { class: "keypad" }, keys, erase),
  };
}

function deciding(state) {
  const { game, saved: { picked, virtual } } = state;
  const best = answerTo(state, "advice")?.actions[0];
  const dice = game.dice.map((face, place) =>
    button(`die-${place}`, "pick", place, {
      class: "die",
      disabled: !canKeep(state),
      "data-repeats": "",
      "aria-pressed": String(Boolean(picked[place])),
      "aria-label": `Keep die ${place + 1}, a ${face}`,
    }, pips(face)));
  const kept = game.dice.filter((_, place) => picked[place]).sort();
  const keepsAll = kept.length === game.dice.length;
  const isSpare = !game.rolls_left && game.spare > 0;
  let asking = isSpare ? "Choose a box, or tap the dice to keep for a spare roll." : "Tap the dice to keep, or choose a box.";
  if (keepsAll || !canKeep(state)) asking = "Choose a box on the sheet.";
  return {
    dice,
    prompt: best ? bestMove(state, best) : asking,
    controls: [
      best && button("play-best", "play", best.text, { class: "best" }, "Play best"),
      canKeep(state) && button("keep", "keepPicked", null, { disabled: keepsAll },
        keepsAll ? "All kept: pick a box" : kept.length ? `Keep ${kept.join(" ")}` : "Reroll all",
        isSpare && !keepsAll && html("small", {}, "with a spare roll")),
      !virtual && button("erase", "erase", null, { "data-repeats": "", "aria-label": "Erase the last die" }, "⌫"),
    ],
  };
}

function bestMove(state, best) {
  const { goal, exact } = answerTo(state, "advice");
  const chance = goal !== "average" && html("span", { class: "last" }, `${percent(best.value, exact)} ${chanceName(goal)}`);
  return [isMeanwhile(state) ? "Best on average: " : "Best: ", html("strong", { id: "best-move" }, moveTitle(best.text)), chance];
}
