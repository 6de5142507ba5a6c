// Steps run one after another, so a tap is never lost to a slow server or applied to a stale game.

import { call } from "./api.js";
import { byId, show } from "./dom.js";

export class Steps {
  #queue = Promise.resolve();
  #waiting = 0;
  #wanted = new AbortController();
  #afterEach;

  constructor(afterEach) {
    this.#afterEach = afterEach;
  }

  get isIdle() {
    return !this.#waiting;
  }

  // Whether to cancel would drop just one step, or else only taps that were made out of impatience.
  get isHeldUp() {
    return this.#waiting === 1 || (this.#waiting > 1 && !byId("activity").hidden);
  }

  // The work is given a function that calls the solver.
  add(work, { mayGiveUp = true } = {}) {
    const { signal } = this.#wanted;
    const send = (route, body) => call(route, body, { signal, giveUp: mayGiveUp ? () => this.cancel() : undefined });
    this.#count(1);
    this.#queue = this.#queue.then(async () => {
      try {
        signal.throwIfAborted();
        show(byId("problem"));
        await work(send, signal);
      } catch (error) {
        if (!signal.aborted) show(byId("problem"), error.message);
      }
      this.#count(-1);
      this.#afterEach();
    }).catch(reportError);
  }

  // Drops the step under way, and those that wait behind it.
  cancel() {
    this.#wanted.abort();
    this.#wanted = new AbortController();
  }

  #count(more) {
    this.#waiting += more;
    document.querySelector("main").ariaBusy = String(this.#waiting > 0);
  }
}
