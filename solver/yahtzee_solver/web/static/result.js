// The end of a game: the chances turn by turn, and each player's luck and loss by their own goal.

import { failure } from "./advice.js";
import { byId, html, quiet, showPanel, table } from "./dom.js";
import { graph } from "./graph.js";
import { amount, capital, chanceName, goalName, moveDoing, moveDone, percent, points, signed, unbroken } from "./words.js";

export function showResult({ asked: { result: asked }, saved: { seats }, game }) {
  if (!asked) return showPanel("result", null);
  if (asked.error) return showPanel("result", failure("result", asked.error));
  if (!asked.answer) return showPanel("result", [html("h2", {}, "Reviewing the game…")]);
  const { players, chances } = asked.answer;
  const stretches = players.flatMap((player, place) =>
    player.stretches.map((stretch) => ({ ...stretch, name: seats[place].name, isWhole: player.stretches.length === 1 })));
  const rollNumber = (roll) => game.rules.rolls - roll.rolls_left;
  showPanel("result", [
    html("h2", {}, "Review"),
    chances.length > 1 && winningGraph(chances, seats),
    stretches.length ? luckAndLoss(stretches) : quiet("No dice were entered, so there are no moves to judge."),
    stretches.map((stretch, place) =>
      html("details", { id: `stretch-${place}`, open: stretches.length === 1 },
        html("summary", {}, `${seats.length > 1 ? `${stretch.name}'s moves` : "Your moves"}${turnsOf(stretch)}`),
        outlookGraph(stretch, game.rules.rolls), mistakes(stretch, rollNumber), everyMove(stretch, rollNumber))),
  ]);
}

function turnsOf({ isWhole, rolls }) {
  const [first, last] = [rolls[0].turn, rolls.at(-1).turn];
  return isWhole ? "" : first === last ? `, turn ${first}` : `, turns ${first} to ${last}`;
}

const lost = (roll, { goal, exact }) => (roll.points_lost ? `${points(roll.points_lost)} points` : roll.loss ? amount(roll.loss, goal, exact) : "");

function winningGraph(chances, seats) {
  const lines = seats.map(({ name }, colour) =>
    ({ name, colour, points: chances.map(({ turns, winning, exact }) => [turns, winning[colour], !exact]) }));
  const description = "Each player's chance of winning after every turn";
  return html("div", { id: "winning" },
    html("h3", {}, "The chances of winning"),
    graph({ lines, within: byId("tray"), across: "Turn", isChance: true, fromZero: true, description }),
    chances.some(({ exact }) => !exact) && quiet("Dashed lines are estimates."));
}

function luckAndLoss(stretches) {
  const hasOther = stretches.some(({ other, goal }) => Math.abs(other) > (goal === "average" ? 0.05 : 0.0005));
  const heading = ["Optimum", "Luck", "Loss", ...(hasOther ? ["Other"] : [])];
  const accounts = stretches.map((stretch) => {
    const { name, goal, exact, start, luck, loss, other } = stretch;
    const figures = [goal === "average" ? start.toFixed(1) : percent(start), ...[luck, -loss, other].map((part) => signed(part, goal))];
    const decided = stretch.points_lost ? ` Once that was decided, ${points(stretch.points_lost)} points were given away.` : "";
    const about = `· Goal: ${goalName(goal)}${turnsOf(stretch)}${exact ? "" : ", in estimated chances"}.${decided}`;
    return html("tbody", {},
      html("tr", {}, html("th", { scope: "rowgroup", colspan: heading.length }, html("b", {}, name), " ", html("span", { class: "quiet" }, about))),
      html("tr", {}, heading.map((_, place) => html("td", {}, figures[place]))));
  });
  const term = (name, meaning) => html("div", {}, html("dt", {}, name), " ", html("dd", {}, meaning));
  const kinds = new Set(stretches.map(({ goal }) => goal === "average"));
  const measure = [kinds.has(true) && "the average score", kinds.has(false) && "the chance of the goal"].filter(Boolean).join(", or ");
  return [
    html("h3", {}, "Luck and loss"),
    html("table", { id: "accounts" }, html("thead", {}, html("tr", {}, heading.map((name) => html("th", { scope: "col" }, name)))), accounts),
    html("dl", { class: "quiet" },
      term("Optimum", `is ${measure} with perfect play, as it stood before the first roll.`),
      term("Luck", "is what the dice added to that, or took away."),
      term("Loss", "is what moves other than the best gave away."),
      hasOther && term("Other", "is the rest: other players' turns, scores written by hand, and revised estimates."),
      stretches.some(({ exact }) => !exact) && term("≈", "marks an estimate below.")),
  ];
}

function outlookGraph({ rolls, start, goal, exact }, rollsATurn) {
  const at = (roll) => roll.turn - roll.rolls_left / rollsATurn;
  const steps = rolls.flatMap((roll) => [roll.expected_after_roll, roll.expected_after_move].map((value) => [at(roll), value]));
  const lines = [{ points: [[at(rolls[0]) - 1 / rollsATurn, start], ...steps] }];
  const drops = rolls.filter((roll) => roll.loss).map((roll) => [at(roll), roll.expected_after_roll, roll.expected_after_move]);
  const description = goal === "average" ? "Expected final score" : capital(`${exact ? "" : "partly estimated "}${chanceName(goal)}`);
  return [
    html("h3", {}, description),
    graph({ lines, drops, within: byId("tray"), across: "Turn", isChance: goal !== "average", description }),
    quiet("The line moves with the dice. Red drops are mistakes."),
  ];
}

function mistakes(stretch, rollNumber) {
  const item = (roll) => html("li", {}, html("b", { class: "bad" }, lost(roll, stretch), stretch.goal === "average" && " points"),
    ` in turn ${roll.turn}, roll ${rollNumber(roll)}, with ${roll.dice.join("\u00a0")}: ${unbroken(`${moveDone(roll.action_text)} instead of ${moveDoing(roll.better_text)}`)}`);
  const decided = stretch.rolls.filter((roll) => roll.points_lost).sort((one, other) => other.points_lost - one.points_lost);
  return html("div", { class: "mistakes" },
    html("h3", {}, "Worst mistakes"),
    stretch.worst.length > 0 && html("ol", {}, stretch.worst.map(item)),
    decided.length > 0 && [quiet("Where the goal was already certain or lost, moves are judged by their average:"), html("ol", {}, decided.slice(0, 3).map(item))],
    !stretch.worst.length && !decided.length && html("p", { class: "good" }, "None: every move was best."));
}

function everyMove(stretch, rollNumber) {
  const rows = stretch.rolls.map((roll) => [
    [`${roll.dice.join("")}: ${roll.action_text}`, html("small", {}, `Turn ${roll.turn}, roll ${rollNumber(roll)}`, roll.better_text && `. Better: ${roll.better_text}`)],
    signed(roll.luck, stretch.goal, stretch.exact),
    lost(roll, stretch),
  ]);
  return html("details", {}, html("summary", {}, "Every move"), table({ class: "every-move" }, ["Move", "Luck", "Loss"], rows));
}
