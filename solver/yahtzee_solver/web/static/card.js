// The scorecard. A box that the dice may fill is a button.

import { byId, capital, html, show } from "./dom.js";

const line = (kind, name, value) =>
  html("div", { class: `box ${kind}` }, html("span", {}, name), html("b", {}, value));

export function showCard({ game, advice }, act) {
  const { rules } = game;
  const rows = game.boxes.map(({ box, label, points, option }) => {
    const name = capital(label);
    if (option === null) return line(points === null ? "" : "filled", name, points);
    const isBest = advice?.actions[0].score === box;
    return html("button", {
      id: `box-${box}`,
      class: `box ${isBest ? "best" : ""}`,
      "aria-label": `Score ${option} in ${name}${isBest ? ", best" : ""}`,
      click: () => act.play(`score ${box}`),
    }, html("span", {}, name), html("b", {}, option));
  });
  const progress = `Bonus (${game.upper_subtotal}/${rules.upper_threshold})`;
  show(byId("boxes"),
    html("div", {}, rows.slice(0, 6), rules.upper_bonus > 0 && line("sum", progress, game.upper_bonus)),
    html("div", {}, rows.slice(6), rules.yahtzee_bonus > 0 && line("sum", `${capital(rules.yahtzee_word)} bonus`, game.yahtzee_bonus)),
    line("total", "Total", game.total));
  show(byId("card-notes"), game.notes.map((note) => html("p", { class: "note" }, `${capital(note)}.`)));
  show(byId("expected"), (advice?.actions[0] ?? game).expected_final.toFixed(1));
  document.title = show(byId("title"), `${capital(rules.yahtzee_word)} coach`).textContent;
  show(byId("dice-count"), rules.dice);
  show(byId("rules"), `Rules: ${rules.text}`);
}
