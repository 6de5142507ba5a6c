// Why the best move is best, the other moves, and the verdict on one that has been made.

import { answerTo, isMeanwhile, isUnsolved } from "./asking.js";
import { button, html, note, quiet, showPanel, table } from "./dom.js";
import { unsolvedNote } from "./unsolved.js";
import { capital, chanceName, goalName, moveDoing, moveTitle, percent, points, unbroken } from "./words.js";

export const failure = (name, error) => [
  html("p", { class: "error", role: "alert" }, error),
  button(`again-${name}`, "askAgain", null, {}, "Try again"),
];

export function showAdvice(state) {
  const asked = state.asked.advice;
  const advice = answerTo(state, "advice");
  if (!asked) return showPanel("advice", isUnsolved(state) ? unsolvedNote(state) : null);
  if (asked.error) return showPanel("advice", failure("advice", asked.error));
  if (!advice) return showPanel("advice", [html("p", { id: "why", class: "quiet" }, "Working out the best move…")]);
  const { goal, exact, actions, why } = advice;
  const byAverage = goal === "average";
  const rows = actions.map((move, place) => [
    moveTitle(move.text),
    ...(byAverage
      ? [move.expected_final.toFixed(1), move.loss ? points(move.loss) : place ? "tie" : "best"]
      : [percent(move.value, exact), move.expected_final.toFixed(1)]),
    [
      place > 0 && button(`why-${place}`, "compare", move.text, {
        "aria-label": `Why not ${move.text}`, "aria-pressed": String(move.text === why.moves[1]?.text),
      }, "Why"),
      button(`play-${place}`, "play", move.text, { "aria-label": `Play ${move.text}` }, "Play"),
    ],
  ]);
  showPanel("advice", [
    html("p", { id: "why", "aria-live": "polite" }, html("b", {}, "Why: "), unbroken(why.summary)),
    advice.spare_notes.map(note),
    isMeanwhile(state) && note("The chance is still being worked out. Until then, this advice is for the best average."),
    html("details", { id: "options" }, html("summary", {}, actions.length > 1 ? `The figures, and all ${actions.length} moves` : "The figures"),
      figures(advice, state.game),
      advice.goal_note && quiet(advice.goal_note),
      html("div", { class: "scrolls" },
        table({ class: "moves" }, ["Move", ...(byAverage ? ["Expected", "Loss"] : ["Chance", "Expected"]), ""], rows)),
      quiet("Expected is the average final score after the move. ", byAverage
        ? "Loss is how many points of that it gives away."
        : `The goal comes first: ${goalName(goal)}.${exact ? "" : " ≈ marks an estimate."}`)),
  ]);
}

export function showVerdict(state) {
  const { saved: { judged, seats }, asked: { verdict: asked }, game } = state;
  if (!asked) return showPanel("verdict", null);
  if (asked.error) return showPanel("verdict", failure("verdict", asked.error));
  const who = seats.length > 1 ? `${seats[judged.player].name}: ` : "";
  if (!asked.answer) return showPanel("verdict", [html("h2", {}, `${who}“${moveTitle(judged.move)}” is being judged…`)]);
  const { verdict, actions, goal, exact, why } = asked.answer;
  const move = `${who}${moveTitle(moveDoing(verdict.parts))}`;
  const best = actions[0].value;
  let cost = ` cut the ${chanceName(goal)} from ${percent(best, exact)} to ${percent(best - verdict.loss, exact)}`;
  if (verdict.by_average) cost = goal === "average" ? ` cost ${points(verdict.loss)} points` : `: the same chance, but ${points(verdict.points_lost)} points lost`;
  showPanel("verdict", [
    html("h2", { class: verdict.better ? "bad" : "good" }, move + (verdict.better ? cost : " was best")),
    html("p", {}, `The dice were ${judged.dice.join("\u00a0")}. `, unbroken(why.summary)),
    html("details", { id: "verdict-figures" }, html("summary", {}, "The figures"), figures(asked.answer, game)),
  ]);
}

// Under a chance, figures of play for the average would describe another way of playing.
function figures({ why: { moves }, goal, exact }, game) {
  const row = (name, written) => [name, ...moves.map(written)];
  const ending = ({ endings: [{ box, chance, points: entry }] }) =>
    `${entry ? "" : "a zero in "}${game.boxes.find((each) => each.box === box).label} (${(100 * chance).toFixed(0)}%)`;
  const rows = goal === "average"
    ? [
      row("Points this turn", (move) => move.points_this_turn.toFixed(1)),
      row("Points in later turns", (move) => move.points_later.toFixed(1)),
      game.rules.upper_bonus > 0 && moves[0].upper_bonus_chance !== null
        && row("Chance of the upper bonus", (move) => percent(move.upper_bonus_chance)),
    ]
    : [row(capital(chanceName(goal)), (move) => percent(move.chance, exact))];
  return table({ class: "figures" }, row("", (move) => moveTitle(move.text)), [...rows.filter(Boolean), row("Most often ends in", ending)]);
}
