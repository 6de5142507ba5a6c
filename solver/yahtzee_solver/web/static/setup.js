// The dialog that starts a game: its rules, its players, and any card to go on from.

import { openDialog } from "./dialogs.js";
import { byId, html, options, show } from "./dom.js";
import { markField, showGrid } from "./grid.js";
import { MAX_NAME_LENGTH, MAX_PLAYERS } from "./limits.js";
import { seatCard, seatSheet } from "./pasting.js";
import { openRules } from "./rules.js";
import { askToKeepStorage, newGame, savedRules } from "./saving.js";
import { isComputer, newSeat, ROLES, sentence } from "./words.js";

const THIS_GAME = "this game's rules";
const OWN = "own:";
const STAND_IN_NAMES = ["You", "Computer", ...Array.from({ length: MAX_PLAYERS }, (_, place) => [`Player ${place + 1}`, `Computer ${place + 1}`]).flat()];

// `mode` is how the dice come: "tapped", "virtual", or "score" for not at all. By default it stays.
export function openSetup({ game, saved, rulesName: offered = saved?.rulesName }, mode, whenStarted) {
  const [choice, grid] = [byId("setup-rules"), byId("setup-grid")];
  // The players carry over from the game on the page. Their goals and cards do not.
  let players = (saved?.seats ?? [{ name: "You", role: "advised" }])
    .map(({ name, role }) => ({ name: STAND_IN_NAMES.includes(name) ? "" : name, role, card: {} }));
  const isScoreOnly = () => byId("setup-score").checked;
  const roleOf = (player) => (isScoreOnly() && isComputer(player) ? "unaided" : player.role);
  let presets = {};
  let form = null;
  let typedCards = null;

  function names() {
    function usual(player, place) {
      if (isComputer({ role: roleOf(player) })) return players.filter(isComputer).length > 1 ? `Computer ${place + 1}` : "Computer";
      return players.length > 1 ? `Player ${place + 1}` : "You";
    }
    return players.map((player, place) => player.name.trim().replace(/\s+/g, " ") || usual(player, place));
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

  async function showRules(send) {
    const asked = choice.value;
    const found = await send("settings", chosenRules());
    if (choice.value !== asked) return;
    form = { ...found, choice: asked };
    show(byId("setup-about"), sentence(presets[asked] ?? form.rules.text));
    showCards();
  }

  function showCards() {
    if (form) typedCards = showGrid(grid, { ...form, names: names(), cards: players.map(({ card }) => card) });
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
      players.length > 1 && html("button", {
        id: `setup-remove-${place}`, type: "button", "aria-label": `Remove player ${place + 1}`,
        click: () => players.splice(place, 1) && showPlayers("setup-add"),
      }, "×"));
    show(byId("setup-players"), players.map(row));
    byId("setup-add").hidden = players.length === MAX_PLAYERS;
    showCards();
    if (focused) byId(focused).focus();
  }

  // From here on the grid is the card, so that what is mended there stays mended.
  async function readCards(send, text, column) {
    const sheet = await send("sheet", { ...chosenRules(), text });
    const isOneCard = sheet.players.length === 1;
    const place = isOneCard && seatCard(players, names(), sheet.players[0], text, column);
    const seated = isOneCard ? players : seatSheet(players, names(), sheet.players);
    if (seated.length > MAX_PLAYERS) throw new Error(`That makes ${seated.length} players, and the limit is ${MAX_PLAYERS}.`);
    players = seated;
    if (byId("setup-paste").value === text) byId("setup-paste").value = "";
    showPlayers();
    const whose = isOneCard && players.length > 1 ? `, under ${names()[place]}` : "";
    show(byId("setup-notes"), [`It is now in the grid above${whose}.`, ...sheet.notes.map(sentence)].join(" "));
    const { problem } = sheet;
    if (problem) throw Object.assign(new Error(sentence(problem.error)), problem, isOneCard && { player: place });
  }

  const readPasted = (send) => byId("setup-paste").value.trim() && readCards(send, byId("setup-paste").value);

  async function start(send) {
    await prepared;
    if (form?.choice !== choice.value) await showRules(send);
    await readPasted(send);
    const cards = typedCards();
    const seats = names().map((name, place) => newSeat(name, roleOf(players[place]), players.length));
    const isNameless = seats.length === 1 && seats[0].name === "You";
    const who = isNameless ? { card: cards[0] } : { players: seats.map(({ name }, place) => ({ name, card: cards[place] })) };
    const started = await send("new", { ...chosenRules(), ...who });
    const rulesName = choice.value.startsWith(OWN) ? choice.value.slice(OWN.length) : undefined;
    whenStarted(newGame({ record: started.record, seats, rulesName, virtual: byId("setup-virtual").checked, scoreOnly: isScoreOnly() }), started);
    askToKeepStorage();
  }

  const attempt = openDialog("setup", start, (error) => {
    const name = error.box === "name" && byId(`setup-name-${error.player}`);
    if (name) Object.assign(name, { ariaInvalid: "true" }).focus();
    else markField(grid, error);
  });

  byId(`setup-${mode ?? (saved?.scoreOnly ? "score" : saved?.virtual ? "virtual" : "tapped")}`).checked = true;
  byId("setup-mode").onchange = () => showPlayers();
  byId("setup-paste").value = "";
  byId("setup-paper").open = false;
  for (const stale of [choice, grid, byId("setup-notes"), byId("setup-about")]) show(stale);
  showPlayers();
  choice.onchange = () => attempt(showRules);
  byId("setup-add").onclick = () => {
    players.push({ name: "", role: "advised", card: {} });
    showPlayers(`setup-name-${players.length - 1}`);
  };
  byId("setup-paste").oninput = ({ inputType }) => inputType === "insertFromPaste" && attempt(readPasted);
  grid.onpaste = (event) => {
    const text = event.clipboardData.getData("text");
    if (!/\p{L}.*\d/su.test(text)) return;
    event.preventDefault();
    attempt((send) => readCards(send, text, Number(event.target.dataset.player)));
  };
  byId("setup-change").onclick = () => attempt(async (send) => {
    await prepared;
    const name = choice.value.startsWith(OWN) ? choice.value.slice(OWN.length) : null;
    openRules(await send("settings", chosenRules()), name, (chosen) => {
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
