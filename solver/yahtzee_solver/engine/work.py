"""How much work a solve is. It is counted, never timed, so that results repeat."""

from enum import IntEnum
from math import prod

from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.rules.scoring import most_spare

_BRIEF_CELLS = 100_000
LARGE_CELLS = 2**22


class Length(IntEnum):
    BRIEF = 0  # hundredths of a second
    SHORT = 1  # up to about a second
    LONG = 2

    @staticmethod
    def of(rules: Rules, cells: float) -> "Length":
        work = cells * work_a_cell(rules)
        return Length((work > _BRIEF_CELLS) + (work > LARGE_CELLS))


def work_a_cell(rules: Rules) -> float:
    """Against five dice and three rolls."""
    return max(1, len(rules.lattice.nodes) / 462 * rules.rolls / 3)


def cells_a_chance(rules: Rules) -> float:
    """The averages share the work of the spare rolls between their counts, and chances do not."""
    return 1 + float(most_spare(rules, len(rules.boxes))) / (2 * rules.rolls)


def cell_count(rules: Rules, filled: int = 0) -> int:
    """Count the cells of the states that can follow these boxes."""
    mean_turn = (filled.bit_count() + len(rules.boxes)) / 2
    return int(prod(rules.settings.table_shape(filled)) * (1 + most_spare(rules, mean_turn)))


def place_count(rules: Rules, filled: int = 0) -> int:
    """The same, in an array that has every count of spare rolls on every card."""
    return int(prod(rules.settings.table_shape(filled)) * (1 + most_spare(rules, len(rules.boxes))))


def is_large(rules: Rules, filled: int = 0) -> bool:
    """Whether so many cells take too long to solve, or to read, for the sake of one look-up."""
    return cell_count(rules, filled) > LARGE_CELLS


def is_kept_whole(rules: Rules) -> bool:
    """Whether a table that may be stored has every cell, as other programs like to read it."""
    return not (is_large(rules) or rules.has_spare_rolls)
