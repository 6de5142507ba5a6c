// The score sheet. A box that the dice may fill is a button.
// It holds every player's card, and the style decides whether those that are `away` show.

import { answerTo } from "./asking.js";
import { button, byId, html, quiet, update } from "./dom.js";
import { capital, headings, isComputer, keyOf, spaced } from "./words.js";

const UPPER_BOXES = 6;
const SUM_OF_FACES = 21;
const SUM_ROW = 0.65; // of a box's row, as in sheet.css

export function showSheet(state) {
  const { game, game: { rules, to_move: toMove }, saved: { seats, rulesName, scoreOnly, entered }, landing } = state;
  const shown = landing && !entered.length ? landing.player : toMove;
  const hasChoice = seats.length > 1 && !game.finished && !(scoreOnly && !rules.columns);
  const isOne = seats.length === 1 || (hasChoice && !state.showsAll);
  const parts = sheetParts(state, shown ?? 0);
  const sheet = byId("sheet");
  sheet.dataset.players = seats.length;
  sheet.classList.toggle("is-one", isOne);
  sheet.classList.toggle("has-columns", Boolean(rules.columns));
  update(sheet,
    html("div", { id: "sheet-bar" },
      html("h2", { id: "whose" }, seats.length > 1 && isOne ? seats[shown].name : "Scores"),
      hasChoice && button("all-cards", "showAll", null, { "aria-pressed": String(!isOne) }, "All cards"),
      button("correct", "correct", null, { "aria-haspopup": "dialog" }, "Edit scores")),
    html("div", { id: "cards", role: "group", "aria-label": "The boxes", tabindex: 0 },
      html("div", { id: "boxes" }, (rules.columns ? columnCards : plainCards)(state, parts)),
      quiet(`Rules: ${rulesName ?? rules.name} (${rules.summary})`)));
  const [first, second] = [...byId("boxes").children].map((table) =>
    table.querySelectorAll("tbody tr:not(.sum, .total)").length + SUM_ROW * table.querySelectorAll(".sum").length);
  const stacked = rules.columns ? first + 2 * SUM_ROW : first + second + 3 * SUM_ROW; // with the headings and the total
  sheet.style.setProperty("--rows", isOne && !rules.columns ? Math.max(first, second) : stacked);
  sheet.style.setProperty("--stacked-rows", stacked);
}

function sheetParts(state, shown) {
  const { game, game: { to_move: toMove }, saved: { seats, scoreOnly, filled }, landing } = state;
  const best = answerTo(state, "advice")?.actions[0];
  const bestKey = best?.score && keyOf(best.score, best.column);
  const boxes = new Map(game.boxes.map((each) => [each.box, each]));
  const classOf = (place) => `${place === toMove && seats.length > 1 ? "to-move" : ""} ${place === shown ? "" : "away"}`;
  const isInPlay = (place, key) => place === toMove && Boolean(game.dice) && boxes.get(key)?.points === null && !scoreOnly && !isComputer(seats[toMove]);
  // A box that is barred is played too, and the refusal says why.
  const scoring = (key) => ({ "data-act": "play", "data-argument": `score ${key.replace("-", " in ")}` });

  function offer(key) {
    const { label, option } = boxes.get(key);
    const [box] = key.split("-");
    const isAnnouncing = game.announceable?.includes(key) && key !== bestKey;
    if (option === null && !isAnnouncing) return html("td", { id: `barred-${key}`, class: classOf(toMove), ...scoring(key) }, "·");
    const isBest = key === bestKey || (isAnnouncing && best?.announce === box);
    return html("td", { class: classOf(toMove) }, button(`box-${key}`, "play", isAnnouncing ? `announce ${box}` : scoring(key)["data-argument"], {
      class: `option ${isBest ? "best" : ""} ${isAnnouncing ? "announce" : ""}`,
      "aria-label": `${isAnnouncing ? "Announce" : `Score ${option} in`} ${label}${isBest ? ", the best move" : ""}`,
    }, isAnnouncing ? "announce" : option));
  }

  // With dice, Edit scores is the keyboard's way to a cell. Without them, each cell is a button.
  function cell(place, key, { label = boxes.get(key).label, entry = game.players[place].points[key], isBarred } = {}) {
    if (isInPlay(place, key)) return offer(key);
    const isHere = (each) => each?.player === place && each.box === key;
    const marks = [filled?.some(isHere) && "latest", isHere(landing) && "landing", place === toMove && game.announced === key && "announced"];
    const attributes = { id: `cell-${place}-${key}`, class: [classOf(place), ...marks.filter(Boolean)].join(" ") };
    if (!scoreOnly) return html("td", { ...attributes, "data-act": "write", "data-argument": `${place} ${key}` }, html("span", {}, entry));
    const kind = entry !== undefined ? "filled" : place === toMove ? "option" : "open";
    return html("td", attributes, button(null, "write", `${place} ${key}`,
      { class: kind, disabled: isBarred, "aria-label": `${capital(label)}, ${seats[place].name}: ${entry ?? "open"}` }, html("span", {}, entry ?? "+")));
  }

  const writing = (key) => scoreOnly && toMove !== null && { "data-act": "write", "data-argument": `${toMove} ${key}` };
  return { cell, classOf, byName: (key) => (isInPlay(toMove, key) ? scoring(key) : writing(key)) };
}

