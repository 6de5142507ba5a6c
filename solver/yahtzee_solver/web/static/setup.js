// The dialog that starts a game.

import { call } from "./api.js";
import { byId, capital, html, show } from "./dom.js";

const HOUSE = "house rules";

export async function prepareSetup(start) {
  const descriptions = { ...(await call("rules")), [HOUSE]: "the keys of a house-rules file" };
  const choice = byId("setup-rules");
  show(choice, Object.keys(descriptions).map((name) => html("option", {}, name)));
  choice.addEventListener("change", () => {
    show(byId("setup-about"), `${capital(descriptions[choice.value])}.`);
    byId("setup-house-field").hidden = choice.value !== HOUSE;
  });
  byId("setup-cancel").addEventListener("click", () => byId("setup").close());
  byId("setup-form").addEventListener("submit", (event) => {
    event.preventDefault();
    const rules = choice.value === HOUSE ? { house_rules: byId("setup-house").value } : { rules: choice.value };
    start({ ...rules, card: byId("setup-card").value });
  });
}

export function openSetup(game) {
  byId("setup-rules").value = game?.rules.name ?? "official";
  byId("setup-rules").dispatchEvent(new Event("change"));
  if (game?.rules.name === HOUSE) byId("setup-house").value = game.rules.toml;
  byId("setup-warning").hidden = !game?.can_undo;
  byId("setup-card").value = "";
  show(byId("setup-error"));
  byId("setup").showModal();
}
