// The dialog that corrects an entry, or writes one without its dice.

import { openDialog } from "./dialogs.js";
import { byId } from "./dom.js";
import { markField, showGrid } from "./grid.js";

// `field` is a player's place and a box, to start at.
export function openCorrection(state, field, whenCorrected) {
  const { game, saved } = state;
  const grid = byId("correction-grid");
  const typedCards = showGrid(grid, {
    labels: Object.fromEntries(game.boxes.map(({ box, label }) => [box, label])),
    rules: game.rules,
    names: saved.seats.map(({ name }) => name),
    cards: game.players.map(({ points, spare, yahtzee_bonus: bonus }) => ({
      ...Object.fromEntries(Object.entries(points).map(([box, entry]) => [box, String(entry)])),
      spare_rolls: String(spare),
      ...(bonus ? { yahtzee_bonus: String(bonus) } : {}),
    })),
  });
  openDialog("correction", async (send) => {
    const corrected = await send("correct", { record: game.record, cards: typedCards() });
    if (state.game.record !== game.record) throw new Error("The game has moved on meanwhile. Cancel, and open this again.");
    if (corrected.record !== game.record) whenCorrected(corrected);
  }, (error) => markField(grid, error));
  const first = field && byId(`${grid.id}-${field.replace(" ", "-")}`);
  first?.focus();
  first?.select();
}
