// The questions that the page has for the solver. Any may take seconds, and play goes on meanwhile.

import { call } from "./api.js";
import { aimAt } from "./words.js";

const PATIENCE_MS = 300; // before the best average stands in for a chance that is not ready, and old chances go

export const resultQuestion = ({ record, goals, seats, hasColumns }) =>
  ["result", { record, goals, ...aimAt(seats.length > 1 && !hasColumns ? "win" : seats[0].goal) }];

const adviceOn = (record, goal, compare) => ["advice", { record, ...aimAt(goal), compare, tempting: true }];

// Until averages that take minutes are solved, or the game has shrunk, the page only keeps score.
export const isUnsolved = ({ game, asked }) => Boolean(game.unsolved) && !asked.solve?.answer;

export const isOnlyScored = ({ game, saved }) => Boolean(saved.scoreOnly) && !(game.finished && game.moves);

function questions(state) {
  const { game, saved, compare, asked: { advice, target } } = state;
  const { record, finished } = game;
  const { judged, seats } = saved;
  const seat = seats[game.to_move];
  const isAdvised = game.dice && seat.role === "advised";
  const isOverdue = advice?.record === record && (advice.isSlow || advice.error) && !(advice.answer || advice.before);
  const isOutlookShown = seats.length === 1 && seat?.goal === "average" && seat.role !== "unaided";
  // It is asked once a turn, since the answer takes a while and the dice hardly change it.
  const turn = JSON.stringify([game.to_move, seat?.goal, game.players[game.to_move]?.points]);
  if (target?.isTooLarge && target.record === record && typeof seat?.goal === "number" && state.tooLarge?.turn !== turn) state.tooLarge = { turn, record };
  const figures = {
    outlook: isOutlookShown && !saved.hasColumns && ["solve", { record }],
    advice: isAdvised && adviceOn(record, seat.goal, compare),
    meanwhile: isAdvised && isOverdue && seat.goal !== "average" && adviceOn(record, "average", compare),
    verdict: judged && adviceOn(judged.record, judged.goal, judged.move),
    chances: (seats.length > 1 || (isOutlookShown && saved.hasColumns)) && !finished && ["chances", { record }],
    target: typeof seat?.goal === "number" && ["chances", { record, target: seat.goal }],
    fits: state.tooLarge?.turn === turn && ["target-fits", { record: state.tooLarge.record, target: seat.goal }],
    result: finished && resultQuestion(saved),
  };
  const isHeldBack = isUnsolved(state) || isOnlyScored(state);
  return {
    // It is asked about one record throughout, since a new question would start the work afresh.
    solve: game.unsolved && saved.solveFor && ["solve", { record: saved.solveFor }],
    ...Object.fromEntries(Object.entries(figures).map(([name, question]) => [name, !isHeldBack && question])),
  };
}

// Each of `state.asked` has its `answer` or its `error`, once that has come. It may have the answer
// `before`, which stands in so that the page does not flicker.
export function refresh(state) {
  const { judged, goals } = state.saved;
  if (judged && state.asked.verdict?.error && judged.goal !== "average") goals[judged.number] = judged.goal = "average";
  for (const [name, question] of Object.entries(questions(state))) {
    const key = JSON.stringify(question || null);
    const old = state.asked[name];
    if (key === (old?.key ?? "null")) continue;
    old?.wanted.abort(); // which lets the server drop the work
    delete state.asked[name];
    if (!question) continue;
    const asked = { key, subject: JSON.stringify({ ...question[1], compare: null }), record: state.game.record, wanted: new AbortController() };
    const isSameSubject = old?.subject === asked.subject; // only the move to compare differs
    const isBrieflyStale = ["chances", "outlook"].includes(name);
    if (isSameSubject || isBrieflyStale) asked.before = latest(old);
    asked.isSlow = isSameSubject && old.isSlow;
    const stopSolve = () => asked.wanted.abort(new Error("The solve was cancelled."));
    asked.settled = call(...question, { signal: asked.wanted.signal, stopSolve })
      .then((answer) => (asked.answer = answer), (error) => Object.assign(asked, { error: error.message, isTooLarge: error.too_large, before: null }))
      .then(() => state.asked[name] === asked && state.redraw());
    state.asked[name] = asked;
    setTimeout(() => {
      asked.isSlow = true;
      if (isBrieflyStale) asked.before = null;
      if (state.asked[name] === asked && !asked.answer) state.redraw();
    }, PATIENCE_MS);
  }
}

export function forget(state) {
  for (const asked of Object.values(state.asked)) asked.wanted.abort();
  state.asked = {};
}

const latest = (asked) => asked?.answer ?? asked?.before;
export const answerTo = ({ asked }, name) => latest(asked[name]) ?? (name === "advice" ? latest(asked.meanwhile) : undefined);
export const isMeanwhile = ({ asked }) => !latest(asked.advice) && Boolean(latest(asked.meanwhile));
// A goal that cannot be worked out, or was cancelled, gives way to the best average.
export const goalInForce = ({ asked }, { goal }) => (asked.advice?.error || (asked.target?.error && !asked.advice?.answer) ? "average" : goal);
export const isAsking = (state) => Object.values(state.asked).some(({ answer, error }) => !answer && !error);
