// The dialogs that write scores without their dice: one box by a tap, or every card in a grid.

import { openDialog } from "./dialogs.js";
import { byId, html, options, show } from "./dom.js";
import { linesOf, markField, showGrid, tidied } from "./grid.js";
import { offerPaste, watchPastes } from "./pasting.js";
import { capital } from "./words.js";

const upTo = (most) => Array.from({ length: most + 1 }, (_, count) => count);

const cardsOf = ({ players, rules }) => players.map(({ points, spare, yahtzee_bonus: bonus }) => ({
  ...Object.fromEntries(Object.entries(points).map(([box, entry]) => [box, String(entry)])),
  ...(bonus && { yahtzee_bonus: String(bonus) }),
  ...(rules.has_spare_rolls && { spare_rolls: String(spare) }),
}));

const hasDiceOnTable = ({ game, saved }) => !saved.scoreOnly && (Boolean(game.dice) || game.roll > 1 || saved.entered.length > 0);

// For a dialog, which asks about the game as it was when it opened.
export function amender(state, whenAmended) {
  const { record } = state.game;
  return async (send, route, fields) => {
    const amended = await send(route, { record, ...fields });
    if (state.game.record !== record) throw new Error("The game has moved on meanwhile. Cancel, and open this again.");
    if (amended.record !== record) whenAmended(amended);
  };
}

export function openCorrection(state, whenAmended) {
  const { game, saved } = state;
  const [grid, turn, amend] = [byId("correction-grid"), byId("correction-turn"), amender(state, whenAmended)];
  const names = saved.seats.map(({ name }) => name);
  const labels = Object.fromEntries(game.boxes.map(({ box, label }) => [box, label]));
  const [lines, isUnderWay] = [linesOf({ labels, rules: game.rules }), hasDiceOnTable(state)];
  let cards = cardsOf(game);
  showGrid(grid, lines, names, cards);
  const choices = names.map((name, place) => [String(place), isUnderWay && place === game.to_move ? `${name}, with the same dice` : name]);
  show(turn, options([["", names.length > 1 ? "Whoever is next by the cards" : "A new turn, if a box is added"], ...choices], isUnderWay ? String(game.to_move) : ""));
  turn.parentElement.hidden = names.length === 1 && !isUnderWay;
  const attempt = openDialog("correction", (send) => amend(send, "correct", { cards: cards.map(tidied), to_move: turn.value ? Number(turn.value) : null }), {
    whenRefused: (error) => markField(grid, error),
    isEdited: () => JSON.stringify(cards.map(tidied)) !== JSON.stringify(cardsOf(game)),
  });
  watchPastes(grid, attempt, () => [{ house_rules: game.rules.toml }, lines], (sheet) => {
    const seats = saved.seats.map((seat, place) => ({ ...seat, card: cards[place] }));
    offerPaste(sheet, { seats, namesOf: () => names, lines, maySeat: false }, (pasted) => {
      cards = pasted.map(({ card }) => card);
      showGrid(grid, lines, names, cards);
    });
  });
}

// `box` may be "yahtzee_bonus".
export function openScores(state, place, box, whenAmended) {
  const { game, game: { rules }, saved: { seats } } = state;
  const { points, spare, yahtzee_bonus: bonus } = game.players[place];
  const [withBonus, spareLeft, amend] = [byId("scores-bonus"), byId("scores-spare"), amender(state, whenAmended)];
  const isBox = box in rules.entries;
  const written = isBox ? points[box] : bonus;
  const attempt = openDialog("scores", null);

  const write = (entry) => attempt(async (send, close) => {
    const cards = cardsOf(game);
    if (withBonus.checked && entry !== null) cards[place].yahtzee_bonus = bonus + rules.yahtzee_bonus;
    if (rules.has_spare_rolls) cards[place].spare_rolls = spareLeft.value;
    cards[place][box] = entry;
    const mayEndTurn = isBox && written === undefined && place === game.to_move;
    await amend(send, "correct", { cards, to_move: hasDiceOnTable(state) && !mayEndTurn ? game.to_move : null });
    close();
  });

  const label = isBox ? game.boxes.find((each) => each.box === box).label : `${rules.yahtzee_word} bonus`;
  show(byId("scores-title"), seats.length > 1 && `${seats[place].name}: `, capital(label));
  const mostBonuses = points.yahtzee ? Object.keys(points).length - 1 : 0;
  const entries = isBox ? rules.entries[box] : upTo(mostBonuses).map((count) => count * rules.yahtzee_bonus);
  const buttons = entries.map((entry) =>
    html("button", { id: `score-${entry}`, type: "button", "aria-pressed": String(entry === written), click: () => write(entry) }, entry));
  show(byId("scores-entries"), buttons);

  withBonus.checked = false;
  withBonus.parentElement.hidden = !(points.yahtzee && rules.bonus_entries[box]?.length && written === undefined);
  show(byId("scores-bonus-text"), `It was another ${rules.yahtzee_word}: add ${rules.yahtzee_bonus}`);
  withBonus.onchange = () => buttons.forEach((each, at) => (each.disabled = withBonus.checked && !rules.bonus_entries[box].includes(entries[at])));

  spareLeft.parentElement.hidden = !rules.has_spare_rolls;
  const mostSpare = rules.save_rolls ? spare + rules.rolls - 1 : rules.extra_rolls;
  show(spareLeft, options(upTo(mostSpare).map((count) => [count, count]), spare));

  byId("scores-clear").hidden = !isBox || written === undefined;
  byId("scores-clear").onclick = () => write(null);
  byId("scores-title").focus();
}
