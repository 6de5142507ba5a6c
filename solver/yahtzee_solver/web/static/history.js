// Past games, and how each player's loss per decision has gone over them.

import { resultQuestion } from "./asking.js";
import { openDialog } from "./dialogs.js";
import { byId, html, quiet, show, table } from "./dom.js";
import { graph } from "./graph.js";
import { deleteGame, savedGame, savedGames, saveGame } from "./saving.js";
import { showHabits } from "./train.js";
import { counted, isComputer, points } from "./words.js";

const COLOURS = 8; // in game.css
const KINDS = [
  { key: "points", title: "Points lost per decision", written: points },
  { key: "chance", title: "Chance lost per decision, of a target or the win", written: (loss) => `${(100 * loss).toFixed(2)}%` },
];

// For each player, the loss and the number of decisions: apart for points and for chances.
export const lossesOf = (result) => result.players.map(({ stretches: accounts }) => {
  const sums = { points: { loss: 0, decisions: 0, exact: true }, chance: { loss: 0, decisions: 0, exact: true } };
  for (const { rolls, exact } of accounts) {
    for (const roll of rolls) {
      const sum = roll.by_average ? sums.points : sums.chance;
      sum.loss += roll.loss + roll.points_lost;
      sum.decisions += 1;
      sum.exact &&= roll.by_average || exact;
    }
  }
  return sums;
});

export function openHistory(state, whenOpened) {
  const attempt = openDialog("history", null);
  const deleted = new Map(); // these can be put back until the dialog closes

  function item(saved, place) {
    const { id, seats, started, summary } = saved;
    const when = new Date(started).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const control = (name, text, work) => html("button", { id: `${name}-${place}`, type: "button", "aria-label": `${text} the game of ${when}`, click: () => attempt(work) }, text);
    const change = (work, focused) => () => {
      work();
      showGames();
      showLosses();
      byId(`${focused}-${place}`).focus();
    };
    const open = async (send, close) => {
      const latest = savedGame(id) ?? saved; // another tab may have played on
      whenOpened(latest, await send("load", new Blob([latest.record])));
      close();
    };
    let controls = [
      control("open", summary?.finished ? "Review" : "Resume", open),
      control("delete", "Delete", change(() => { deleteGame(id); deleted.set(id, saved); }, "restore")),
    ];
    if (id === state.saved?.id) controls = html("span", { class: "quiet" }, "On the page");
    if (deleted.has(id)) controls = control("restore", "Put back", change(() => { saveGame(saved); deleted.delete(id); }, "delete"));
    return html("li", { class: deleted.has(id) ? "deleted" : null },
      html("div", { class: "wide" },
        html("b", {}, seats.map(({ name }, at) => `${name}:\u00a0${summary?.totals[at] ?? "?"}`).join(", ")),
        html("small", {}, [when, saved.rulesName ?? summary?.rules, !summary?.finished && "unfinished"].filter(Boolean).join(" · "))),
      controls);
  }

  function showGames() {
    const listed = [...savedGames(), ...deleted.values()].sort((one, other) => other.started - one.started);
    show(byId("history-games"), listed.length ? html("ul", { class: "games" }, listed.map(item)) : quiet("There are none yet."));
  }

  function showLosses() {
    const charts = KINDS.map((kind) => lossChart(savedGames().reverse(), kind)).filter(Boolean);
    show(byId("history-losses"), charts, quiet(charts.length
      ? "Loss is what moves other than the best gave away. Luck has no part in it, so lower is better play."
      : "Finish a game to see each player's loss per decision here."));
    showHabits(attempt);
  }

  show(byId("history-news"));
  showGames();
  showLosses();
  byId("history-title").focus();
  // A game may have been left before its review came.
  attempt(async (send) => {
    for (const game of savedGames().filter(({ summary }) => summary?.finished && !summary.losses && !summary.hasNoReview)) {
      const losses = lossesOf(await send(...resultQuestion(game)));
      const now = savedGame(game.id);
      if (now?.record === game.record) saveGame({ ...now, summary: { ...now.summary, losses } });
      showLosses();
    }
  });
}

function lossChart(games, { key, title, written }) {
  const counts = (game, place) => !isComputer(game.seats[place]) && game.summary?.losses?.[place][key].decisions;
  const byName = new Map();
  games.filter((game) => game.seats.some((_, place) => counts(game, place))).forEach((game, number) =>
    game.seats.forEach(({ name }, place) => {
      if (counts(game, place)) byName.set(name, [...(byName.get(name) ?? []), { number: number + 1, ...game.summary.losses[place][key] }]);
    }));
  if (!byName.size) return null;
  const players = [...byName].sort(([, one], [, other]) => other.length - one.length);
  const perDecision = (sums) => sums.reduce((all, { loss }) => all + loss, 0) / sums.reduce((all, { decisions }) => all + decisions, 0);
  const figure = (sums) => `${sums.every(({ exact }) => exact) ? "" : "≈"}${written(perDecision(sums))}`;
  const lines = players.slice(0, COLOURS).map(([name, sums], colour) =>
    ({ name, colour, hasDots: true, points: sums.map((sum) => [sum.number, perDecision([sum])]) }));
  return [
    html("h3", {}, title),
    graph({ lines, within: byId("history"), across: "Game", isChance: key === "chance", fromZero: true, description: `${title}, game by game` }),
    table({}, ["Player", "Over", "In all", "Last game"],
      players.map(([name, sums]) => [name, counted(sums.length, "game"), figure(sums), figure(sums.slice(-1))])),
    players.some(([, sums]) => sums.some(({ exact }) => !exact)) && quiet("≈ marks an estimate."),
  ];
}
