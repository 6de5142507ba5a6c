"""Where a roll may go and what it earns there: the order, the joker and the bonuses."""

from functools import partial
from typing import Any, NamedTuple

from yahtzee_solver.notation.dice import Dice
from yahtzee_solver.rules.boxes import UPPER_BITS, UPPER_BOXES
from yahtzee_solver.rules.lattice import FACES
from yahtzee_solver.rules.rules import Rules


class Cell(NamedTuple):
    """All that the rest of a game depends on, and a state's place in a table."""

    filled: int  # bit b is set if box b is filled:  ... full_house 4k 3k | 6s 5s 4s 3s 2s 1s
    upper: int  # the upper subtotal, capped at the highest tier of the bonus
    carry: int  # what else a card takes into later turns: see `pack_carry`


# The plain constructor takes twice as long, and every move makes a cell.
make_cell = partial(tuple.__new__, Cell)


def pack_carry(yahtzee_50: Any, spare: Any) -> Any:
    """This and the next two take arrays too. cython_ext/rules/rules.pxd has their twins."""
    return yahtzee_50 + 2 * spare


def holds_50(carry: Any) -> Any:
    """Whether the Yahtzee box holds its points, under rules in which that matters."""
    return carry & 1 == 1


def spare_in(carry: Any) -> Any:
    return carry >> 1


def with_spare(cell: Cell, spare: int) -> Cell:
    return Cell(cell.filled, cell.upper, pack_carry(holds_50(cell.carry), spare))


def most_spare(rules: Rules, turns: Any) -> Any:
    """Return the most spare rolls that a player can have after so many turns."""
    return rules.extra_rolls + rules.save_rolls * (rules.rolls - 1) * turns


def remembers_50(rules: Rules) -> bool:
    return bool(rules.yahtzee_bonus or rules.lockable_bits)


def locked_boxes(rules: Rules, cell: Cell) -> int:
    """Return the bits of the boxes that pay nothing until the Yahtzee box holds its points."""
    return 0 if holds_50(cell.carry) else rules.lockable_bits


def playable(rules: Rules, filled: int) -> int:
    """Return the bits of the boxes that may be filled next."""
    open_boxes = rules.all_filled & ~filled
    return open_boxes & -open_boxes if rules.order == "forced" else open_boxes


def is_in_order(rules: Rules, filled: int) -> bool:
    return rules.order != "forced" or filled & (filled + 1) == 0


def is_extra_yahtzee(rules: Rules, filled: int, dice: Dice) -> bool:
    return dice[0] == dice[-1] and bool(filled & rules.yahtzee_bit)


def open_points(rules: Rules, filled: int, dice: Dice, rolls_left: int) -> dict[int, int]:
    """Return {box: points} for the open boxes that the joker allows, whatever the order."""
    boxes = [box for box in range(len(rules.boxes)) if not filled >> box & 1]
    if rules.joker != "none" and is_extra_yahtzee(rules, filled, dice):
        own_box = dice[0] - 1
        if own_box not in boxes:
            if rules.joker == "forced":
                boxes = [box for box in boxes if box >= UPPER_BOXES] or boxes
            as_joker = rules.payouts[rolls_left == rules.rolls - 1].as_joker
            return {box: as_joker[box][own_box] for box in boxes}
        if rules.joker == "forced":
            boxes = [own_box]
    points = rules.points_of[rolls_left][dice]
    return {box: points[box] for box in boxes}


def legal_points(rules: Rules, cell: Cell, dice: Dice, rolls_left: int) -> dict[int, int]:
    """Return {box: points} for the boxes that the sorted dice may fill, bonuses aside."""
    allowed, locked = playable(rules, cell.filled), locked_boxes(rules, cell)
    points = open_points(rules, cell.filled, dice, rolls_left)
    return {box: 0 if locked >> box & 1 else points[box] for box in points if allowed >> box & 1}


def has_upper_bonus(rules: Rules, subtotal: Any) -> Any:
    """Return whether a subtotal, or each in an array, reaches the lowest tier."""
    return subtotal >= rules.first_tier


def next_tier(rules: Rules, subtotal: int, filled: int, above: int = 0) -> str:
    """Name the next tier within reach, as in "55 at 71", if the rules have several."""
    if not rules.settings.lower_tiers:
        return ""
    most = subtotal + rules.dice * sum(box + 1 for box in range(UPPER_BOXES) if ~filled >> box & 1)
    tiers = rules.upper_tiers.items()
    ahead = (f"{bonus} at {at}" for at, bonus in tiers if max(subtotal, above) < at <= most)
    return next(ahead, "")


def fill(rules: Rules, cell: Cell, box: int, points: int, dice: Dice) -> tuple[Cell, int, bool]:
    """Fill a box. Return the next cell, all that it earns, and whether a Yahtzee bonus is paid."""
    filled, upper, carry = cell
    has_bonus = dice[0] == dice[-1] and holds_50(carry) and rules.yahtzee_bonus > 0
    earned = points + rules.yahtzee_bonus if has_bonus else points
    if box < UPPER_BOXES:
        upper = min(upper + points, rules.upper_threshold)
        earned += rules.upper_bonuses[upper] - rules.upper_bonuses[cell.upper]
    elif 1 << box == rules.yahtzee_bit:
        carry = pack_carry(points > 0 and remembers_50(rules), spare_in(carry))
    return make_cell((filled | 1 << box, upper, carry)), earned, has_bonus


def possible_entries(rules: Rules, box: int) -> list[int]:
    """Return every number that a box can hold, in rising order."""
    found = {points for payouts in rules.payouts for rows in payouts for points in rows[box]}
    return sorted(found | {0} if rules.lockable_bits >> box & 1 else found)


def most_lost(rules: Rules, boxes: int) -> int:
    """Return the most points that these boxes can take away."""
    subtracting = map(rules.names.index, rules.settings.subtracting_boxes)
    return -sum(min(possible_entries(rules, box)[0], 0) for box in subtracting if boxes >> box & 1)


def as_entry(rules: Rules, box: int, written: int) -> int:
    """Return what a written number means. People leave out the minus if a box can only subtract."""
    is_subtracted = written > 0 and rules.boxes[box] in rules.settings.subtracting_boxes
    return -written if is_subtracted and possible_entries(rules, box)[-1] <= 0 else written


def possible_subtotals(rules: Rules, boxes: int) -> frozenset[int]:
    """Return every sum that the upper ones among these boxes can hold."""
    return rules.derived(_subtotals)[boxes & UPPER_BITS]


def _subtotals(rules: Rules) -> list[frozenset[int]]:
    by_boxes = [frozenset({0})]
    for face in FACES:
        entries = range(0, face * rules.dice + 1, face)
        by_boxes += [frozenset(s + entry for s in sums for entry in entries) for sums in by_boxes]
    return by_boxes
