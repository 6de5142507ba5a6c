"""What every box pays for every roll: the settings, worked out once."""

from functools import lru_cache
from typing import NamedTuple, TypeAlias

from yahtzee_solver.rules.boxes import Pattern
from yahtzee_solver.rules.lattice import FACES, LATTICES
from yahtzee_solver.rules.settings import Settings

Rows: TypeAlias = tuple[tuple[int, ...], ...]


class Payouts(NamedTuple):
    by_roll: Rows  # [box][roll]
    as_joker: Rows  # [box][face - 1], for dice that are all alike


def tabulate(settings: Settings, is_first_roll: bool) -> Payouts:
    lattice = LATTICES[settings.dice]
    by_roll = [tuple(face * roll.count(face) for roll in lattice.rolls) for face in FACES]
    as_joker = [tuple(face * (face == shown) * settings.dice for shown in FACES) for face in FACES]

    has_joker = settings.joker != "none"
    for name, box in settings.boxes.items():
        if isinstance(box, Pattern):
            takes_five = name == "full_house" and settings.five_of_a_kind_is_full_house
            row = _pattern_row(box, settings.dice, takes_five, is_first_roll)
        else:
            row = tuple(box.get(roll, 0) for roll in lattice.rolls)
        by_roll.append(row)
        alike = [lattice.all_alike(face) for face in FACES]
        if has_joker and isinstance(box, Pattern) and (name == "full_house" or box.runs):
            as_joker.append(tuple(box.points(dice, dice, is_first_roll) for dice in alike))
        else:
            as_joker.append(tuple(row[lattice.roll_index[dice]] for dice in alike))
    return Payouts(tuple(by_roll), tuple(as_joker))


@lru_cache(maxsize=128)  # a table file repeats its rules, and most games share most boxes
def _pattern_row(box: Pattern, dice: int, takes_five: bool, is_first_roll: bool) -> tuple[int, ...]:
    """With `takes_five`, five of a kind fit the box too."""
    row = []
    for roll in LATTICES[dice].rolls:
        fitting, middle = box.fitting(roll), roll[dice // 2]
        if not fitting and takes_five and roll.count(middle) >= 5:
            fitting = (middle,) * 5
        row.append(box.points(roll, fitting, is_first_roll))
    return tuple(row)
