// A worker: it starts Python, and then runs one request at a time. solver.js is the other end.

import { storedTable, storeTable } from "./downloads.js";
import { startPython } from "./python.js";

// With what the browser itself needs for two workers, they come to about a phone's 400 MB.
const MOST_HEAP_BYTES = { front: 64e6, back: 128e6 };
const GLUE = `
from pyodide.ffi import to_js
from yahtzee_solver.web.worker import Worker

worker = Worker(is_front, report)
to_js([
    lambda name, body: worker.run(name, body if isinstance(body, str) else body.to_bytes()),
    lambda name, table: worker.supply(name, table or None),
    lambda: to_js(worker.take_solved()),
])`;

const report = (stage) => (done) => postMessage({ progress: { stage, done } });
const fail = (error) => postMessage({ failure: { ...error, message: error.message } });

async function start() {
  const lock = `worker-${Math.random()}`;
  navigator.locks?.request(lock, () => new Promise(() => postMessage({ lock })));
  const python = await startPython(MOST_HEAP_BYTES[self.name], report);
  const globals = python.toPy({ is_front: self.name === "front", report: report("solve") });
  const [run, supply, takeSolved] = python.runPython(GLUE, { globals });

  async function outcomeOf({ name, body }) {
    for (;;) {
      const outcome = JSON.parse(run(name, body));
      await Promise.all(takeSolved().map(([table, values]) => storeTable(table, values)));
      if (!outcome.table) return outcome;
      supply(outcome.table, await storedTable(outcome.table, report("learnt")));
    }
  }

  function refusal(error) {
    if (error.isWorthRetrying || error.isGone) return { reply: { ...error, error: error.message } }; // from a download
    if (!(error instanceof python.ffi.PythonError)) throw error;
    console.error(error);
    return { reply: { error: "the solver failed on this request" } };
  }

  onmessage = ({ data }) => outcomeOf(data).catch(refusal).then((outcome) => postMessage({ outcome }), fail);
  postMessage({ isReady: true });
}

start().catch(fail);
