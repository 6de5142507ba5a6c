// The panel under the dice, with notes, why the best move is best and the verdict on the last one.
// Its height is fixed, so the figures and the other moves have a dialog.

import { answerTo, isMeanwhile, isOnlyScored, isUnsolved } from "./asking.js";
import { button, byId, html, quiet, showPanel, table, update } from "./dom.js";
import { fitSentences, noteOf, sentences } from "./fitting.js";
import { WHERE_IT_FITS } from "./transport.js";
import { toldEntry } from "./tray.js";
import { unsolvedNote } from "./unsolved.js";
import { about, capital, chanceName, goalName, isComputer, keyOf, moveDoing, moveTitle, percent, points, sentence, unbroken } from "./words.js";

export const failure = (name, error) => [
  button(`again-${name}`, "askAgain", null, { class: "aside" }, "Try again"),
  html("p", { class: "error", role: "alert" }, sentences(error)),
];

export const isUntouched = ({ game, saved }) => saved.seats.length === 1 && !game.can_undo && !saved.entered.length
  && !saved.rulesName && !Object.keys(game.players[0].points).length;

export function showCoach(state) {
  const { game, saved, asked } = state;
  const coach = byId("coach");
  const isWaiting = isUnsolved(state) && !isOnlyScored(state);
  coach.hidden = (game.finished || Boolean(saved.scoreOnly)) && !isWaiting && !asked.verdict && !game.notes.length;
  byId("more").hidden = !(answerTo(state, "advice") ?? asked.verdict?.answer);
  update(byId("notes"), [...game.notes.map(sentence), game.joker_notes.join(" "), goalTrouble(state)].map(noteOf));
  showPanel("advice", asked.advice ? adviceParts(state) : isWaiting ? unsolvedNote(state) : null);
  showPanel("verdict", asked.verdict && verdictParts(state));
  const isDeciding = game.dice && !isComputer(saved.seats[game.to_move]);
  const earlier = isDeciding || game.finished ? [] : (saved.filled ?? []).slice(0, -1); // the tray tells the latest
  update(byId("news"), earlier.map((entry) => sentences(`${toldEntry(state, entry)} `)),
    isUntouched(state) && !isWaiting && button("just-score", "openSetup", "score", {}, "Just keep score, without dice"));
  fitSentences(coach, byId("more"));
  showMoves(state);
}

// Why the advice is for the best average, when that is not the goal.
function goalTrouble({ game, saved, asked: { advice, target, fits }, tooLarge }) {
  const { goal } = saved.seats[game.to_move] ?? {};
  const failed = [advice, target].find((each) => each?.error);
  if (!(failed || (fits && !target?.answer)) || goal === "average" || advice?.answer) return null;
  if (failed && !failed.isTooLarge) return `${failed.error} So the advice is for the best average.`;
  const until = tooLarge && fits?.answer ? `until about turn ${fits.answer.from_turn}` : "so early";
  const aim = goal === "win" ? "Playing to win" : `A target of ${goal}`;
  return `${aim} takes too much memory ${until}, so the best average stands in. ${game.dice ? "" : WHERE_IT_FITS}`.trim();
}

function adviceParts(state) {
  const { error } = state.asked.meanwhile ?? state.asked.advice;
  const advice = answerTo(state, "advice");
  if (error) return failure("advice", error);
  if (!advice) return [html("p", { id: "why", class: "quiet" }, "Working out the best move…")];
  const { error: trouble, isTooLarge: mustWait } = state.asked.advice;
  return [
    trouble && !mustWait && button("again-advice", "askAgain", null, { class: "aside" }, "Try again"),
    html("p", { id: "why", "aria-live": "polite" }, html("b", {}, "Why: "), sentences(unbroken(advice.why.summary))),
    adviceNotes(state, advice),
  ];
}

const adviceNotes = (state, advice) => [
  advice.spare_notes.map(noteOf),
  isMeanwhile(state) && !state.asked.advice.error && noteOf("The chance is still being worked out. Until then, this advice is for the best average."),
];

