// Past games, and how each player's loss per decision has gone over them.

import { resultQuestion } from "./asking.js";
import { openDialog } from "./dialogs.js";
import { byId, control, html, quiet, show, table } from "./dom.js";
import { graph } from "./graph.js";
import { deleteGame, savedGame, savedGames, saveGame } from "./saving.js";
import { showHabits } from "./train.js";
import { counted, isTracked, points } from "./words.js";

const COLOURS = 8; // in game.css
const KINDS = [
  { key: "points", title: "Points lost per decision", written: points },
  { key: "chance", title: "Chance lost per decision, of a target or the win", written: (loss) => `${(100 * loss).toFixed(2)}%` },
];

// For each player, a loss and the number of decisions. Every move counts in points, and every move
// that was made for a target or the win counts in chance too.
export const lossesOf = (result) => result.players.map(({ stretches: accounts }) => {
  const sum = (some, key) => ({ loss: some.reduce((all, account) => all + account[key], 0), decisions: some.flatMap(({ rolls }) => rolls).length });
  const forChance = accounts.filter(({ goal }) => goal !== "average");
  return {
    points: { ...sum(accounts, "average_loss"), exact: accounts.every(({ goal, exact }) => exact || goal !== "average") },
    chance: { ...sum(forChance, "loss"), exact: forChance.every(({ exact }) => exact) },
  };
});

// Releases up to 1.2 stored `losses`, which are whole only if every move was for the average.
export function storedLosses({ summary, seats, goals }) {
  const isByAverage = seats.length === 1 && [seats[0].goal, ...goals].every((goal) => goal === "average");
  return summary?.lost ?? (isByAverage && !summary?.losses?.[0].chance.decisions ? summary?.losses : undefined);
}

export function openHistory(state, whenOpened) {
  const attempt = openDialog("history");
  const deleted = new Map(); // these can be put back until the dialog closes

  function item(saved, place) {
    const { id, seats, started, summary } = saved;
    const when = new Date(started).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const offer = (name, text, work) => control(`${name}-${place}`, () => attempt(work), { "aria-label": `${text} the game of ${when}` }, text);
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
      offer("open", summary?.finished ? "Review" : "Resume", open),
      offer("delete", "Delete", change(() => { deleteGame(id); deleted.set(id, saved); }, "restore")),
    ];
    if (id === state.saved?.id) controls = html("span", { class: "quiet" }, "On the page");
    if (deleted.has(id)) controls = offer("restore", "Put back", change(() => { saveGame(saved); deleted.delete(id); }, "delete"));
    return html("li", { class: deleted.has(id) ? "deleted" : null },
      html("div", { class: "wide" },
        html("b", {}, seats.map(({ name }, at) => `${name}:\u00a0${summary?.totals[at] ?? "?"}`).join(", ")),
        html("small", {}, [when, saved.rulesName ?? summary?.rules, !summary?.finished && "unfinished", seats.some(({ isGuest }) => isGuest) && "from a link"].filter(Boolean).join(" · "))),
      controls);
  }

  function showGames() {
    const listed = [...savedGames(), ...deleted.values()].sort((one, other) => other.started - one.started);
    show(byId("history-games"), listed.length ? html("ul", { class: "games" }, listed.map(item)) : quiet("There are none yet."));
  }

  function showLosses() {
    const charts = KINDS.map((kind) => lossChart(savedGames().reverse(), kind)).filter(Boolean);
    show(byId("history-losses"), charts, quiet(charts.length
      ? "Loss is what moves other than the best gave away. Luck has no part in it, so lower is better play. Points are counted against the best average, so a sound gamble for a goal loses some."
      : "Finish a game to see each player's loss per decision here."));
    showHabits(attempt);
  }

  showGames();
  showLosses();
  // A game may have been left before its review came. One that is refused holds up no other.
  attempt(async (send) => {
    let refusal = null;
    for (const game of savedGames().filter((each) => each.summary?.finished && !each.summary.hasNoReview && each.seats.some(isTracked) && !storedLosses(each))) {
      const result = await send(...resultQuestion(game)).catch((error) => void (refusal = error));
      const now = savedGame(game.id);
      if (result && now?.record === game.record) saveGame({ ...now, summary: { ...now.summary, lost: lossesOf(result) } });
      if (!byId("history").open) return;
      showLosses();
    }
    if (refusal) throw new Error(`A game could not be reviewed, so its loss is left out. ${refusal.message}`);
  });
}

function lossChart(games, { key, title, written }) {
  const counts = (game, place) => isTracked(game.seats[place]) && storedLosses(game)?.[place][key].decisions;
  const byName = new Map();
  games.filter((game) => game.seats.some((_, place) => counts(game, place))).forEach((game, number) =>
    game.seats.forEach(({ name }, place) => {
      if (counts(game, place)) byName.set(name, [...(byName.get(name) ?? []), { number: number + 1, ...storedLosses(game)[place][key] }]);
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
