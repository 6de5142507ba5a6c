// Fetching the advice for the position. A target may take many seconds, and the page goes on meanwhile.

import { call } from "./api.js";
import { byId, show } from "./dom.js";

const PATIENCE_MS = 300;

let lastQuestion = new AbortController();

export async function refreshAdvice(state, render, compare = null) {
  // A browser has only a few connections, and old questions must not hold them.
  lastQuestion.abort();
  const { signal } = (lastQuestion = new AbortController());
  const { game, record, practice, target } = state;
  Object.assign(state, { advice: null, feedback: null, solving: false });
  if (practice ? target === null || !game.last_move : !game.dice) return;

  const question = practice ? { record: game.last_move.record, compare: game.last_move.text } : { record, compare };
  if (!practice) state.advice = { ...(await call("advice", question)), target: null };
  if (target === null) return;

  const settle = (answer, problem) => {
    if (signal.aborted) return;
    if (answer) state[practice ? "feedback" : "advice"] = { ...answer, target };
    state.solving = false;
    show(byId("target-error"), problem);
    render();
  };
  state.solving = true;
  const settled = call("advice", { ...question, target }, signal).then(settle, (error) => settle(null, error.message));
  await Promise.race([settled, new Promise((resume) => setTimeout(resume, PATIENCE_MS))]);
}
