// Train: rounds of drills, and the habits that Past games lists.

import { openDialog } from "./dialogs.js";
import { byId, control, html, options, quiet, show, table } from "./dom.js";
import { MAX_TEXT_BYTES } from "./limits.js";
import { keepText, ownEntries, PROGRESS, savedGames, savedRules, writeText } from "./saving.js";
import { WHERE_IT_FITS } from "./transport.js";
import { pips } from "./tray.js";
import { capital, counted, isTracked, points, unbroken } from "./words.js";

const MOST_GAMES = 50;
const HABITS_LISTED = 5;

const storedProgress = () => ownEntries().get(PROGRESS) ?? null;
const rulesName = (name, record) => [...savedRules()].find(([, toml]) => record === `rules\n${toml}end`)?.[0] ?? name;
const bytes = (body) => new Blob([JSON.stringify(body)]).size;

// By name, the games in which each person's moves have been judged, the latest first.
function people() {
  const found = new Map();
  for (const { record, seats, summary } of savedGames().filter(({ summary, hasColumns }) => !hasColumns && (summary?.lost ?? summary?.losses))) {
    seats.forEach((seat, place) => isTracked(seat) && found.set(seat.name, [...(found.get(seat.name) ?? []), { record, place, rules: summary.rules }]));
  }
  return found;
}

// Adds as many of the games as fit in a request.
function withGames(body, games) {
  const taken = games.slice(0, MOST_GAMES);
  const whole = () => ({ ...body, records: taken.map(({ record }) => record), seats: taken.map(({ place }) => place) });
  while (taken.length && bytes(whole()) > MAX_TEXT_BYTES) taken.pop();
  return whole();
}

export function showHabits(attempt) {
  const listed = ({ name, count, loss_per_game: loss, advice, examples }, record) => html("li", {},
    html("b", {}, capital(name)),
    html("small", {}, `${points(loss)} points a game, ${counted(count, "time")}`),
    html("p", {}, unbroken(advice)),
    html("details", {}, html("summary", {}, "Examples"), Object.entries(examples).map(([kind, text]) => quiet(`${kind}: ${unbroken(text)}`))),
    control(null, () => attempt((_, close) => { close(); openTrain(record, name); }), { "aria-label": `Train this: ${name}` }, "Train this"));

  show(byId("history-habits"), [...people()].map(([name, games]) => {
    const found = html("div");
    const ask = ({ target }) => target.open && !found.hasChildNodes() && attempt(async (send) => {
      const { reviews } = await send("habits", withGames({}, games));
      show(found, reviews.map(({ rules, record, games: count, habits }) => [
        quiet(`From ${counted(count, "game")} under ${rulesName(rules, record)}, with every move judged by its average.`),
        habits.length ? html("ol", { class: "habits" }, habits.slice(0, HABITS_LISTED).map((habit) => listed(habit, record))) : html("p", {}, "No mistakes."),
      ]));
    });
    return html("details", { toggle: ask }, html("summary", {}, `Habits: ${name}`), found);
  }));
}

