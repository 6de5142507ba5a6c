// Each player's total and chance, and the dialog that sets their name, role and goal.

import { answerTo } from "./asking.js";
import { amender } from "./correction.js";
import { openDialog } from "./dialogs.js";
import { button, byId, html, options, quiet, show, update } from "./dom.js";
import { MAX_NAME_LENGTH, MAX_NEED } from "./limits.js";
import { about, counted, isComputer, newSeat, ROLES, shares } from "./words.js";

export function showPlayers(state) {
  const { game, saved: { seats }, asked } = state;
  const chances = answerTo(state, "chances");
  const expected = answerTo(state, "outlook");
  const written = chances?.winning && shares(chances.winning, chances.exact, seats.length > 3 ? 0 : 1);
  const chips = game.players.map(({ total, spare }, place) => {
    let outlook = written?.[place] ?? (asked.chances && !asked.chances.error && "…");
    if (game.winners.includes(seats[place].name)) outlook = "wins";
    if (expected) outlook = `heading for ${expected.expected_final.toFixed(0)}`;
    if (chances?.expected) outlook = (seats.length > 2 ? "" : "heading for ") + about(chances.expected[place].toFixed(0), chances.exact);
    return button(`player-${place}`, "openSeat", place, { class: "chip", "aria-current": String(place === game.to_move) },
      html("span", { class: "name" }, seats[place].name),
      html("b", {}, total),
      html("span", { class: "outlook" }, outlook || "\u00a0"),
      game.rules.has_spare_rolls && html("span", { class: "spare" }, seats.length > 2 ? `${spare} spare` : counted(spare, "spare roll")));
  });
  update(byId("players"),
    html("div", { class: `chips of-${seats.length}` }, chips),
    seats.length > 1 && !state.saved.scoreOnly && quiet(asked.chances && chancesNote(chances, asked.chances.error, game.rules.columns)));
}

function chancesNote(chances, error, hasColumns) {
  const what = hasColumns ? "average final scores" : "chances of winning";
  if (!chances) return error ? `The ${what} are not known.` : `Working out the ${what}…`;
  return `${chances.exact ? "Exact" : "≈ Estimated"} ${what}, at best play`;
}

export function openSeat(state, place, whenAmended) {
  const { saved, game } = state;
  const amend = amender(state, whenAmended);
  const seat = saved.seats[place];
  const role = show(byId("seat-role"), options(ROLES, seat.role));
  const isTarget = typeof seat.goal === "number";
  show(byId("seat-title"), seat.name);
  Object.assign(byId("seat-name"), { value: seat.name, maxLength: MAX_NAME_LENGTH });
  role.parentElement.hidden = Boolean(saved.scoreOnly);
  byId(`goal-${isTarget ? "target" : seat.goal}`).checked = true;
  byId("goal-win").parentElement.hidden = saved.seats.length === 1;
  byId("target").value = isTarget ? seat.goal : "";
  byId("target").oninput = () => (byId("goal-target").checked = true);
  // A loaded game has no goals of its own, and a card with columns is played for the average.
  const isSettled = (game.finished && saved.goals.length > 0) || Boolean(saved.hasColumns);
  role.onchange = () => (byId("seat-goal").hidden = isSettled || Boolean(saved.scoreOnly) || isComputer({ role: role.value }));
  role.onchange();
  byId("seat-tracked").checked = !seat.isGuest;
  byId("seat-tracked").parentElement.hidden = seat.isGuest === undefined;

  openDialog("seat", async (send) => {
    const chosen = newSeat(byId("seat-name").value.trim().replace(/\s+/g, " "), role.value, saved.seats.length);
    if (isSettled) chosen.goal = seat.goal;
    else if (!isComputer(chosen)) chosen.goal = chosenGoal();
    if (chosen.name !== seat.name) await amend(send, "rename", { player: place, name: chosen.name });
    if (saved.judged?.player === place && chosen.role !== "practice") saved.judged = null;
    if (seat.isGuest !== undefined) chosen.isGuest = !byId("seat-tracked").checked;
    saved.seats[place] = chosen;
    state.redraw();
  });
}

function chosenGoal() {
  const { value } = byId("seat-goal").querySelector(":checked");
  const typed = byId("target").value.trim();
  if (value !== "target") return value;
  if (!/^-?\d+$/.test(typed) || Math.abs(typed) > MAX_NEED) throw new Error("The target must be a whole number of points, such as 250.");
  return Number(typed);
}
