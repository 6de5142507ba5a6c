// The questions that the page has for the server. Any may take seconds, and play goes on meanwhile.

import { call } from "./api.js";
import { aimAt } from "./words.js";

export const resultQuestion = ({ record, goals, seats }) =>
  ["result", { record, goals, ...aimAt(seats.length > 1 ? "win" : seats[0].goal) }];

function questions({ game, saved, compare }) {
  const { record, finished } = game;
  const { judged, seats } = saved;
  const seat = seats[game.to_move];
  return {
    advice: game.dice && seat.role === "advised" && ["advice", { record, ...aimAt(seat.goal), compare }],
    verdict: judged && ["advice", { record: judged.record, ...aimAt(judged.goal), compare: judged.move }],
    chances: seats.length > 1 && !finished && ["chances", { record }],
    target: typeof seat?.goal === "number" && ["chances", { record, target: seat.goal }],
    result: finished && resultQuestion(saved),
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
    const isSamePosition = old?.record === asked.record && name === "advice" && state.compare;
    if (name === "chances" || isSamePosition) asked.before = old?.answer ?? old?.before;
    asked.settled = call(...question, { signal: asked.wanted.signal })
      .then((answer) => (asked.answer = answer), (error) => (asked.error = error.message))
      .then(() => state.asked[name] === asked && whenAnswered());
    state.asked[name] = asked;
  }
}

export function forget(state) {
  for (const asked of Object.values(state.asked)) asked.wanted.abort();
  state.asked = {};
}

export const answerTo = (state, name) => state.asked[name]?.answer ?? state.asked[name]?.before;
export const isAsking = (state) => Object.values(state.asked).some(({ answer, error }) => !answer && !error);
