// The dice, and the buttons under them.

import { byId, capital, html, percent, show, svg } from "./dom.js";

const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

const pips = (face) =>
  svg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" },
    PIPS[face].map((place) =>
      svg("circle", { cx: 27 + 23 * (place % 3), cy: 27 + 23 * Math.floor(place / 3), r: 9 })));

export function showTray(state, act) {
  const { game } = state;
  const turn = game.boxes.filter((box) => box.points !== null).length + 1;
  const roll = game.rules.rolls - game.rolls_left;
  show(byId("turn"), game.finished ? "Game over" : `Turn ${turn} of ${game.boxes.length}`);
  show(byId("rolls"), !game.finished && `Roll ${roll} of ${game.rules.rolls}`);
  const part = game.finished ? finished : game.dice ? deciding : rolling;
  const { dice, prompt, controls } = part(state, act);
  show(byId("dice"), dice).hidden = !dice;
  show(byId("prompt"), prompt);
  show(byId("controls"), controls);
}

function finished({ game }, act) {
  return {
    prompt: ["You scored ", html("strong", {}, game.total), "."],
    controls: html("button", { id: "again", class: "best", click: act.openSetup }, "New game"),
  };
}

// The kept dice stay where they lay, and the entered ones fill the gaps from the left.
export function enteredDice({ game, entered }) {
  const waiting = [...entered];
  return game.held.map((face) => face ?? waiting.shift() ?? 0);
}

function rolling(state, act) {
  const faces = enteredDice(state);
  const dice = faces.map((face, place) => {
    const isHeld = state.game.held[place] !== null;
    return html("div",
      { class: `die ${face ? "" : "empty"} ${isHeld ? "held" : ""}`, role: "img", "aria-label": face || "not rolled" },
      pips(face));
  });
  if (state.virtual) {
    const controls = html("button", { id: "roll", class: "best", click: act.rollVirtual }, "Roll the dice");
    return { dice, prompt: "", controls };
  }
  const missing = faces.filter((face) => !face).length;
  const keys = [1, 2, 3, 4, 5, 6].map((face) =>
    html("button", { id: `key-${face}`, class: "die", "aria-label": `Enter a ${face}`, click: () => act.enter(face) },
      pips(face)));
  return {
    dice,
    prompt: `Tap in the ${missing === 1 ? "die" : `${missing} dice`} that you rolled.`,
    controls: [
      html("div", { class: "keypad" }, keys),
      html("button", { id: "erase", disabled: !state.entered.length, click: act.erase }, "Erase"),
    ],
  };
}

function deciding(state, act) {
  const { game, picked, advice } = state;
  const best = advice?.actions[0];
  const canKeep = game.rolls_left > 0;
  const dice = game.dice.map((face, place) =>
    html("button", {
      id: `die-${place}`,
      class: `die ${best?.marks[place] ? "best" : ""}`,
      disabled: !canKeep,
      "aria-pressed": String(picked[place]),
      "aria-label": `Die ${place + 1} shows ${face}${best?.marks[place] ? ", best kept" : ""}`,
      click: () => act.pick(place),
    }, pips(face), best?.marks[place] && html("span", { class: "tag" }, "keep")));
  const kept = game.dice.filter((_, place) => picked[place]).sort();
  return {
    dice,
    prompt: best ? bestMove(state) : waitingText(state),
    controls: [
      best && html("button", { id: "play-best", class: "best", click: act.playBest }, "Play best"),
      canKeep && html("button", { id: "keep", click: act.keepPicked },
        kept.length ? `Keep ${kept.join(" ")}` : "Reroll all"),
    ],
  };
}

function bestMove({ advice, solving, target }) {
  const best = advice.actions[0];
  const move = html("strong", { id: "best-move" }, capital(best.text));
  if (advice.target !== null) return ["Best: ", move, ` · ${percent(best.value)} to reach ${target}`];
  if (target === null) return ["Best: ", move];
  return ["Best on average: ", move, solving && `. Still working out the best way to ${target}…`];
}

const waitingText = ({ game }) => (game.rolls_left ? "Tap the dice to keep, or choose a box." : "Choose a box on the card.");
