// The dice, and the buttons under them.

import { answerTo, isMeanwhile } from "./asking.js";
import { button, byId, html, svg, update } from "./dom.js";
import { canKeep, lyingDice, seatToMove } from "./play.js";
import { capital, chanceName, goalName, isComputer, moveDone, moveTitle, percent, unbroken } from "./words.js";

const PIPS = [[], [4], [2, 6], [2, 4, 6], [0, 2, 6, 8], [0, 2, 4, 6, 8], [0, 2, 3, 5, 6, 8]];

export const pips = (face) =>
  svg("svg", { viewBox: "0 0 100 100", "aria-hidden": "true" },
    PIPS[face].map((place) =>
      svg("circle", { cx: 27 + 23 * (place % 3), cy: 27 + 23 * Math.floor(place / 3), r: 9 })));

const lying = (face, isHeld) =>
  html("div", { class: `die ${face ? "" : "empty"} ${isHeld ? "held" : ""}`, role: "img", "aria-label": face || "not rolled" }, pips(face));

// Each part has a fixed height, so that neither the controls nor the sheet ever move.
export function showTray(state) {
  const { game, saved } = state;
  const seat = seatToMove(state);
  const part = game.finished ? finished : saved.scoreOnly ? scoring : isComputer(seat) ? watching : game.dice ? deciding : rolling;
  const { dice, prompt, controls } = part(state);
  const turn = game.boxes.filter((box) => box.points !== null).length + 1;
  const rolls = (turn === game.boxes.length && game.rules.last_rolls) || game.rules.rolls;
  const roll = `, roll ${game.roll}${game.roll > rolls ? " (spare)" : ` of ${rolls}`}`;
  const progress = `turn ${turn} of ${game.boxes.length}${saved.scoreOnly ? "" : roll}`;
  const heading = game.finished ? "Game over" : saved.seats.length > 1 ? [html("span", {}, seat.name), `: ${progress}`] : capital(progress);
  byId("tray").classList.toggle("is-over", game.finished);
  update(byId("tray"),
    html("h2", { id: "turn" }, heading),
    dice && html("div", { id: "dice", class: isYahtzee(game) && "is-yahtzee", role: "group", "aria-label": "The dice" }, dice),
    html("p", { id: "prompt", "aria-live": "polite" }, prompt),
    part !== scoring && html("div", { id: "controls" }, controls),
    dice && html("div", { id: "goal-line" }, !isComputer(seat) && goalButton(state, seat)));
}

const isYahtzee = ({ dice, boxes }) => Boolean(dice)
  && (new Set(dice).size === 1 || boxes.some(({ box, option }) => box.split("-")[0] === "yahtzee" && option > 0));

function goalButton(state, { role, goal }) {
  const { target } = state.asked;
  const chance = target?.answer ? ` · ${percent(target.answer.target)}` : target && !target.error && " · …";
  const help = { advised: "Advice", practice: "Practice", unaided: "No advice" }[role];
  return button("goal", "openSeat", state.game.to_move, { "aria-haspopup": "dialog" }, `${help} · Goal: ${goalName(goal)}`, chance);
}

export const toldEntry = ({ game, saved }, { player, box, entry }) =>
  `${saved.seats[player].name} scored ${entry} in ${game.boxes.find((each) => each.box === box).label}.`;

const line = (text) => text && html("span", { class: "last" }, text, " ");
const lastEntry = (state) => state.game.roll === 1 && state.saved.filled?.length > 0 && line(toldEntry(state, state.saved.filled.at(-1)));

const announcedLine = ({ announced, rules }) => announced && line(`Announced: ${rules.rows.find(({ box }) => announced.startsWith(`${box}-`)).label}.`);

const scoring = (state) => ({ prompt: [lastEntry(state), "Tap a box, and then its score."] });

