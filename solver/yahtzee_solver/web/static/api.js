// Calls to the solver. One that cannot get through is tried again until it does, or is given up.

import { byId, show } from "./dom.js";
import { progress, send, SILENT, WHERE_IT_FITS } from "./transport.js";
import { sentence } from "./words.js";

const PATIENCE_MS = 700;
const POLL_MS = 400;
const RETRY_MS = 3000;

// The page asks for its figures apart, so that keeping score never waits for a solve.
const STEPS = ["new", "roll", "move", "computer", "undo", "correct", "rename"];

const underWay = new Set();
const retries = new EventTarget();
let isWatching = false;

const asksForChances = (route, body) => route === "chances" || body?.win || body?.target != null || body?.strength === "champion";

const tooLarge = (mayFitLater) =>
  ["That takes more memory than the scorepad may use.", mayFitLater && "It may fit later in the game.", WHERE_IT_FITS].filter(Boolean).join(" ");

// The Cancel button calls `giveUp` at any time, and `stopSolve` during a solve.
// A refusal is an Error with any `player` and `box` at fault.
export async function call(route, body, { signal, giveUp, stopSolve } = {}) {
  const request = { since: Date.now(), giveUp, stopSolve, trouble: null, isForChances: asksForChances(route, body) };
  underWay.add(request);
  watch();
  try {
    for (;;) {
      const { status, answer } = await send(route, STEPS.includes(route) ? { ...body, averages: false } : body, signal);
      signal?.throwIfAborted();
      if (status === 200) return answer;
      if (status && status !== 503) {
        const message = answer.too_large ? tooLarge(request.isForChances) : sentence(answer.error ?? `the server failed (${status})`);
        throw Object.assign(new Error(message), answer);
      }
      request.trouble = status ? sentence(answer.error ?? "the server is busy") : SILENT;
      showActivity();
      await nextTry(signal);
    }
  } finally {
    underWay.delete(request);
    if (!underWay.size || request.trouble) showActivity();
  }
}

const nextTry = (signal) => new Promise((resume) => {
  setTimeout(resume, RETRY_MS);
  retries.addEventListener("now", resume, { once: true });
  signal?.addEventListener("abort", resume, { once: true });
});

const slowOnes = () => [...underWay].filter(({ since, trouble }) => trouble || Date.now() - since > PATIENCE_MS);

async function watch() {
  if (isWatching) return;
  isWatching = true;
  while (underWay.size) {
    await new Promise((resume) => setTimeout(resume, POLL_MS));
    const slow = slowOnes();
    const isSolving = slow.length && !slow.some(({ trouble }) => trouble);
    showActivity(isSolving ? await progress() : undefined);
  }
  isWatching = false;
}

function showActivity(activity = { text: "Waiting…" }) {
  const slow = slowOnes();
  const bar = byId("activity");
  bar.hidden = !slow.length;
  if (bar.hidden) return;
  // A dialog shuts out everything else, so the bar goes into the one on top.
  const place = [...document.querySelectorAll("dialog[open] .actions")].at(-1) ?? byId("notices");
  if (bar.parentElement !== place) place.prepend(bar);
  const trouble = slow.find((request) => request.trouble)?.trouble;
  const work = slow.every(({ isForChances }) => isForChances) ? "Working out the chances…" : "Solving this game…";
  const text = trouble ?? activity.text ?? work;
  if (byId("activity-text").textContent !== text) show(byId("activity-text"), text);
  if (activity.done !== undefined) byId("activity-done").value = activity.done;
  else byId("activity-done").removeAttribute("value");
  byId("activity-done").hidden = Boolean(trouble);
  byId("retry").hidden = !trouble;
  byId("give-up").hidden = !slow.some(({ giveUp, stopSolve }) => giveUp || (stopSolve && !activity.text));
}

byId("retry").addEventListener("click", () => retries.dispatchEvent(new Event("now")));
byId("give-up").addEventListener("click", () => [...underWay].filter((each) => each.isForChances || slowOnes().includes(each)).forEach(({ giveUp, stopSolve, trouble }) => (giveUp ?? (trouble ? null : stopSolve))?.()));