// `record` gives the rules, or is null if their averages are not solved. With a `habit`, a round starts at once.
export function openTrain(record, habit = null) {
  const attempt = openDialog("train");
  const choice = { habit, person: null };

  function screen(title, body, action) {
    show(byId("train-body"), body);
    show(byId("train-action"), action);
    show(byId("train-title"), title).focus();
  }

  // A second tap, before the reply to the first, must not count twice.
  const once = (work) => () => byId("train").ariaBusy === "true" || attempt(work);

  async function ask(send, route, body) {
    const progress = storedProgress();
    const reply = await send(route, { record, progress, ...body });
    if (storedProgress() !== progress) return ask(send, route, body); // another tab has answered meanwhile
    if (reply.damage) {
      writeText(`${PROGRESS}-damaged-${Date.now()}`, progress);
      localStorage.removeItem(PROGRESS);
      show(byId("train-news"), "The stored progress was damaged, so it starts afresh. The old copy is kept, and is in any backup.");
    }
    return reply;
  }

  async function showStart(send, note) {
    const { rules, record: written, habits, rows } = await ask(send, "drill-progress");
    const games = new Map([...people()].map(([name, all]) => [name, all.filter((game) => game.rules === rules)]).filter(([, some]) => some.length));
    const select = (key, label, choices) => html("label", {}, label,
      html("select", { id: `train-${key}`, change: ({ target }) => (choice[key] = target.value || null) }, options(choices, choice[key] ?? "")));
    screen("Train", [
      note && html("p", { id: "train-note", class: "note" }, note),
      html("p", {}, `Find the move with the best average, under ${rulesName(rules, written)}. What you miss comes back later.`),
      select("person", "Positions", [["", "From real play"], ...[...games.keys()].map((name) => [name, `Past mistakes: ${name}`])]),
      select("habit", "Habit", [["", "Any"], ...habits.map((name) => [name, capital(name)])]),
      rows.length > 0 && table({ id: "train-progress" }, ["Habit", "Right", "Learning", "Learnt"],
        rows.map((row) => [capital(row.habit), `${row.right}/${row.asked}`, String(row.learning), String(row.learnt)])),
    ], control("train-start", once((send) => start(send, games.get(choice.person))), { class: "primary" }, "Start"));
  }

  async function start(send, games) {
    const body = { record, progress: storedProgress(), habit: choice.habit };
    const { drills, note } = await send("drills", games ? withGames(body, games) : body);
    if (note) await showStart(send, note);
    else showDrill(drills, 0, 0);
  }

  function showDrill(drills, place, right) {
    const { note, can_keep: canKeep, facts, boxes, ...asked } = drills[place];
    const faces = [...asked.dice];
    const picked = () => faces.filter((_, at) => dice[at].ariaPressed === "true");
    const play = (move) => once(async (send) => {
      const verdict = await ask(send, "verdict", { ...asked, move: move() });
      showVerdict(verdict, drills, place, right + verdict.right);
      keepText(PROGRESS, verdict.progress);
    });
    const keepMove = () => (picked().length ? `keep ${picked().join(" ")}` : "reroll all");
    const keep = control("train-keep", play(keepMove), { class: "primary" }, "Reroll all");
    const pick = ({ currentTarget: die }) => {
      die.setAttribute("aria-pressed", die.ariaPressed !== "true");
      show(keep, capital(keepMove())).disabled = picked().length === faces.length;
    };
    const dice = faces.map((face, at) =>
      control(`train-die-${at}`, pick, { class: "die", "aria-label": face, "aria-pressed": "false", disabled: !canKeep }, pips(face)));
    screen(`Position ${place + 1} of ${drills.length}`, [
      quiet([note, ...Object.entries(facts).map(([name, fact]) => `${name}: ${fact}.`)].join(" ")),
      html("div", { id: "train-dice", role: "group", "aria-label": "The dice" }, dice),
      html("p", {}, `${counted(asked.rolls_left, "roll")} left. ${canKeep ? "Tap the dice to keep, or a box." : "Tap a box."}`),
      html("div", { id: "train-boxes", role: "group", "aria-label": "The open boxes" }, boxes.map(({ label, move, points: entry }) =>
        control(null, play(() => move), { "data-move": move, disabled: entry === null }, html("span", {}, capital(label)), html("b", {}, String(entry ?? "–"))))),
      html("div", { id: "train-verdict", tabindex: "-1" }),
    ], canKeep && keep);
  }

  function showVerdict(verdict, drills, place, right) {
    for (const button of byId("train-body").querySelectorAll("button")) button.disabled = true;
    const isLast = place + 1 === drills.length;
    const next = once((send) => (isLast ? showStart(send, `${right} of ${drills.length} right.`) : showDrill(drills, place + 1, right)));
    show(byId("train-action"), control("train-next", next, { class: "primary" }, isLast ? "Finish" : "Next"));
    show(byId("train-verdict"),
      html("h3", { class: verdict.right ? "good" : "bad" }, unbroken(verdict.text)),
      html("p", {}, unbroken(verdict.reason)),
      quiet(verdict.habit)).focus();
  }

  screen("Train", record === null && html("p", {}, `Training needs the whole game solved. ${WHERE_IT_FITS || "Choose Solve it on the page."} Or start a game under other rules.`));
  if (record !== null) attempt((send) => (habit ? start : showStart)(send));
}
