// Steps run one after another, so a tap is never lost to a slow server or applied to a stale game.

import { call } from "./api.js";
import { byId, show } from "./dom.js";

export function stepQueue(afterEach) {
  let queue = Promise.resolve();
  let waiting = 0;
  let wanted = new AbortController();

  function count(more) {
    waiting += more;
    document.querySelector("main").ariaBusy = String(waiting > 0);
  }

  // The work is given a function that calls the solver.
  function add(work, { mayGiveUp = true } = {}) {
    const { signal } = wanted;
    const send = (route, body) => call(route, body, { signal, giveUp: mayGiveUp ? cancel : undefined });
    count(1);
    queue = queue.then(async () => {
      try {
        signal.throwIfAborted();
        show(byId("problem"));
        await work(send, signal);
      } catch (error) {
        if (!signal.aborted) show(byId("problem"), error.message);
      }
      count(-1);
      afterEach();
    }).catch(reportError);
  }

  // Drops the step under way, and those that wait behind it.
  function cancel() {
    wanted.abort();
    wanted = new AbortController();
  }

  // Whether to cancel would drop just one step, or else only taps that were made out of impatience.
  const isHeldUp = () => waiting === 1 || (waiting > 1 && !byId("activity").hidden);
  return { add, cancel, isHeldUp, isIdle: () => !waiting };
}