function verdictParts({ saved: { judged, seats }, asked: { verdict: asked } }) {
  if (asked.error) return failure("verdict", asked.error);
  const who = seats.length > 1 ? `${seats[judged.player].name}: ` : "";
  if (!asked.answer) return [html("h2", {}, sentences(`${who}“${moveTitle(judged.move)}” is being judged…`))];
  const { verdict, actions, goal, exact, why } = asked.answer;
  const move = `${who}${moveTitle(moveDoing(verdict.parts))}`;
  const best = actions[0].value;
  const digits = [1, 2].find((each) => percent(best, exact, each) !== percent(best - verdict.loss, exact, each));
  const fall = digits ? `from ${percent(best, exact, digits)} to ${percent(best - verdict.loss, exact, digits)}` : "by a hair";
  let cost = ` cut the ${chanceName(goal)} ${fall}`;
  if (verdict.by_average) cost = goal === "average" ? ` cost ${about(points(verdict.loss), exact)} points` : `: the same chance, but ${points(verdict.points_lost)} points lost`;
  return [
    html("h2", { class: verdict.better ? "bad" : "good" }, sentences(move + (verdict.better ? cost : verdict.too_close ? " was as good as any" : " was best"))),
    html("p", {}, sentences(`${unbroken(why.summary)} The dice were ${judged.dice.join("\u00a0")}.`)),
  ];
}

// The answer to a row's Why has a place of its own above the list, so it is always in sight.
function showMoves(state) {
  if (!byId("moves").open) return;
  const advice = answerTo(state, "advice");
  const judged = state.asked.verdict?.answer;
  const leftOut = [...byId("coach").querySelectorAll(":is(#notes p, #unsolved, #news, .error):has([hidden])")];
  update(byId("moves-why"), leftOut.map(({ textContent }) => noteOf(textContent)), advice
    ? [html("p", { "aria-live": "polite" }, unbroken(advice.why.summary)), figures(advice, state.game), adviceNotes(state, advice), advice.goal_note && quiet(unbroken(advice.goal_note)), judged && verdictParts(state)]
    : judged && [verdictParts(state), figures(judged, state.game)]);
  showPanel("moves-list", advice && everyMove(advice));
}

function everyMove({ goal, exact, actions, why }) {
  const byAverage = goal === "average";
  const rows = actions.map((move, place) => [
    moveTitle(move.text),
    ...(byAverage
      ? [about(move.expected_final.toFixed(1), exact), move.loss ? about(points(move.loss), exact) : place ? "tie" : "best"]
      : [percent(move.value, exact), move.expected_final.toFixed(1)]),
    [
      place > 0 && button(`why-${place}`, "compare", move.text, {
        "aria-label": `Why not ${move.text}`, "aria-pressed": String(move.text === why.moves[1]?.text),
      }, "Why"),
      button(`play-${place}`, "play", move.text, { "aria-label": `Play ${move.text}` }, "Play"),
    ],
  ]);
  return [
    table({ class: "moves" }, ["Move", ...(byAverage ? ["Final", "Loss"] : ["Chance", "Final"]), ""], rows),
    quiet("Final is the average final score after the move. ", byAverage
      ? `Loss is how many points of that it gives away.${exact ? "" : " ≈ marks an estimate."}`
      : `The goal comes first: ${goalName(goal)}.${exact ? "" : " ≈ marks an estimate."}`),
  ];
}

// Under a chance, figures of play for the average would describe another way of playing.
function figures({ why: { moves }, goal, exact }, game) {
  const row = (name, written) => [name, ...moves.map(written)];
  const ending = ({ endings: [{ box, column, chance, points: entry }] }) =>
    `${entry ? "" : "a zero in "}${game.boxes.find((each) => each.box === keyOf(box, column)).label} (${(100 * chance).toFixed(0)}%)`;
  const [[at, bonus] = [], higher] = game.rules.upper_tiers ?? [];
  const tier = higher ? ` (${bonus} at ${at})` : "";
  const rows = goal === "average"
    ? [
      row("Points this turn", (move) => move.points_this_turn.toFixed(1)),
      row("Points in later turns", (move) => about(move.points_later.toFixed(1), exact)),
      game.rules.upper_bonus > 0 && moves[0].upper_bonus_chance !== null
        && row(`Chance of the upper bonus${tier}`, (move) => percent(move.upper_bonus_chance)),
    ]
    : [row(capital(chanceName(goal)), (move) => percent(move.chance, exact))];
  return table({ class: "figures" }, row("", (move) => moveTitle(move.text)), [...rows.filter(Boolean), row("Most often ends in", ending)]);
}
