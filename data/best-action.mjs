// The best move from a portable table: `yahtzee build --rules official --output official.json`.
// It has no dependency, and is meant to be ported. docs/file-format.md describes the file.
//
//   const table = loadTable(readFileSync("official.json", "utf8"));
//   bestAction(table, { open: ["sixes", "chance"], upper: 45, yahtzee50: false }, [1, 2, 3, 6, 6], 2);
//   // { keep: [6, 6] }

const FACES = [1, 2, 3, 4, 5, 6];
const UPPER_BITS = 63; // A card is a number. Bit b is set if box b is filled, and 0 to 5 are upper.

/** Takes the file's text, or the object that it parses to. */
export function loadTable(json) {
  const file = typeof json === "string" || ArrayBuffer.isView(json) ? JSON.parse(json) : json;
  check(file?.format === "yahtzee-solver portable table", "this is not a portable table");
  check(file.format_version === 1, `this reads version 1, not ${file.format_version}`);
  const fifty = 2 ** file.boxes.length; // One more bit: the Yahtzee box holds its points.
  const rows = file.forced_order ? file.boxes.length + 1 : fifty;
  const values = new Map(); // By card, and then by subtotal, in units.
  file.steps.forEach((steps, index) => {
    const row = index % rows;
    const card = (file.forced_order ? 2 ** row - 1 : row) + (index >= rows ? fifty : 0);
    const highestBit = 2 ** (31 - Math.clz32(card));
    const base = card > UPPER_BITS ? values.get(card - highestBit) : null;
    const bySubtotal = [];
    let sum = 0;
    file.subtotals[card & UPPER_BITS].forEach((subtotal, place) => {
      sum += steps[place];
      bySubtotal[subtotal] = sum + (base ? base[subtotal] : 0);
    });
    values.set(card, bySubtotal);
  });
  return { ...file, values, fifty: file.steps.length > rows ? fifty : 0 };
}

/** Returns `{ keep: [6, 6] }` or `{ score: "full_house" }`. `upper` is the upper boxes' total. */
export function bestAction(table, position, dice, rollsLeft = table.rolls - 1) {
  const state = readState(table, position);
  check(dice.length === table.dice && dice.every((face) => FACES.includes(face)),
    `expected ${table.dice} dice, each from 1 to 6`);
  check(Number.isInteger(rollsLeft) && rollsLeft >= 0 && rollsLeft < table.rolls,
    `expected 0 to ${table.rolls - 1} rolls left`);

  function bestMove(roll, left) {
    let best = bestBox(table, state, roll, left === table.rolls - 1);
    for (let held = 0; left > 0 && held < 2 ** roll.length - 1; held++) {
      const keep = roll.filter((_, die) => (held >> die) & 1);
      const value = keepValue(keep, left - 1);
      if (value > best.value + 1e-9) best = { value, move: { keep } };
    }
    return best;
  }

  // The other dice fall one at a time. `left` counts the rolls that remain once they have.
  const known = new Map();
  function keepValue(keep, left) {
    const key = `${left}:${keep.join("")}`;
    if (!known.has(key)) {
      const withFace = (sum, face) => sum + keepValue([...keep, face].sort(), left) / 6;
      known.set(key, keep.length < table.dice ? FACES.reduce(withFace, 0) : bestMove(keep, left).value);
    }
    return known.get(key);
  }

  return bestMove([...dice].sort(), rollsLeft).move;
}

/** A box is worth what it earns now, and the table's value of the card that it leaves. */
function bestBox(table, { filled, upper, has50 }, roll, isFirstRoll) {
  const payouts = isFirstRoll ? table.first_roll : table.later_rolls;
  const yahtzee = table.boxes.indexOf("yahtzee");
  const isExtra = roll[0] === roll.at(-1) && yahtzee >= 0 && (filled >> yahtzee) & 1;
  const isLowerFull = (filled | UPPER_BITS) === 2 ** table.boxes.length - 1;
  const jokerCase = (filled >> (roll[0] - 1)) & 1 ? (isLowerFull ? 2 : 1) : 0;
  const byBox = isExtra ? payouts.extra_yahtzee[jokerCase][roll[0] - 1] : payouts.points[roll.join("")];
  let best = { value: -Infinity };
  for (const [box, name] of table.boxes.entries()) {
    if ((filled >> box) & 1 || byBox[box] === null) continue;
    const points = !has50 && table.needs_yahtzee.includes(name) ? 0 : byBox[box];
    const subtotal = Math.min(upper + (box < 6 ? points : 0), table.upper_bonuses.length - 1);
    const upperBonus = table.upper_bonuses[subtotal] - table.upper_bonuses[upper];
    const earned = points + upperBonus + (isExtra && has50 ? table.yahtzee_bonus : 0);
    const card = filled + 2 ** box + (has50 || (box === yahtzee && points > 0) ? table.fifty : 0);
    const value = earned + table.values.get(card)[subtotal] / table.units_a_point;
    if (value > best.value) best = { value, move: { score: name } };
    if (table.forced_order) break;
  }
  return best;
}

function readState(table, position) {
  const { open, upper = 0, yahtzee50 = false } = position;
  check(Array.isArray(open) && Number.isInteger(upper) && typeof yahtzee50 === "boolean",
    "expected open as an array, upper as a whole number, and yahtzee50 as true or false");
  check(open.length > 0, "no box is open, so the game is over");
  for (const name of open) check(table.boxes.includes(name), `${name} is none of ${table.boxes}`);
  check(!(yahtzee50 && open.includes("yahtzee")), "yahtzee50 is set, but that box is open");
  const filled = table.boxes.reduce((bits, name, box) => bits + (open.includes(name) ? 0 : 2 ** box), 0);
  check(table.values.has(filled), "these rules fill the boxes in order");
  const isUpperBegun = (filled & UPPER_BITS) % UPPER_BITS > 0 && table.upper_bonuses.at(-1) > 0;
  check(!isUpperBegun || position.upper === upper, "upper is missing, and the bonus depends on it");
  check(!table.fifty || open.includes("yahtzee") || position.yahtzee50 === yahtzee50,
    "yahtzee50 is missing: say whether the filled Yahtzee box holds its points");
  const subtotal = Math.min(upper, table.upper_bonuses.length - 1);
  check(subtotal in table.values.get(filled), `the filled upper boxes cannot total ${upper}`);
  return { filled, upper: subtotal, has50: yahtzee50 };
}

function check(isRight, problem) {
  if (!isRight) throw new Error(problem);
}
