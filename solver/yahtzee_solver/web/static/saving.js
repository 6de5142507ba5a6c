// What outlives a reload, kept in the browser and shared by its tabs.

const KEY = "yahtzee-coach";
const KEPT = ["record", "entered", "picked", "virtual", "practice", "target"];

let lastSeen = null;

const snapshot = (state) => JSON.stringify(state, KEPT);

// Only a change is written, so an idle tab never overwrites the game in another.
export function remember(state) {
  if (snapshot(state) === lastSeen) return;
  lastSeen = snapshot(state);
  localStorage.setItem(KEY, lastSeen);
}

export function recall(state) {
  try {
    Object.assign(state, JSON.parse(localStorage.getItem(KEY)));
  } catch {
    // Nothing usable was stored.
  }
  lastSeen = snapshot(state);
}
