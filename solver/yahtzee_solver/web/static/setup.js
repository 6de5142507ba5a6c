// The dialog that starts a game: its rules, its players, and any card to go on from.

import { openDialog, STAY_OPEN } from "./dialogs.js";
import { byId, control, html, options, show } from "./dom.js";
import { entriesOf, linesOf, markField, showGrid, tidied } from "./grid.js";
import { MAX_NAME_LENGTH, MAX_PLAYERS } from "./limits.js";
import { offerPaste, readSheet, watchPastes } from "./pasting.js";
import { openRules } from "./rules.js";
import { askToKeepStorage, newGame, savedGames, savedRules, saveGame } from "./saving.js";
import { isComputer, newSeat, ROLES, sentence } from "./words.js";

const THIS_GAME = "this game's rules";
const OWN = "own:";
const STAND_IN_NAMES = ["You", "Computer", ...Array.from({ length: MAX_PLAYERS }, (_, place) => [`Player ${place + 1}`, `Computer ${place + 1}`]).flat()];

// `mode` is how the dice come: "tapped", "virtual", or "score" for not at all. By default it stays.
export function openSetup({ game, saved, rulesName: offered = saved?.rulesName }, mode, whenStarted) {
  const [choice, grid] = [byId("setup-rules"), byId("setup-grid")];
  // The players carry over from the user's own latest game. Their goals and cards do not.
  const latest = [saved, ...savedGames()].find((each) => each && !each.seats.some(({ isGuest }) => isGuest));
  let players = (latest?.seats ?? [{ name: "You", role: "advised" }])
    .map(({ name, role }) => ({ name: STAND_IN_NAMES.includes(name) ? "" : name, role, card: {} }));
  const isScoreOnly = () => byId("setup-score").checked;
  const roleOf = (player) => (isScoreOnly() && isComputer(player) ? "unaided" : player.role);
  let presets = {};
  let form = null;
  const labels = new Map(); // of all the rules shown, since an entry may outlast its box

  function names(seats = players) {
    function usual(player, place) {
      if (isComputer({ role: roleOf(player) })) return seats.filter(isComputer).length > 1 ? `Computer ${place + 1}` : "Computer";
      return seats.length > 1 ? `Player ${place + 1}` : "You";
    }
    return seats.map((player, place) => player.name.trim().replace(/\s+/g, " ") || usual(player, place));
  }

  function chosenRules() {
    if (choice.value === THIS_GAME) return { house_rules: game.rules.toml };
    return choice.value.startsWith(OWN) ? { house_rules: savedRules().get(choice.value.slice(OWN.length)) } : { rules: choice.value };
  }

  const listedAs = (toml) => [...savedRules()].find(([, each]) => each === toml)?.[0];
  const isUnlisted = () => game && !(game.rules.name in presets) && !listedAs(game.rules.toml);

  // Rules that were edited since this game began are offered as they are now.
  function usualChoice() {
    if (savedRules().has(offered)) return OWN + offered;
    if (!game) return "official";
    if (game.rules.name in presets) return game.rules.name;
    return isUnlisted() ? THIS_GAME : OWN + listedAs(game.rules.toml);
  }

  function showChoices(wanted) {
    const own = [...savedRules().keys()].map((name) => [OWN + name, name]);
    if (isUnlisted()) own.push([THIS_GAME, THIS_GAME]);
    show(choice,
      own.length > 0 && html("optgroup", { label: "Your house rules" }, options(own, wanted)),
      html("optgroup", { label: "Built in" }, options(Object.keys(presets).map((name) => [name, name]), wanted)));
  }

  // It asks first, and returns whether the cards now fit.
  function dropEntriesOutside(lines) {
    const outside = players.flatMap(({ card }, place) => entriesOf(card).filter(([box]) => !lines.has(box))
      .map(([box, entry]) => ({ card, box, told: `${names()[place]}: ${entry} in ${labels.get(box) ?? box.replaceAll("_", " ")}` })));
    if (outside.length && !confirm(["These rules have no box for the entries below. Drop them?", ...outside.map(({ told }) => told)].join("\n"))) return false;
    for (const { card, box } of outside) delete card[box];
    return true;
  }

  async function showRules(send) {
    const asked = choice.value;
    const found = await send("settings", chosenRules());
    if (choice.value !== asked) return;
    const lines = linesOf(found);
    if (!dropEntriesOutside(lines) && form.choice !== asked && [...choice.options].some(({ value }) => value === form.choice)) {
      choice.value = form.choice;
      return;
    }
    form = { ...found, lines, choice: asked };
    for (const [box, label] of lines) labels.set(box, label);
    show(byId("setup-about"), sentence(presets[asked] ?? form.rules.text));
    showCards();
  }

  function showCards() {
    if (form) showGrid(grid, form.lines, names(), players.map(({ card }) => card));
  }

  function showPlayers(focused) {
    const row = (player, place) => html("div", { class: "row" },
      html("input", {
        id: `setup-name-${place}`, class: "wide", value: player.name, maxlength: MAX_NAME_LENGTH, autocomplete: "off",
        placeholder: "Name", "aria-label": `The name of player ${place + 1}`,
        input: ({ target }) => {
          player.name = target.value;
          target.ariaInvalid = null;
          showCards();
        },
      }),
      html("select", {
        id: `setup-role-${place}`, hidden: isScoreOnly(), "aria-label": `How player ${place + 1} plays`,
        change: ({ target }) => {
          player.role = target.value;
          showCards();
        },
      }, options(ROLES, player.role)),
      players.length > 1 && control(`setup-remove-${place}`, () => {
        if (entriesOf(player.card).length && !confirm(`Remove ${names()[place]}, and drop that card?`)) return;
        players.splice(place, 1);
        showPlayers("setup-add");
      }, { "aria-label": `Remove player ${place + 1}` }, "×"));
    show(byId("setup-players"), players.map(row));
    byId("setup-add").hidden = players.length === MAX_PLAYERS;
    showCards();
    if (focused) byId(focused).focus();
  }

  // From here on the grid is the card, so that what is mended there stays mended. Returns whether
  // the sheet went straight in, as the only player's first card does.
  function offer(sheet, whenUsed = () => {}) {
    function use(seats) {
      players = seats;
      whenUsed();
      showPlayers();
    }
    const [{ name, card }, other] = sheet.columns;
    const isPlain = !(name || other || sheet.problem || sheet.isBlock) && players.length === 1 && !entriesOf(players[0].card).length;
    if (isPlain) use([{ ...players[0], card }]);
    else offerPaste(sheet, { seats: players, namesOf: names, lines: form.lines, maySeat: true }, use);
    return isPlain;
  }

  // Returns whether nothing is left to decide.
  async function readPasted(send) {
    const field = byId("setup-paste");
    const text = field.value;
    if (!text.trim()) return true;
    await prepared;
    const sheet = await readSheet(send, chosenRules(), form.lines, text);
    if (field.value !== text) return readPasted(send);
    return !byId("pasted").open && offer(sheet, () => (field.value = ""));
  }

  async function start(send) {
    await prepared;
    const chosen = choice.value;
    if (form?.choice !== chosen) await showRules(send);
    if (choice.value !== chosen || !(await readPasted(send))) return STAY_OPEN;
    if (!dropEntriesOutside(form.lines)) throw new Error("Choose rules that have a box for every entry.");
    const cards = players.map(({ card }) => tidied(card));
    const seats = names().map((name, place) => newSeat(name, roleOf(players[place]), players.length));
    const isNameless = seats.length === 1 && seats[0].name === "You";
    const who = isNameless ? { card: cards[0] } : { players: seats.map(({ name }, place) => ({ name, card: cards[place] })) };
    const started = await send("new", { ...chosenRules(), ...who });
    const rulesName = choice.value.startsWith(OWN) ? choice.value.slice(OWN.length) : undefined;
    whenStarted(newGame({ record: started.record, seats, rulesName, virtual: byId("setup-virtual").checked, scoreOnly: isScoreOnly() }), started);
    askToKeepStorage();
  }

  const attempt = openDialog("setup", start, {
    whenRefused(error) {
      const name = error.box === "name" && byId(`setup-name-${error.player}`);
      if (name) Object.assign(name, { ariaInvalid: "true" }).focus();
      else markField(grid, error);
    },
    isEdited: () => Boolean(byId("setup-paste").value.trim()) || players.some(({ card }) => entriesOf(card).length),
  });

  byId(`setup-${mode ?? (saved?.scoreOnly ? "score" : saved?.virtual ? "virtual" : "tapped")}`).checked = true;
  byId("setup-mode").onchange = () => showPlayers();
  byId("setup-paste").value = "";
  byId("setup-paper").open = false;
  for (const stale of [choice, grid, byId("setup-about")]) show(stale);
  showPlayers();
  choice.onchange = () => attempt(showRules);
  byId("setup-add").onclick = () => {
    players.push({ name: "", role: "advised", card: {} });
    showPlayers(`setup-name-${players.length - 1}`);
  };
  byId("setup-paste").oninput = ({ inputType }) => inputType === "insertFromPaste" && attempt(readPasted);
  watchPastes(grid, attempt, () => [chosenRules(), form.lines], offer);
  byId("setup-change").onclick = () => attempt(async (send) => {
    await prepared;
    const name = choice.value.startsWith(OWN) ? choice.value.slice(OWN.length) : null;
    openRules(await send("settings", chosenRules()), name, (chosen) => {
      if (name && chosen && saved?.rulesName === name) saveGame(Object.assign(saved, { rulesName: chosen }));
      showChoices(chosen === null ? "official" : OWN + chosen);
      attempt(showRules);
    });
  });
  const prepared = attempt(async (send) => {
    presets = await send("rules");
    showChoices(usualChoice());
    await showRules(send);
  });
}
