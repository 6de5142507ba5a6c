// The score sheet: a column for each player. A box that the dice may fill is a button.

import { answerTo } from "./asking.js";
import { button, byId, html, quiet, update } from "./dom.js";
import { capital, headings, isComputer } from "./words.js";

const UPPER_BOXES = 6;

export function showSheet(state) {
  const { game, saved: { seats, rulesName, scoreOnly, filled } } = state;
  const { rules, players, to_move: toMove } = game;
  const best = answerTo(state, "advice")?.actions[0].score;
  const column = (place) => (place === toMove && seats.length > 1 ? "to-move" : null);

  // With dice, Edit scores is the keyboard's way to a cell. Without them, each cell is a button.
  function cell(place, box, label, entry) {
    const isLatest = filled?.some((each) => each.player === place && each.box === box);
    const attributes = { id: `cell-${place}-${box}`, class: `${column(place) ?? ""} ${isLatest ? "latest" : ""}` };
    if (!scoreOnly) return html("td", { ...attributes, "data-act": "write", "data-argument": `${place} ${box}` }, entry);
    const kind = entry !== undefined ? "filled" : place === toMove ? "option" : "open";
    return html("td", attributes, button(null, "write", `${place} ${box}`,
      { class: kind, "aria-label": `${capital(label)}, ${seats[place].name}: ${entry ?? "open"}` }, entry ?? "+"));
  }

  function boxRow({ box, label, option, points: own }) {
    const isInPlay = Boolean(game.dice) && own === null && !scoreOnly && !isComputer(seats[toMove]);
    // A box that is barred is played too, and the refusal says why.
    const scores = isInPlay && { "data-act": "play", "data-argument": `score ${box}` };
    const offer = () => (option === null
      ? html("td", { id: `barred-${box}`, class: column(toMove), ...scores }, "·")
      : html("td", { class: column(toMove) }, button(`box-${box}`, "play", `score ${box}`, {
        class: best === box ? "option best" : "option",
        "aria-label": `Score ${option} in ${label}${best === box ? ", the best move" : ""}`,
      }, option)));
    const writes = scoreOnly && toMove !== null && { "data-act": "write", "data-argument": `${toMove} ${box}` };
    return html("tr", {}, html("th", { scope: "row", ...scores, ...writes }, capital(label)),
      players.map(({ points }, place) => (isInPlay && place === toMove ? offer() : cell(place, box, label, points[box]))));
  }

  const bonusName = `${capital(rules.yahtzee_word)} bonus`;
  const sumRow = (name, written, kind = "sum") => html("tr", { class: kind }, html("th", { scope: "row" }, name),
    players.map((player, place) => html("td", { class: column(place) }, written(player))));
  const hasTiers = rules.upper_tiers?.length > 1; // the site may show a view that an earlier version stored
  function nextTier({ points, upper_subtotal: subtotal }) {
    const [at, bonus] = rules.upper_tiers.find(([least]) => least > subtotal) ?? [];
    return at && game.boxes.slice(0, UPPER_BOXES).some(({ box }) => !(box in points)) ? `${bonus} at ${at}` : "–";
  }
  const titles = seats.length > 1 ? headings(seats.map(({ name }) => name)) : ["Points"];
  const section = (name, rows) => html("table", {},
    html("thead", {}, html("tr", {}, html("th", { scope: "col" }, name),
      titles.map((title, place) => html("th", { scope: "col", class: column(place), title: seats[place].name }, html("span", {}, title))))),
    html("tbody", {}, rows));

  byId("sheet").dataset.players = seats.length;
  update(byId("sheet"),
    html("div", { id: "boxes" },
      section("Upper", [
        game.boxes.slice(0, UPPER_BOXES).map(boxRow),
        rules.upper_bonus > 0 && [
          sumRow(hasTiers ? "Sum" : `Sum / ${rules.upper_threshold}`, (player) => player.upper_subtotal),
          sumRow("Bonus", (player) => player.upper_bonus),
          hasTiers && sumRow("Next tier", nextTier),
        ],
      ]),
      section("Lower", [
        game.boxes.slice(UPPER_BOXES).map(boxRow),
        rules.yahtzee_bonus > 0 && html("tr", {}, html("th", { scope: "row" }, bonusName),
          players.map((player, place) => cell(place, "yahtzee_bonus", bonusName, player.yahtzee_bonus))),
        sumRow("Total", (player) => player.total, "total"),
      ])),
    html("div", { class: "spread" },
      quiet(`Rules: ${rulesName ?? rules.name} (${rules.summary})`),
      button("correct", "correct", null, { "aria-haspopup": "dialog" }, "Edit scores")));
}
