// Each player's total and chance, and the dialog that sets their role and goal.

import { answerTo } from "./asking.js";
import { openDialog } from "./dialogs.js";
import { button, byId, html, options, quiet, show, update } from "./dom.js";
import { MAX_NEED } from "./limits.js";
import { counted, isComputer, newSeat, percent, ROLES } from "./words.js";

export function showPlayers(state) {
  const { game, saved: { seats }, asked } = state;
  const chances = answerTo(state, "chances");
  const expected = answerTo(state, "outlook");
  const isStale = !asked.chances?.answer;
  const chips = game.players.map(({ total, spare }, place) => {
    let outlook = chances?.winning && percent(chances.winning[place], chances.exact, seats.length > 3 ? 0 : 1);
    if (game.winners.includes(seats[place].name)) outlook = "wins";
    if (expected) outlook = `heading for ${expected.expected_final.toFixed(0)}`;
    return button(`player-${place}`, "openSeat", place, { class: "chip", "aria-current": String(place === game.to_move) },
      html("span", { class: "name" }, seats[place].name),
      html("b", {}, total),
      html("span", { class: `outlook ${chances && isStale ? "stale" : ""}` }, outlook || "\u00a0"),
      game.rules.has_spare_rolls && html("span", { class: "spare" }, counted(spare, "spare roll")));
  });
  update(byId("players"),
    html("div", { class: `chips of-${seats.length}` }, chips),
    asked.chances && quiet(chancesNote(chances, asked.chances.error)));
}

function chancesNote(chances, error) {
  if (!chances) return error ?? "Working out the chances of winning…";
  return chances.exact ? "Exact chances of winning, with the best play." : "≈ Estimated chances of winning, with the best play.";
}

export function openSeat({ saved, game }, place, whenSaved) {
  const seat = saved.seats[place];
  const role = show(byId("seat-role"), options(ROLES, seat.role));
  const isTarget = typeof seat.goal === "number";
  show(byId("seat-title"), seat.name);
  byId(`goal-${isTarget ? "target" : seat.goal}`).checked = true;
  byId("goal-win").parentElement.hidden = saved.seats.length === 1;
  byId("target").value = isTarget ? seat.goal : "";
  byId("target").oninput = () => (byId("goal-target").checked = true);
  const isSettled = game.finished && saved.goals.length > 0; // a loaded game has no goals of its own
  role.onchange = () => (byId("seat-goal").hidden = isSettled || isComputer({ role: role.value }));
  role.onchange();

  openDialog("seat", () => {
    const chosen = newSeat(seat.name, role.value, saved.seats.length);
    if (isSettled) chosen.goal = seat.goal;
    else if (!isComputer(chosen)) chosen.goal = chosenGoal();
    if (saved.judged?.player === place && chosen.role !== "practice") saved.judged = null;
    saved.seats[place] = chosen;
    whenSaved();
  });
}

function chosenGoal() {
  const { value } = byId("seat-goal").querySelector(":checked");
  const typed = byId("target").value.trim();
  if (value !== "target") return value;
  if (!/^\d+$/.test(typed) || Number(typed) > MAX_NEED) throw new Error("The target must be a whole number of points, such as 250.");
  return Number(typed);
}
