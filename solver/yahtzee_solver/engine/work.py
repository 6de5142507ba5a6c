"""How much work a solve is. It is counted, never timed, so that results repeat."""

from enum import IntEnum
from math import prod

from yahtzee_solver.rules.rules import Rules

_BRIEF_CELLS = 100_000
LARGE_CELLS = 2**22


class Length(IntEnum):
    BRIEF = 0  # hundredths of a second
    SHORT = 1  # up to about a second
    LONG = 2

    @staticmethod
    def of(rules: Rules, cells: int) -> "Length":
        work = cells * work_a_cell(rules)
        return Length((work > _BRIEF_CELLS) + (work > LARGE_CELLS))


def work_a_cell(rules: Rules) -> float:
    """Against five dice and three rolls."""
    return max(1, len(rules.lattice.nodes) / 462 * rules.rolls / 3)


def cell_count(rules: Rules, filled: int = 0) -> int:
    """Count the cells of the states that can follow these boxes."""
    return prod(rules.settings.table_shape(filled))


def is_large(rules: Rules, filled: int = 0) -> bool:
    """Whether so many cells take too long to solve, or to read, for the sake of one look-up."""
    return cell_count(rules, filled) > LARGE_CELLS


def is_kept_whole(rules: Rules) -> bool:
    """Whether a table that may be stored has every cell, as other programs like to read it."""
    return not is_large(rules)
