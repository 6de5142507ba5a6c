// The review at the end: luck against loss, and the expected final score over the game.

import { byId, html, points, showPanel, signed, svg, table } from "./dom.js";

const HEIGHT = 220;
const MARGIN = { left: 36, right: 10, top: 12, bottom: 24 };

export function showReview({ review }) {
  if (!review) return showPanel("review", null);
  const figure = (name, value) => html("div", {}, html("b", { id: `review-${name}` }, value), name);
  const everyMove = review.rolls.map((roll) => [
    `${roll.turn}. ${roll.dice.join("")}: ${roll.action_text}`,
    signed(roll.luck),
    roll.loss ? points(roll.loss) : "",
    roll.better_text,
  ]);
  const worst = review.worst.map((roll) =>
    html("li", {}, html("b", { class: "bad" }, points(roll.loss)), ` on turn ${roll.turn}, with ${roll.dice.join(" ")}: `
      + `${roll.action_text} instead of ${roll.better_text}`));
  showPanel("review", [
    html("h2", {}, "Review"),
    html("div", { class: "figures" },
      figure("optimum", review.optimum.toFixed(1)),
      figure("luck", signed(review.luck)),
      figure("mistakes", review.loss ? signed(-review.loss) : "0"),
      figure("score", review.score)),
    html("p", { class: "quiet" }, `You lost ${points(review.loss_per_decision)} points per decision, against play for the best average.`),
    html("h3", {}, "Expected final score"),
    graph(review, Math.max(260, byId("tray").clientWidth - 34)),
    html("p", { class: "quiet" }, "Green steps are the dice, and red drops are mistakes. The dashed line is the optimum."),
    html("h3", {}, "Worst mistakes"),
    worst.length ? html("ol", { class: "reasons" }, worst) : html("p", { class: "good" }, "None: every move was best."),
    html("details", {}, html("summary", {}, "Every move"),
      table({ class: "every-move" }, ["Turn and move", "Luck", "Loss", "Better"], everyMove)),
  ]);
}

function graph({ rolls, optimum, score }, width) {
  const values = [optimum, ...rolls.flatMap((roll) => [roll.expected_after_roll, roll.expected_after_move])];
  const span = Math.max(...values) - Math.min(...values);
  const step = [5, 10, 20, 50, 100, 200, 500, 1000].find((size) => span <= 5 * size) ?? 10000;
  const low = step * Math.floor(Math.min(...values) / step);
  const high = step * (Math.floor(Math.max(...values) / step) + 1);
  const x = (index) => MARGIN.left + ((width - MARGIN.left - MARGIN.right) * index) / Math.max(rolls.length, 1);
  const y = (value) => MARGIN.top + ((HEIGHT - MARGIN.top - MARGIN.bottom) * (high - value)) / (high - low);
  const across = (kind, value) =>
    svg("line", { class: kind, x1: x(0), x2: width - MARGIN.right, y1: y(value), y2: y(value) });

  const levels = Array.from({ length: (high - low) / step + 1 }, (_, index) => low + index * step);
  const corners = rolls.map((roll, index) =>
    `${x(index + 1)},${y(roll.expected_after_roll)} ${x(index + 1)},${y(roll.expected_after_move)}`);
  const description = `The expected final score went from ${optimum.toFixed(0)} to ${score}`;
  return svg("svg", { class: "graph", viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": description },
    levels.map((level) => across("grid", level)),
    levels.map((level) => svg("text", { x: x(0) - 6, y: y(level) + 4, "text-anchor": "end" }, level)),
    svg("text", { x: x(0) - 6, y: HEIGHT - 4, "text-anchor": "end" }, "Turn"),
    rolls.map((roll, index) => roll.turn !== rolls[index - 1]?.turn
      && svg("text", { x: x(index + 1), y: HEIGHT - 4, "text-anchor": "middle" }, roll.turn)),
    across("optimum", optimum),
    svg("polyline", { class: "path", points: `${x(0)},${y(optimum)} ${corners.join(" ")}` }),
    rolls.map((roll, index) => roll.loss > 0 && svg("line", {
      class: "mistake", x1: x(index + 1), x2: x(index + 1), y1: y(roll.expected_after_roll), y2: y(roll.expected_after_move),
    }, svg("title", {}, `${roll.action_text} lost ${points(roll.loss)}`))));
}