function finished({ game, saved, asked }) {
  const best = Math.max(...game.players.map(({ total }) => total));
  const names = new Intl.ListFormat("en").format(game.winners);
  const outcome = game.winners.length > 1 ? `${names} share the win with` : names ? `${names} wins with` : "Final score";
  const { goal } = saved.seats[0];
  const target = !names && typeof goal === "number" && `. The target of ${goal} is ${best < goal ? "missed" : "reached"}`;
  return {
    prompt: [
      html("span", { id: "winner" }, `${outcome} `, html("strong", {}, best), target, "."),
      asked.result && html("span", { id: "to-review" }, "The review is under the sheet."),
    ],
    controls: button("again", "openSetup", null, { class: "best" }, "New game"),
  };
}

function watching(state) {
  const { game, game: { last_move: last } } = state;
  const kept = (game.roll > 1 || game.announced) && last && line(`${seatToMove(state).name} ${unbroken(moveDone(last.parts))}.`);
  return {
    dice: (game.dice ?? game.held).map((face, place) => lying(face ?? 0, face && game.held[place] === face)),
    prompt: kept || lastEntry(state) || "The computer is playing.",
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
    return { dice, prompt: lastEntry(state), controls: [roll, !missing && erase] };
  }
  const keys = [1, 2, 3, 4, 5, 6].map((face) =>
    button(`key-${face}`, "enter", face, { class: "die", "data-repeats": "", "aria-label": `Enter a ${face}` }, pips(face)));
  return {
    dice,
    prompt: [lastEntry(state), announcedLine(game), `Tap in the ${missing === 1 ? "die" : `${missing} dice`} that you rolled.`],
    controls: [keys, erase],
  };
}

function deciding(state) {
  const { game, saved: { picked, virtual } } = state;
  const best = answerTo(state, "advice")?.actions[0];
  const marked = placesToKeep(game.dice, picked, best?.keep ?? []);
  const dice = game.dice.map((face, place) =>
    button(`die-${place}`, "pick", place, {
      class: marked.includes(place) ? "die advised" : "die",
      disabled: !canKeep(state),
      "aria-pressed": String(Boolean(picked[place])),
      "aria-label": `Keep die ${place + 1}, a ${face}${marked.includes(place) ? ", as is best" : ""}`,
    }, pips(face)));
  const kept = game.dice.filter((_, place) => picked[place]).sort();
  const keepsAll = kept.length === game.dice.length;
  const isSpare = !game.rolls_left && game.spare > 0;
  let asking = isSpare ? "Choose a box, or tap the dice to keep for a spare roll." : "Tap the dice to keep, or choose a box.";
  if (keepsAll || !canKeep(state)) asking = game.must_announce ? "Announce a box on the sheet." : "Choose a box on the sheet.";
  return {
    dice,
    prompt: [best ? bestMove(state, best) : asking, announcedLine(game)],
    controls: [
      seatToMove(state).role === "advised" && button("play-best", "play", best?.text, { class: "best", disabled: !best }, "Play best"),
      button("keep", "keepPicked", null, { disabled: keepsAll || !canKeep(state) },
        game.must_announce ? "Announce first" : !canKeep(state) ? "No rolls left" : keepsAll ? "All kept" : kept.length ? `Keep ${kept.join(" ")}` : "Reroll all",
        isSpare && !keepsAll && html("small", {}, "with a spare roll")),
      !virtual && button("erase", "erase", null, { "data-repeats": "", "aria-label": "Erase the last die" }, "⌫"),
    ],
  };
}

// Of equal dice, those that are picked already are marked.
const placesToKeep = (dice, picked, kept) => [...new Set(kept)].flatMap((face) => [...dice.keys()].filter((place) => dice[place] === face)
  .sort((one, other) => Boolean(picked[other]) - Boolean(picked[one])).slice(0, kept.filter((each) => each === face).length));

function bestMove(state, best) {
  const { goal, exact } = answerTo(state, "advice");
  const chance = goal !== "average" && html("span", { class: "last" }, `${percent(best.value, exact)} ${chanceName(goal)}`);
  return [isMeanwhile(state) ? "Best on average: " : "Best: ", html("strong", { id: "best-move" }, moveTitle(best.text)), chance];
}
