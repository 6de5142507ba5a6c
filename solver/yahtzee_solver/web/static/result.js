// The end of a game: the chances turn by turn, and each player's luck and loss by their own goal.

import { failure } from "./advice.js";
import { byId, html, quiet, showPanel, table } from "./dom.js";
import { graph } from "./graph.js";
import { amount, capital, chanceName, goalName, isComputer, moveDoing, moveDone, percent, points, shares, signed, unbroken } from "./words.js";

export function showResult({ asked: { result: asked }, saved: { seats }, game }) {
  if (!asked) return showPanel("result", null);
  if (asked.error) return showPanel("result", failure("result", asked.error));
  if (!asked.answer) return showPanel("result", [html("h2", {}, "Reviewing the game…")]);
  const { players, chances } = asked.answer;
  for (const { stretches } of players) numberRolls(stretches.flatMap(({ rolls }) => rolls), game);
  // An account covers a player's moves in a row for one goal.
  const accounts = players.flatMap((player, place) =>
    player.stretches.map((account, number) => ({
      ...account,
      name: seats[place].name,
      isWhole: player.stretches.length === 1,
      isShown: !isComputer(seats[place]) && (seats.length === 1 || account.worst.length > 0),
      opening: !number && account.goal === "win" && shares(chances[0].winning, true)[place],
    })));
  showPanel("result", [
    html("h2", {}, "Review"),
    chances.length > 1 && winningGraph(chances, seats),
    accounts.length ? luckAndLoss(accounts) : quiet("No dice were entered, so there are no moves to judge."),
    accounts.map((account, place) =>
      html("details", { id: `account-${place}`, open: account.isShown },
        html("summary", {}, `${seats.length > 1 ? `${account.name}: moves` : "Your moves"}${turnsOf(account)}`),
        outlookGraph(account), mistakes(account), everyMove(account))),
  ]);
}

// A spare roll has no rolls left, like the one before it, so the rolls of a turn are counted.
function numberRolls(rolls, { rules, boxes }) {
  rolls.forEach((roll, place) => {
    const rollsATurn = (roll.turn === boxes.length && rules.last_rolls) || rules.rolls;
    const isSpare = rolls[place - 1]?.turn === roll.turn && !rolls[place - 1].rolls_left && rolls[place - 1].action?.keep;
    roll.number = isSpare ? rolls[place - 1].number + 1 : rollsATurn - roll.rolls_left;
  });
}

function turnsOf({ isWhole, rolls }) {
  const [first, last] = [rolls[0].turn, rolls.at(-1).turn];
  return isWhole ? "" : first === last ? `, turn ${first}` : `, turns ${first} to ${last}`;
}

const lost = (roll, { goal, exact }) => (roll.points_lost ? `${points(roll.points_lost)} points` : roll.loss ? amount(roll.loss, goal, exact) : "");

function winningGraph(chances, seats) {
  const lines = seats.map(({ name }, colour) =>
    ({ name, colour, points: chances.map(({ turns, winning, exact }) => [turns + 1, winning[colour], !exact]) }));
  const description = "Each player's chance of winning after every turn";
  return html("div", { id: "winning" },
    html("h3", {}, "The chances of winning"),
    graph({ lines, within: byId("tray"), across: "Turn", isSpans: true, isChance: true, fromZero: true, description }),
    chances.some(({ exact }) => !exact) && quiet("Dashed lines are estimates."));
}

