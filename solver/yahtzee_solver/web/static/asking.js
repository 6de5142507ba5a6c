// The questions that the page has for the server. Any may take seconds, and play goes on meanwhile.

import { call } from "./api.js";
import { aimAt } from "./words.js";

const PATIENCE_MS = 300; // before the best average stands in for a chance that is not ready

export const resultQuestion = ({ record, goals, seats }) =>
  ["result", { record, goals, ...aimAt(seats.length > 1 ? "win" : seats[0].goal) }];

// Until averages that take minutes are solved, or the game has shrunk, the page only keeps score.
export const isUnsolved = ({ game, asked }) => Boolean(game.unsolved) && !asked.solve?.answer;

function questions(state) {
  const { game, saved, compare, asked: { advice } } = state;
  const { record, finished } = game;
  const { judged, seats } = saved;
  const seat = seats[game.to_move];
  const isAdvised = game.dice && seat.role === "advised";
  const isOverdue = advice?.record === record && advice.isSlow && !(advice.answer || advice.before || advice.error);
  const isOutlookShown = seats.length === 1 && seat?.goal === "average" && seat.role !== "unaided";
  const figures = {
    outlook: isOutlookShown && ["solve", { record }],
    advice: isAdvised && ["advice", { record, ...aimAt(seat.goal), compare }],
    meanwhile: isAdvised && isOverdue && seat.goal !== "average" && ["advice", { record, compare }],
    verdict: judged && ["advice", { record: judged.record, ...aimAt(judged.goal), compare: judged.move }],
    chances: seats.length > 1 && !finished && ["chances", { record }],
    target: typeof seat?.goal === "number" && ["chances", { record, target: seat.goal }],
    result: finished && resultQuestion(saved),
  };
  const isHeldBack = isUnsolved(state);
  return {
    // It is asked about one record throughout, since a new question would start the work afresh.
    solve: game.unsolved && saved.solveFor && ["solve", { record: saved.solveFor }],
    ...Object.fromEntries(Object.entries(figures).map(([name, question]) => [name, !isHeldBack && question])),
  };
}

// Each of `state.asked` has its `answer` or its `error`, once that has come, and the answer `before`.
export function refresh(state, whenAnswered) {
  for (const [name, question] of Object.entries(questions(state))) {
    const key = JSON.stringify(question || null);
    const old = state.asked[name];
    if (key === (old?.key ?? "null")) continue;
    old?.wanted.abort(); // which lets the server drop the work
    delete state.asked[name];
    if (!question) continue;
    const asked = { key, record: state.game.record, wanted: new AbortController() };
    const isSamePosition = old?.record === asked.record && ["advice", "meanwhile"].includes(name) && state.compare;
    if (["chances", "outlook"].includes(name) || isSamePosition) asked.before = latest(old);
    asked.settled = call(...question, { signal: asked.wanted.signal })
      .then((answer) => (asked.answer = answer), (error) => (asked.error = error.message))
      .then(() => state.asked[name] === asked && whenAnswered());
    state.asked[name] = asked;
    if (name === "advice") {
      asked.isSlow = isSamePosition && old.isSlow;
      setTimeout(() => {
        asked.isSlow = true;
        if (state.asked.advice === asked && !asked.answer) whenAnswered();
      }, PATIENCE_MS);
    }
  }
}

export function forget(state) {
  for (const asked of Object.values(state.asked)) asked.wanted.abort();
  state.asked = {};
}

const latest = (asked) => asked?.answer ?? asked?.before;
export const answerTo = ({ asked }, name) => latest(asked[name]) ?? (name === "advice" ? latest(asked.meanwhile) : undefined);
export const isMeanwhile = ({ asked }) => !latest(asked.advice) && Boolean(latest(asked.meanwhile));
export const isAsking = (state) => Object.values(state.asked).some(({ answer, error }) => !answer && !error);
