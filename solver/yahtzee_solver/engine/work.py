"""How much work a solve is. It is counted, never timed, so that results repeat."""

from enum import IntEnum
from math import prod

from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.rules.scoring import most_spare

_BRIEF_CELLS = 100_000
LARGE_CELLS = 2**22


class Duration(IntEnum):
    """How long a solve takes."""

    BRIEF = 0  # hundredths of a second
    SHORT = 1  # up to about a second
    LONG = 2

    @staticmethod
    def of(rules: Rules, cells: float) -> "Duration":
        work = cells * work_a_cell(rules)
        return Duration((work > _BRIEF_CELLS) + (work > LARGE_CELLS))


def work_a_cell(rules: Rules) -> float:
    """Return the work of solving one cell, where five dice and three rolls take 1."""
    return max(1, len(rules.lattice.nodes) / 462 * rules.rolls / 3)


def cells_a_chance(rules: Rules) -> float:
    """Return the work of one chance, in cells. Each count of spare rolls needs its own climb."""
    return 1 + float(most_spare(rules, len(rules.boxes))) / (2 * rules.rolls)


def cell_count(rules: Rules, filled: int = 0) -> int:
    """Count the cells of the states that can follow these boxes."""
    return _count(rules, filled, turn=(filled.bit_count() + len(rules.boxes)) / 2)


def place_count(rules: Rules, filled: int = 0) -> int:
    """Count those cells in an array that has every count of spare rolls on every card."""
    return _count(rules, filled, turn=len(rules.boxes))


def _count(rules: Rules, filled: int, turn: float) -> int:
    return int(prod(rules.settings.table_shape(filled)) * (1 + most_spare(rules, turn)))


def is_large(rules: Rules, filled: int = 0) -> bool:
    """Return whether the table takes too long to solve, or to read, for one look-up."""
    return cell_count(rules, filled) > LARGE_CELLS


def is_kept_whole(rules: Rules) -> bool:
    """Return whether the stored table has every cell, as other programs like to read it."""
    return not (is_large(rules) or rules.has_spare_rolls)
