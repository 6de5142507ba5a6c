// How a request reaches the solver on the site: in workers. It stands in for the server's file.

import { OPENING, PAGE, VIEW_FORMAT } from "./built.js";
import { byId, html, quiet, show } from "./dom.js";
import { currentGame } from "./saving.js";
import { Solver } from "./solver.js";

const VIEWS = `scorepad-views:${PAGE.replace(/-\w+\/$/, "")}`;
const STORE_AGAIN_MS = 10_000;
const PREPARING = {
  learnt: "Getting what the solver has learnt of this game, for this visit and later ones.",
  download: "Getting the solver, for this visit and later ones. You can tap in your dice meanwhile.",
  start: "Starting the solver. You can tap in your dice meanwhile.",
};

export const SILENT = "The solver has stopped, and is being started again. Nothing is lost.";
export const WHERE_IT_FITS = "A computer can do more, with yahtzee serve.";

const solver = new Solver();
let isStored = false;
// The page's own files are stored only now, so that nothing is downloaded twice.
solver.ready.then(function store() {
  if (!navigator.serviceWorker || isStored) return;
  navigator.serviceWorker.register("sw.js").catch(() => {});
  setTimeout(store, STORE_AGAIN_MS);
});
const offline = html("span", { id: "offline" }, "This page is not stored for offline use yet.");
byId("menu").querySelector(".actions").before(quiet(offline, " ", html("a", { href: "licences.txt" }, "Licences")));
navigator.serviceWorker?.ready.then(() => (isStored = Boolean(show(offline, "This page now works offline."))));
// While this is held, an update leaves the page's files alone.
for (const folder of solver.folders) navigator.locks?.request(folder, { mode: "shared" }, () => new Promise(() => {}));

export async function send(route, body, signal) {
  try {
    return { status: 200, answer: (await knownView(route, body)) ?? remember(await solver.ask(route, body, { signal })) };
  } catch (error) {
    return { status: error.isWorthRetrying ? 503 : 400, answer: { ...error, error: error.message } };
  }
}

export function progress() {
  const { stage, done } = solver.progress;
  return { text: PREPARING[stage], done };
}

// A game shows before Python has started, from the view that Python last gave of it.
async function knownView(route, body) {
  if (solver.isReady) return undefined;
  if (route === "new" && JSON.stringify(body) === JSON.stringify(OPENING.body)) return structuredClone(OPENING.view);
  if (route !== "load") return undefined;
  const record = await body.text();
  return [...rememberedViews(), structuredClone(OPENING.view)].find((view) => view.record === record);
}

function rememberedViews() {
  try {
    const { format, views } = JSON.parse(localStorage.getItem(VIEWS));
    return format === VIEW_FORMAT ? views : [];
  } catch {
    return [];
  }
}

function remember(reply) {
  try {
    if (reply.boxes && reply.record) {
      // The reply may be for another game, or for a step that is never saved.
      const own = rememberedViews().find(({ record }) => record === currentGame()?.record);
      localStorage.setItem(VIEWS, JSON.stringify({ format: VIEW_FORMAT, views: own ? [reply, own] : [reply] }));
    }
  } catch {
    // The next visit waits for Python instead.
  }
  return reply;
}
