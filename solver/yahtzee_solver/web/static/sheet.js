// The score sheet: a column for each player. A box that the dice may fill is a button.

import { answerTo } from "./asking.js";
import { button, byId, html, quiet, update } from "./dom.js";
import { capital, headings, isComputer } from "./words.js";

const UPPER_BOXES = 6;

export function showSheet(state) {
  const { game, saved: { seats, rulesName } } = state;
  const { rules, players, to_move: toMove } = game;
  const best = answerTo(state, "advice")?.actions[0].score;
  const column = (place) => (place === toMove && seats.length > 1 ? "to-move" : null);

  function boxRow({ box, label, option }) {
    const isOffered = option !== null && !isComputer(seats[toMove]);
    const cells = players.map(({ points }, place) => (isOffered && place === toMove
      ? html("td", { class: column(place) }, button(`box-${box}`, "play", `score ${box}`, {
        class: best === box ? "option best" : "option",
        "aria-label": `Score ${option} in ${label}${best === box ? ", the best move" : ""}`,
      }, option))
      : html("td", { id: `cell-${place}-${box}`, class: column(place), "data-act": "correct", "data-argument": `${place} ${box}` }, points[box])));
    const scores = isOffered && { "data-act": "play", "data-argument": `score ${box}` };
    return html("tr", {}, html("th", { scope: "row", ...scores }, capital(label)), cells);
  }

  const sumRow = (name, written, kind = "sum") => html("tr", { class: kind }, html("th", { scope: "row" }, name),
    players.map((player, place) => html("td", { class: column(place) }, written(player))));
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
          sumRow(`Sum / ${rules.upper_threshold}`, (player) => player.upper_subtotal),
          sumRow("Bonus", (player) => player.upper_bonus),
        ],
      ]),
      section("Lower", [
        game.boxes.slice(UPPER_BOXES).map(boxRow),
        rules.yahtzee_bonus > 0 && sumRow(`${capital(rules.yahtzee_word)} bonus`, (player) => player.yahtzee_bonus),
        sumRow("Total", (player) => player.total, "total"),
      ])),
    html("div", { class: "spread" },
      quiet(`Rules: ${rulesName ?? rules.name} (${rules.summary})`),
      button("correct", "correct", null, { "aria-haspopup": "dialog" }, "Edit scores")));
}
