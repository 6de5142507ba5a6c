// What the page says of a game whose averages take minutes and gigabytes.

import { button, html } from "./dom.js";
import { sentences } from "./fitting.js";
import { WHERE_IT_FITS } from "./transport.js";
import { needsAverages } from "./words.js";

const size = (bytes) => (bytes < 1e9 ? `${Math.ceil(bytes / 1e6)} MB` : `${(bytes / 1e9).toFixed(1)} GB`);

export function unsolvedNote({ game: { unsolved, finished }, saved: { seats }, asked: { solve } }) {
  const what = finished ? "The review" : "Advice";
  const isSolving = solve && !solve.error;
  const said = [
    solve?.error,
    isSolving ? `Solving this game, in ${size(unsolved.bytes)} of memory. You can play on.`
      : unsolved.can_solve ? `${what} needs this game solved, which may take minutes and ${size(unsolved.bytes)} of memory.`
        : `${what} needs a solve that is too large to make here.`,
    !isSolving && unsolved.from_turn && `${unsolved.can_solve ? "Without that, the" : "The"} page keeps score, and has advice from turn ${unsolved.from_turn}.`,
    !finished && seats.some(({ role }) => needsAverages(role)) && "Until then the computer plays casually.",
    WHERE_IT_FITS,
  ];
  return [
    unsolved.can_solve && (isSolving ? button("stop-solving", "stopSolving", null, { class: "aside" }, "Stop") : button("solve", "solve", null, { class: "aside" }, "Solve it")),
    html("p", { id: "unsolved" }, sentences(said.filter(Boolean).join(" "))),
  ];
}
