// A line graph. A line is {name, colour, points: [[x, y, isEstimate]]}, and a drop is [x, from, to].
// With `isSpans`, a number on the axis names the stretch from it to the next, as a turn's does.

import { html, svg } from "./dom.js";
import { range } from "./words.js";

const HEIGHT = 190;
const MARGIN = { left: 42, right: 10, top: 10, bottom: 24 };

function roundStep(span, most) {
  const power = 10 ** Math.floor(Math.log10(span / most));
  return power * [1, 2, 5, 10].find((size) => span <= most * size * power);
}

export function graph({ lines, drops = [], within, across, isSpans, isChance, fromZero, description }) {
  const width = Math.max(260, Math.min(within.clientWidth - 34, 640));
  const all = lines.flatMap((line) => line.points);
  const [xs, ys] = [0, 1].map((axis) => all.map((point) => point[axis]));
  const left = Math.floor(Math.min(...xs));
  const right = Math.ceil(Math.max(...xs, left + 1));
  const least = fromZero || (isChance && Math.min(...ys) === 1) ? 0 : Math.min(...ys);
  const step = roundStep(Math.max(...ys) - least || (isChance ? 0.01 : 1), 5);
  const [low, top] = [Math.floor(least / step + 1e-9), Math.ceil(Math.max(...ys) / step - 1e-9)];
  const high = Math.max(top, low + 1);
  const x = (value) => MARGIN.left + ((width - MARGIN.left - MARGIN.right) * (value - left)) / (right - left);
  const y = (value) => MARGIN.top + ((HEIGHT - MARGIN.top - MARGIN.bottom) * (high - value / step)) / (high - low);
  const xStep = Math.max(1, roundStep(right - left, width / 30));
  const written = (level) => `${Number((level * step * (isChance ? 100 : 1)).toPrecision(6))}${isChance ? "%" : ""}`;
  const path = (points) => points.map(([at, value]) => `${x(at).toFixed(1)},${y(value).toFixed(1)}`).join(" ");

  function drawn({ points, colour = 0, hasDots }) {
    const firstExact = points.findLastIndex((point) => point[2]) + 1;
    return svg("g", { class: `colour-${colour}` },
      firstExact > 0 && svg("polyline", { class: "estimate", points: path(points.slice(0, firstExact + 1)) }),
      svg("polyline", { points: path(points.slice(firstExact)) }),
      hasDots && points.map(([at, value]) => svg("circle", { cx: x(at), cy: y(value), r: 3.5 })));
  }

  return [
    svg("svg", { class: "graph", viewBox: `0 0 ${width} ${HEIGHT}`, role: "img", "aria-label": description },
      range(low, high).map((level) => [
        svg("line", { class: "level", x1: x(left), x2: x(right), y1: y(level * step), y2: y(level * step) }),
        svg("text", { x: x(left) - 6, y: y(level * step) + 4, "text-anchor": "end" }, written(level)),
      ]),
      svg("text", { x: 0, y: HEIGHT - 4 }, across),
      range(Math.ceil(left / xStep), Math.floor((isSpans ? right - 1 : right) / xStep)).map((tick) =>
        svg("text", { x: x(tick * xStep + (isSpans ? 0.5 : 0)), y: HEIGHT - 4, "text-anchor": "middle" }, tick * xStep)),
      lines.map(drawn),
      drops.map(([at, from, to]) => svg("line", { class: "mistake", x1: x(at), x2: x(at), y1: y(from), y2: y(to) }))),
    lines[0].name && html("ul", { class: "legend" },
      lines.map(({ name, colour }) => html("li", {}, html("i", { class: `colour-${colour}` }), name))),
  ];
}
