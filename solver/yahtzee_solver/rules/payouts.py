"""What every box pays for every roll: the settings, worked out once."""

from itertools import combinations
from typing import NamedTuple, TypeAlias

from yahtzee_solver.notation.dice import Dice
from yahtzee_solver.rules.boxes import UPPER_NAMES, Box, Pattern
from yahtzee_solver.rules.lattice import FACES, LATTICES
from yahtzee_solver.rules.settings import Settings

Rows: TypeAlias = tuple[tuple[int, ...], ...]


class Payouts(NamedTuple):
    by_roll: Rows  # [box][roll]
    as_joker: Rows  # [box][face - 1], for dice that are all alike


def tabulate(settings: Settings, is_first_roll: bool) -> Payouts:
    lattice = LATTICES[counted := settings.counted_dice]
    by_roll = [tuple(face * roll.count(face) for roll in lattice.rolls) for face in FACES]
    as_joker = [tuple(face * (face == shown) * counted for shown in FACES) for face in FACES]

    def points(name: str, box: Box, dice: Dice, is_joker: bool) -> int:
        if not isinstance(box, Pattern):
            return box.get(dice, 0)
        fitting = box.fitting(dice)
        if is_joker and (name == "full_house" or box.runs):
            fitting = dice
        elif not fitting and name == "full_house" and settings.five_of_a_kind_is_full_house:
            middle = dice[len(dice) // 2]
            fitting = (middle,) * 5 if dice.count(middle) >= 5 else ()
        return box.points(dice, fitting, is_first_roll)

    has_joker = settings.joker != "none"
    for name, box in settings.boxes.items():
        by_roll.append(tuple(points(name, box, roll, False) for roll in lattice.rolls))
        as_joker.append(tuple(points(name, box, lattice.all_alike(f), has_joker) for f in FACES))
    if counted < settings.dice:  # a box takes the dice that suit it best
        rolls = LATTICES[settings.dice].rolls
        parts = [{lattice.roll_index[part] for part in combinations(r, counted)} for r in rolls]
        for at, name in enumerate((*UPPER_NAMES, *settings.boxes)):
            best = min if settings.spread and name == settings.spread.low else max
            by_roll[at] = tuple(best(by_roll[at][part] for part in each) for each in parts)
    return Payouts(tuple(by_roll), tuple(as_joker))
