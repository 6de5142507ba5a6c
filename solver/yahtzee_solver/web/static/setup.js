// The dialog that starts a game: its rules, its players, and any card to go on from.

import { openDialog } from "./dialogs.js";
import { byId, html, options, show } from "./dom.js";
import { markField, showGrid } from "./grid.js";
import { MAX_NAME_LENGTH, MAX_PLAYERS } from "./limits.js";
import { openRules } from "./rules.js";
import { newGame, savedRules } from "./saving.js";
import { isComputer, newSeat, ROLES, sentence } from "./words.js";

const THIS_GAME = "this game's rules";
const OWN = "own:";
const STAND_IN_NAMES = ["You", "Computer", ...Array.from({ length: MAX_PLAYERS }, (_, place) => [`Player ${place + 1}`, `Computer ${place + 1}`]).flat()];

export function openSetup({ game, saved }, whenStarted) {
  const [choice, grid] = [byId("setup-rules"), byId("setup-grid")];
  // The players carry over from the game on the page. Their goals and cards do not.
  const players = (saved?.seats ?? [{ name: "You", role: "advised" }])
    .map(({ name, role }) => ({ name: STAND_IN_NAMES.includes(name) ? "" : name, role, card: {} }));
  let presets = {};
  let form = null;
  let typedCards = null;

  function names() {
    function usual(player, place) {
      if (isComputer(player)) return players.filter(isComputer).length > 1 ? `Computer ${place + 1}` : "Computer";
      return players.length > 1 ? `Player ${place + 1}` : "You";
    }
    return players.map((player, place) => player.name.trim().replace(/\s+/g, " ") || usual(player, place));
  }

  function chosenRules() {
    if (choice.value === THIS_GAME) return { house_rules: game.rules.toml };
    return choice.value.startsWith(OWN) ? { house_rules: savedRules().get(choice.value.slice(OWN.length)) } : { rules: choice.value };
  }

  function showChoices(wanted) {
    const own = [...savedRules().keys()].map((name) => [OWN + name, name]);
    if (wanted === THIS_GAME) own.push([THIS_GAME, THIS_GAME]);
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
        id: `setup-role-${place}`, "aria-label": `How player ${place + 1} plays`,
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

  async function readPasted(send) {
    const text = byId("setup-paste").value;
    if (!text.trim()) return;
    const sheet = await send("sheet", { ...chosenRules(), text });
    if (sheet.players.length > MAX_PLAYERS) throw new Error(`The sheet has ${sheet.players.length} players, and the limit is ${MAX_PLAYERS}.`);
    sheet.players.forEach(({ name, card }, place) => {
      players[place] = { name: "", role: "advised", ...players[place], card, ...(sheet.players.length > 1 && { name }) };
    });
    showPlayers();
    // From here on the grid is the card, so that what is mended there stays mended.
    byId("setup-paste").value = "";
    show(byId("setup-notes"), ["The card is now in the grid above.", ...sheet.notes.map(sentence)].join(" "));
    if (sheet.problem) throw Object.assign(new Error(sentence(sheet.problem.error)), sheet.problem);
  }

  async function start(send) {
    await prepared;
    if (form?.choice !== choice.value) await showRules(send);
    await readPasted(send);
    const cards = typedCards();
    const seats = names().map((name, place) => newSeat(name, players[place].role, players.length));
    const isNameless = seats.length === 1 && seats[0].name === "You";
    const who = isNameless ? { card: cards[0] } : { players: seats.map(({ name }, place) => ({ name, card: cards[place] })) };
    const started = await send("new", { ...chosenRules(), ...who });
    const rulesName = choice.value.startsWith(OWN) ? choice.value.slice(OWN.length) : choice.value === THIS_GAME ? saved.rulesName : undefined;
    whenStarted(newGame({ record: started.record, seats, rulesName, virtual: byId("setup-virtual").checked }), started);
  }

  const attempt = openDialog("setup", start, (error) => {
    const name = error.box === "name" && byId(`setup-name-${error.player}`);
    if (name) Object.assign(name, { ariaInvalid: "true" }).focus();
    else markField(grid, error);
  });

  byId("setup-virtual").checked = saved?.virtual ?? false;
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
    byId("setup-paste").value = text;
    attempt(readPasted);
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
    const isRemembered = savedRules().has(saved?.rulesName) && savedRules().get(saved.rulesName) === game.rules.toml;
    const { name } = game?.rules ?? { name: "official" };
    showChoices(isRemembered ? OWN + saved.rulesName : name in presets ? name : THIS_GAME);
    await showRules(send);
  });
}
