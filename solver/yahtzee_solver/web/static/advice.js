// The ranked moves, the why, and the verdict on a move that has been made.

import { html, moveTitle, percent, points, showPanel, table } from "./dom.js";

const MOVES_SHOWN = 5;

export function showAdvice(state, act) {
  const { advice, allMoves } = state;
  if (!advice) return showPanel("advice", null);
  const { target } = advice;
  const listed = allMoves ? advice.actions : advice.actions.slice(0, MOVES_SHOWN);
  const ties = advice.actions.filter((move) => move.loss === 0).length;
  const compared = advice.why.moves[1]?.text;
  const rows = listed.map((move, place) => [
    moveTitle(move.text),
    ...(target === null
      ? [move.expected_final.toFixed(2), move.loss ? points(move.loss) : ties > 1 ? "tie" : "best"]
      : [percent(move.value), move.expected_final.toFixed(2)]),
    [
      place > 0 && html("button", {
        id: `why-${place}`,
        "aria-label": `Compare ${move.text} with the best`,
        "aria-pressed": String(move.text === compared),
        click: () => act.compare(move.text),
      }, "Why"),
      html("button", { id: `play-${place}`, "aria-label": `Play ${move.text}`, click: () => act.play(move.text) }, "Play"),
    ],
  ]);
  showPanel("advice", [
    html("h2", {}, "Your options"),
    ...notes(advice.why),
    table({ class: "moves" }, ["Move", ...(target === null ? ["Expected", "Loss"] : ["Chance", "Expected"]), ""], rows),
    advice.actions.length > MOVES_SHOWN && html("button", { id: "all-moves", click: act.toggleAllMoves },
      allMoves ? "Show fewer" : `Show all ${advice.actions.length}`),
    html("div", { id: "why" },
      html("h3", {}, "Why"),
      target !== null && html("p", { class: "note" }, advice.goal_note),
      why(advice.why, state.game.rules)),
  ]);
}

export function showFeedback({ game, practice, feedback, target }) {
  const last = game.last_move;
  if (!practice || !last) return showPanel("feedback", null);
  let { better } = last;
  let cost = `${points(last.loss)} points`;
  if (feedback) {
    const played = feedback.actions.find((move) => move.text === last.text);
    better = played?.loss ? feedback.actions[0].text : null;
    cost = `${percent(played?.loss ?? 0)} of your chance of ${target}`;
  }
  const explained = feedback?.why ?? last.why;
  showPanel("feedback", [
    html("h2", { class: better ? "bad" : "good" },
      `${moveTitle(last.text)}: ${better ? `that cost ${cost}` : "the best move"}`),
    html("p", { class: "quiet" }, `You had ${last.dice.join(" ")}.`, better && ` Best was: ${better}.`),
    ...notes(explained),
    html("details", {}, html("summary", {}, "Why"), why(explained, game.rules)),
  ]);
}

const notes = (explanation) => explanation.notes.map((note) => html("p", { class: "note" }, note));

function why({ moves, reasons }, rules) {
  const row = (name, written) => [name, ...moves.map(written)];
  const rows = [
    row("Points this turn", (move) => move.points_this_turn.toFixed(2)),
    row("Points later", (move) => move.points_later.toFixed(2)),
  ];
  if (rules.upper_bonus) rows.push(row("Upper bonus chance", (move) => `${(100 * move.upper_bonus_chance).toFixed(1)}%`));
  return [
    html("ul", { class: "reasons" }, reasons.map((reason) => html("li", {}, reason))),
    table({}, row(moves[0].chance === null ? "On average" : "If played for the average", (move) => moveTitle(move.text)), rows),
  ];
}