function luckAndLoss(accounts) {
  const hasOther = accounts.some(({ other, goal }) => Math.abs(other) > (goal === "average" ? 0.05 : 0.0005));
  const isLearnt = accounts.some(({ goal, exact }) => goal === "average" && !exact);
  const [rest, restMeaning] = accounts.some(({ goal }) => goal === "win")
    ? ["Others’ turns", "is how the chance changed while the others played. It rises when they roll badly or slip. Scores written by hand and revised estimates count here too."]
    : ["Changes", "come from scores written by hand, and from revised estimates."];
  const heading = [isLearnt ? "Our best" : "Optimum", "Luck", "Loss", ...(hasOther ? [rest] : [])];
  const rows = accounts.map((account) => {
    const { name, goal, exact, start, luck, loss, other } = account;
    const figures = [goal === "average" ? `${exact ? "" : "≈"}${start.toFixed(1)}` : account.opening || percent(start), ...[luck, -loss, other].map((part) => signed(part, goal))];
    const tied = account.points_lost ? ` Moves with the same chance as the best lost ${points(account.points_lost)} points.` : "";
    const about = `· Goal: ${goalName(goal)}${turnsOf(account)}${exact ? "" : `, in estimated ${isLearnt ? "points" : "chances"}`}.${tied}`;
    return html("tbody", {},
      html("tr", {}, html("th", { scope: "rowgroup", colspan: heading.length }, html("b", {}, name), " ", html("span", { class: "quiet" }, about))),
      html("tr", {}, heading.map((_, place) => html("td", {}, figures[place]))));
  });
  const term = (name, meaning) => html("div", {}, html("dt", {}, name), " ", html("dd", {}, meaning));
  const kinds = new Set(accounts.map(({ goal }) => goal === "average"));
  const measure = [kinds.has(true) && "the average score", kinds.has(false) && "the chance of the goal"].filter(Boolean).join(", or ");
  return [
    html("h3", {}, "Luck and loss"),
    html("table", { id: "accounts" }, html("thead", {}, html("tr", {}, heading.map((name) => html("th", { scope: "col" }, name)))), rows),
    html("dl", { class: "quiet" },
      term(heading[0], `is ${measure} with ${isLearnt ? "the best play that we have learnt" : "perfect play"}, as it stood at the start.`),
      term("Luck", "is what the dice added to that, or took away."),
      term("Loss", "is what moves other than the best gave away."),
      hasOther && term(rest, restMeaning),
      accounts.some(({ exact }) => !exact) && term("≈", "marks an estimate.")),
  ];
}

function outlookGraph({ rolls, goal, exact }) {
  const rollsATurn = Math.max(...rolls.map(({ number }) => number));
  const at = (roll) => roll.turn + roll.number / (rollsATurn + 1);
  const steps = rolls.flatMap((roll) => [roll.expected_after_roll, roll.expected_after_move].map((value) => [at(roll), value]));
  const lines = [{ points: [[at(rolls[0]) - 1 / (rollsATurn + 1), rolls[0].expected_after_roll - rolls[0].luck], ...steps] }];
  const drops = rolls.filter((roll) => roll.loss).map((roll) => [at(roll), roll.expected_after_roll, roll.expected_after_move]);
  const description = goal === "average" ? `Expected final score${exact ? "" : ", partly estimated"}` : capital(`${exact ? "" : "partly estimated "}${chanceName(goal)}`);
  return [
    html("h3", {}, description),
    graph({ lines, drops, within: byId("tray"), across: "Turn", isSpans: true, isChance: goal !== "average", description }),
    quiet("The line moves with the dice. Red drops are mistakes."),
  ];
}

function mistakes(account) {
  const item = (roll) => html("li", {}, html("b", { class: "bad" }, lost(roll, account), account.goal === "average" && " points"),
    ` in turn ${roll.turn}, roll ${roll.number}, with ${roll.dice.join("\u00a0")}: ${unbroken(`${moveDone(roll.action_parts)} instead of ${moveDoing(roll.better_parts)}`)}`);
  const worstBy = (cost, most) => account.rolls.filter((roll) => roll[cost]).sort((one, other) => other[cost] - one[cost]).slice(0, most);
  const tied = worstBy("points_lost", 3);
  return html("div", { class: "mistakes" },
    html("h3", {}, "Worst mistakes"),
    account.worst.length > 0 && html("ol", {}, worstBy("loss", account.worst.length).map(item)),
    tied.length > 0 && [quiet("These had the same chance as the best move, but lost points on average:"), html("ol", {}, tied.map(item))],
    !account.worst.length && !tied.length && html("p", { class: "good" }, "None: every move was best."));
}

function everyMove(account) {
  const rows = account.rolls.map((roll) => [
    [`${roll.dice.join("")}: ${unbroken(roll.action_text)}`, html("small", {}, `Turn ${roll.turn}, roll ${roll.number}`, roll.better_text && `. Better: ${unbroken(roll.better_text)}`)],
    signed(roll.luck, account.goal, account.exact),
    lost(roll, account),
  ]);
  return html("details", {}, html("summary", {}, "Every move"), table({ class: "every-move" }, ["Move", "Luck", "Loss"], rows));
}
