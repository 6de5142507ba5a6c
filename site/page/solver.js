// The package in two workers. The front one answers at once, or passes a request on to the back one.

import { PAGE, RUNTIME } from "./built.js";

// Ending a worker loses its tables and costs a new start, so an unwanted solve first gets as long
// as so many starts take. After a move, the page's next question often needs the same solve.
const GRACE_STARTS = 2;
const MOST_DEATHS = 3; // of workers, during one request

export class Solver {
  folders = [PAGE, RUNTIME];
  isReady = false;
  ready;
  #front;
  #back = new Lane(false);
  #successor = null;
  #whenReady;

  constructor() {
    this.ready = new Promise((resolve) => (this.#whenReady = resolve)).then(() => (this.isReady = true));
    this.#front = new Lane(true, this.#whenReady);
    this.#front.start();
  }

  // `stage` is "download", "start", "learnt" or "solve", and `done` is a share, where one is known.
  get progress() {
    return this.#successor?.progress ?? this.#front.progress ?? { stage: "solve", done: this.#back.progress?.done };
  }

  // Gives the reply. A refusal is an Error with the refusal's keys.
  async ask(name, body, { signal } = {}) {
    if (this.#successor) return this.#successor.ask(name, body, { signal });
    const request = { name: String(name), body: body instanceof Blob ? await body.arrayBuffer() : JSON.stringify(body ?? {}) };
    try {
      const first = await this.#front.run(request, signal);
      const { reply } = first.reply ? first : await this.#back.run(request, signal, first.pass_on);
      if ("error" in reply) throw Object.assign(new Error(reply.error), reply);
      return reply;
    } catch (error) {
      if ((error.isWorthRetrying || error.isGone) && (await this.#findSuccessor())) return this.ask(name, body, { signal });
      throw error;
    }
  }

  // An update takes this version's files off the host. The new version answers the same requests.
  async #findSuccessor() {
    const latest = await import(`../solver.js?${Date.now()}`).catch(() => ({ Solver }));
    if (latest.Solver === Solver) return false;
    this.#successor ??= new latest.Solver();
    this.#successor.ready.then(this.#whenReady);
    this.#front.abandon();
    this.#back.abandon();
    return true;
  }
}

// One worker and its queue. The worker is started when it is needed, and again if it dies.
class Lane {
  progress = null;
  #jobs = [];
  #running = null;
  #worker = null;
  #isReady = false;
  #isFresh = true; // it has answered nothing, so its memory has no gaps
  #startedAt = 0;
  #graceMs = 0;
  #isFront;
  #whenReady;

  constructor(isFront, whenReady = () => {}) {
    this.#isFront = isFront;
    this.#whenReady = whenReady;
  }

  run(request, signal, solve) {
    signal?.throwIfAborted();
    return new Promise((resolve, reject) => {
      const job = { request, solve, resolve, reject, deaths: 0 };
      signal?.addEventListener("abort", () => {
        this.#drop(job);
        reject(signal.reason);
      });
      this.#jobs.push(job);
      this.#next();
    });
  }

  start() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module", name: this.#isFront ? "front" : "back" });
    const whileCurrent = (handle) => (event) => this.#worker === worker && handle(event);
    const died = whileCurrent(() => this.#died());
    worker.onerror = died;
    worker.onmessage = whileCurrent(({ data }) => {
      // A worker that the system kills sends no event, but it lets go of its lock.
      if (data.lock) navigator.locks.request(data.lock, died);
      else this.#hear(data);
    });
    this.#worker = worker;
    this.#startedAt = performance.now();
    this.progress = { stage: "start" };
  }

  #hear({ progress, isReady, outcome, failure }) {
    if (progress) return void (this.progress = progress);
    if (failure) return this.#isReady ? this.#died() : this.#fail(failure);
    if (outcome?.ran_out) {
      if (this.#isFresh) this.#jobs = this.#jobs.filter((job) => job !== this.#running);
      if (this.#isFresh) this.#running.resolve({ reply: outcome.ran_out });
      this.#stop();
      return this.#next();
    }
    this.#isFresh = Boolean(isReady);
    if (isReady) {
      this.#graceMs = GRACE_STARTS * (performance.now() - this.#startedAt);
      this.#whenReady();
    } else this.#running.resolve(outcome);
    this.#jobs = this.#jobs.filter((job) => job !== this.#running);
    this.#isReady = true;
    this.#running = this.progress = null;
    return this.#next();
  }

  #next() {
    if (this.#running || !this.#jobs.length) return;
    if (!this.#worker) this.start();
    if (!this.#isReady) return;
    [this.#running] = this.#jobs;
    this.#worker.postMessage(this.#running.request);
  }

  #drop(job) {
    this.#jobs = this.#jobs.filter((other) => other !== job);
    const stopIfUnwanted = () => {
      if (this.#running !== job) return;
      if (this.#jobs.some(({ solve }) => solve === job.solve)) return void setTimeout(stopIfUnwanted, this.#graceMs);
      this.#stop();
      this.#next();
    };
    if (!this.#isFront && this.#running === job) setTimeout(stopIfUnwanted, this.#graceMs);
  }

  #died() {
    if (!this.#isReady) return this.#fail({ message: "The solver could not be started. Check the connection. Nothing is lost.", isWorthRetrying: true });
    const job = this.#running;
    this.#stop();
    if (job && ++job.deaths === MOST_DEATHS) {
      this.#drop(job);
      job.reject(new Error("The solver stopped each time that it tried this. The game is safe."));
    }
    return this.#next();
  }

  abandon() {
    this.#fail({ message: "The site has been updated.", isGone: true });
  }

  #fail({ message, ...kind }) {
    this.#stop();
    for (const job of this.#jobs.splice(0)) job.reject(Object.assign(new Error(message), kind));
  }

  #stop() {
    this.#worker?.terminate();
    this.#worker = this.#running = this.progress = null;
    this.#isReady = false;
  }
}
