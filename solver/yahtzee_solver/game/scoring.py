"""Where a roll may go and what it earns there. The joker and the bonuses are written here only."""

from functools import cache
from typing import TypeAlias

from yahtzee_solver.game.boxes import UPPER_BITS, UPPER_BOXES
from yahtzee_solver.game.dice import DICE_PER_ROLL, FACES, ROLL_INDEX, Dice
from yahtzee_solver.game.rules import Rules

# All that the rest of a game depends on, and a state's place in the table:
#
#     (filled, upper, yahtzee_50)
#      |       |      `- the Yahtzee box holds its points, and the rules pay a bonus for more
#      |       `- the upper subtotal, capped at the bonus threshold
#      `- bit b is set if box b is filled:   ... full_house  4k  3k | 6s 5s 4s 3s 2s 1s
Cell: TypeAlias = tuple[int, int, bool]


def is_extra_yahtzee(rules: Rules, filled: int, dice: Dice) -> bool:
    return dice[0] == dice[-1] and bool(filled >> rules.yahtzee_box & 1)


def legal_points(rules: Rules, filled: int, dice: Dice) -> dict[int, int]:
    """Return {box index: points} for the boxes that the sorted dice may fill, bonuses aside."""
    boxes = [box for box in range(len(rules.boxes)) if not filled >> box & 1]
    if rules.joker != "none" and is_extra_yahtzee(rules, filled, dice):
        own_box = dice[0] - 1
        if own_box not in boxes:
            if rules.joker == "forced":
                boxes = [box for box in boxes if box >= UPPER_BOXES] or boxes
            return {box: rules.joker_points[box][own_box] for box in boxes}
        if rules.joker == "forced":
            boxes = [own_box]
    roll = ROLL_INDEX[dice]
    return {box: rules.roll_points[box][roll] for box in boxes}


def earns_yahtzee_bonus(cell: Cell, dice: Dice) -> bool:
    return cell[2] and dice[0] == dice[-1]


def cell_after(rules: Rules, cell: Cell, box: int, points: int) -> Cell:
    filled, upper, yahtzee_50 = cell
    if box < UPPER_BOXES:
        upper += points
        if upper > rules.upper_threshold:
            upper = rules.upper_threshold
    elif box == rules.yahtzee_box:
        yahtzee_50 = points > 0 and rules.yahtzee_bonus > 0
    return filled | 1 << box, upper, yahtzee_50


def points_earned(rules: Rules, cell: Cell, box: int, points: int, dice: Dice) -> int:
    """Return what writing `points` in a box adds to the total, bonuses included."""
    crosses = box < UPPER_BOXES and cell[1] < rules.upper_threshold <= cell[1] + points
    bonus = earns_yahtzee_bonus(cell, dice) * rules.yahtzee_bonus
    return points + crosses * rules.upper_bonus + bonus


@cache
def _subtotals(upper_boxes: int) -> frozenset[int]:
    totals = {0}
    for face in FACES:
        if upper_boxes >> (face - 1) & 1:
            totals = {total + face * n for total in totals for n in range(DICE_PER_ROLL + 1)}
    return frozenset(totals)


def possible_subtotals(boxes: int) -> frozenset[int]:
    """Return every sum that the upper ones among these boxes can hold."""
    return _subtotals(boxes & UPPER_BITS)