const row = (name, cells, attributes = {}, kind = null) => html("tr", { class: kind }, html("th", { scope: "row", ...attributes }, capital(name)), cells);

// `lines` each have the `keys` of their upper boxes, their `points` and `sums`, and a `class`.
function upperSums({ upper_bonus: bonus, upper_threshold: threshold, upper_tiers: tiers = [] }, lines) {
  const hasTiers = tiers.length > 1;
  function againstPar({ keys, points }) {
    const par = (face) => (face * (tiers[0]?.[0] ?? threshold)) / SUM_OF_FACES;
    const lead = Math.round(keys.reduce((all, key, at) => all + (key in points ? points[key] - par(at + 1) : 0), 0));
    return lead > 0 ? `+${lead}` : String(lead);
  }
  function nextTier({ keys, points, sums }) {
    const [at, more] = tiers.find(([least]) => least > sums.upper) ?? [];
    return at && keys.some((key) => !(key in points)) ? `${more} at ${at}` : "–";
  }
  return bonus > 0 && [
    sumRow(hasTiers ? "Sum" : `Sum / ${threshold}`, lines, ({ sums }) => sums.upper),
    sumRow("Over par", lines, againstPar, "sum par"),
    sumRow("Bonus", lines, ({ sums }) => sums.upper_bonus),
    hasTiers && sumRow("Next tier", lines, nextTier),
  ];
}

const sumRow = (name, lines, written, kind = "sum") => row(name, lines.map((line) => html("td", { class: line.class }, written(line))), {}, kind);
const bonusName = (rules) => `${rules.yahtzee_word} bonus`;

function plainCards({ game: { rules, players, boxes }, saved: { seats } }, { cell, classOf, byName }) {
  const keys = boxes.slice(0, UPPER_BOXES).map(({ box }) => box);
  const lines = players.map((player, place) => ({ keys, points: player.points, sums: { ...player, upper: player.upper_subtotal }, class: classOf(place) }));
  const boxRow = ({ box, label }) => row(label, players.map((_, place) => cell(place, box)), byName(box));
  const titles = seats.length > 1 ? headings(seats.map(({ name }) => name)) : ["Points"];
  const section = (name, rows) => html("table", {},
    html("thead", {}, html("tr", {}, html("th", { scope: "col" }, name),
      titles.map((title, place) => html("th", { scope: "col", class: classOf(place), title: seats[place].name }, html("span", {}, title))))),
    html("tbody", {}, rows));
  return [
    section("Upper", [boxes.slice(0, UPPER_BOXES).map(boxRow), upperSums(rules, lines)]),
    section("Lower", [
      boxes.slice(UPPER_BOXES).map(boxRow),
      rules.yahtzee_bonus > 0 && row(bonusName(rules), players.map((player, place) => cell(place, "yahtzee_bonus", { label: bonusName(rules), entry: player.yahtzee_bonus }))),
      sumRow("Total", lines, ({ sums }) => sums.total, "total"),
    ]),
  ];
}

function columnCards({ game: { rules, rules: { columns, rows }, players, to_move: toMove }, saved: { seats, scoreOnly }, landing }, { cell, classOf }) {
  return players.map((player, place) => {
    const lines = columns.map(({ name }, at) =>
      ({ keys: rows.slice(0, UPPER_BOXES).map(({ box }) => keyOf(box, name)), points: player.points, sums: player.columns[at] }));
    function boxCell(box, { name, order }) {
      const open = rows.map((each) => each.box).filter((each) => !(keyOf(each, name) in player.points));
      return cell(place, keyOf(box, name), { isBarred: order !== "free" && open.includes(box) && box !== open.at(order === "forced" ? 0 : -1) });
    }
    const boxRow = ({ box, label }) => row(label, columns.map((column) => boxCell(box, column)));
    const bonusCell = ({ name }, at) => cell(place, keyOf("yahtzee_bonus", name),
      { label: `${bonusName(rules)} in ${spaced(name)}`, entry: player.columns[at].yahtzee_bonus });
    const heading = ({ name, times }) => html("th", { scope: "col", title: spaced(name) }, html("span", {}, capital(spaced(name)), times > 1 && ` ×${times}`));
    const isLeaving = scoreOnly && landing?.player === place && toMove !== null && place !== toMove; // a tap is meant for the next card
    return html("table", { id: `card-${place}`, class: classOf(place), inert: isLeaving, "aria-label": seats[place].name },
      html("thead", {}, html("tr", {}, html("th", { scope: "col" }, html("span", {}, seats.length > 1 ? seats[place].name : "Box")), columns.map(heading))),
      html("tbody", {},
        rows.slice(0, UPPER_BOXES).map(boxRow),
        upperSums(rules, lines),
        rows.slice(UPPER_BOXES).map(boxRow),
        rules.has_spread && sumRow("Spread", lines, ({ sums }) => sums.spread),
        rules.yahtzee_bonus > 0 && row(bonusName(rules), columns.map(bonusCell)),
        sumRow("Total", lines, ({ sums }) => sums.total, "total")));
  });
}
