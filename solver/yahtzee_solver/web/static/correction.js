// The dialogs that write scores without their dice: one box by a tap, or every card in a grid.

import { openDialog } from "./dialogs.js";
import { byId, control, options, show } from "./dom.js";
import { linesOf, markField, showGrid, tidied } from "./grid.js";
import { offerPaste, watchPastes } from "./pasting.js";
import { capital, keyOf, range } from "./words.js";

const bonusesOf = (player, { columns }) => (columns
  ? columns.map(({ name }, at) => [keyOf("yahtzee_bonus", name), player.columns[at].yahtzee_bonus])
  : [["yahtzee_bonus", player.yahtzee_bonus]]);

const cardsOf = ({ players, rules }) => players.map((player) => ({
  ...Object.fromEntries([...Object.entries(player.points), ...bonusesOf(player, rules).filter(([, bonus]) => bonus)].map(([box, entry]) => [box, String(entry)])),
  ...(rules.has_spare_rolls && { spare_rolls: String(player.spare) }),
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

// `from` may be the line of a Yahtzee bonus. A filled box's entry can be moved to an open one.
export function openScores(state, place, from, whenAmended) {
  const { game, game: { rules }, saved: { seats } } = state;
  const { points, spare } = game.players[place];
  const [withBonus, extras, moved, spareLeft] = ["bonus", "extras", "box", "spare"].map((name) => byId(`scores-${name}`));
  const amend = amender(state, whenAmended);
  const isBox = from in rules.entries;
  const bonuses = new Map(bonusesOf(game.players[place], rules));
  const inColumn = (box, key) => keyOf(box, key.split("-")[1]);
  const bonusKey = inColumn("yahtzee_bonus", from);
  const written = isBox ? points[from] : bonuses.get(from);
  const hasYahtzee = [...bonuses.keys()].every((key) => points[inColumn("yahtzee", key)]);
  // Each extra Yahtzee has filled a box of its column.
  const mostExtras = Object.entries(points).filter(([key, entry]) => inColumn("yahtzee_bonus", key) === bonusKey && rules.bonus_entries[key].includes(entry)).length;
  const mayBeExtra = hasYahtzee && rules.bonus_entries[from]?.length > 0;
  const attempt = openDialog("scores");

  const write = (entry) => attempt(async (send, close) => {
    const cards = cardsOf(game);
    const card = Object.assign(cards[place], { [from]: null }, { [entry === null ? from : moved.value || from]: entry });
    if (mayBeExtra) card[bonusKey] = rules.yahtzee_bonus * (Number(extras.value) + Number(withBonus.checked));
    if (rules.has_spare_rolls) card.spare_rolls = spareLeft.value;
    const mayEndTurn = isBox && written === undefined && place === game.to_move;
    await amend(send, "correct", { cards, to_move: hasDiceOnTable(state) && !mayEndTurn ? game.to_move : null });
    close();
  });

  function showEntries() {
    const box = moved.value || from;
    const entries = isBox ? rules.entries[box] : range(0, hasYahtzee ? mostExtras : 0).map((count) => count * rules.yahtzee_bonus);
    show(byId("scores-entries"), entries.map((entry) => control(`score-${entry}`, () => write(entry),
      { "aria-pressed": String(entry === written), disabled: withBonus.checked && !rules.bonus_entries[box].includes(entry) }, entry)));
  }

  const label = isBox ? game.boxes.find((each) => each.box === from).label : `${rules.yahtzee_word} bonus`;
  show(byId("scores-title"), seats.length > 1 && `${seats[place].name}: `, capital(label));
  const isFilled = isBox && written !== undefined;
  const open = game.boxes.filter(({ box }) => !(box in points)).map((each) => [each.box, capital(each.label)]);
  show(moved, options([["", "This box"], ...open], "")).parentElement.hidden = !isFilled || !open.length;

  const count = rules.yahtzee_bonus && bonuses.get(bonusKey) / rules.yahtzee_bonus;
  withBonus.checked = false;
  withBonus.parentElement.hidden = !mayBeExtra || isFilled;
  show(byId("scores-bonus-text"), `It was another ${rules.yahtzee_word}: add ${rules.yahtzee_bonus}`);
  show(extras, options(range(0, count + 1).map((each) => [each, each]), count)).parentElement.hidden = !mayBeExtra || !isFilled;
  show(byId("scores-extras-text"), `Extra ${rules.yahtzee_word}s in all`);
  withBonus.onchange = moved.onchange = showEntries;
  showEntries();

  spareLeft.parentElement.hidden = !rules.has_spare_rolls;
  const mostSpare = rules.save_rolls ? spare + rules.rolls - 1 : rules.extra_rolls;
  show(spareLeft, options(range(0, mostSpare).map((count) => [count, count]), spare));

  byId("scores-clear").hidden = !isFilled;
  byId("scores-clear").onclick = () => write(null);
}
