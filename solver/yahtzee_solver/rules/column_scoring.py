"""What one column of a card earns. cython_ext/columns/columns.pxd is the kernels' twin."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from yahtzee_solver.rules.boxes import UPPER_BOXES
from yahtzee_solver.rules.columns import ANY, Column
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.rules.scoring import remembers_50


class Parts(NamedTuple):
    """What a column has earned, before its multiplier."""

    upper: Any
    upper_bonus: Any
    spread: Any
    lower: Any  # outside the spread
    yahtzee_bonus: Any


def column_parts(rules: Rules, entries: Sequence[Any], yahtzee_bonuses: Any) -> Parts:
    """An entry is a number, an array of them, or None if it is open."""
    points = [0 if entry is None else entry for entry in entries]
    upper, lower, spread, bonus = sum(points[:UPPER_BOXES]), sum(points[UPPER_BOXES:]), 0, 0
    for at, pays in rules.upper_tiers.items():
        bonus = bonus + (upper >= at) * (pays - bonus)
    if boxes := rules.derived(spread_boxes):
        high, low, factor, *_ = *(points[box] for box in boxes), 1
        lower = lower - high - low
        if all(entries[box] is not None for box in boxes):
            spread = (high > low) * (high - low) * factor
    return Parts(upper, bonus, spread, lower, yahtzee_bonuses * rules.yahtzee_bonus)


def column_state(rules: Rules, entries: Sequence[int | None]) -> tuple[int, int, int, int, int]:
    """Return all that a column's future depends on: a `Cell`, and the spread's gap and factor."""
    filled = sum(1 << box for box, entry in enumerate(entries) if entry is not None)
    upper = min(sum(filter(None, entries[:UPPER_BOXES])), rules.upper_threshold)
    holds_50 = remembers_50(rules) and bool(entries[rules.names.index("yahtzee")])
    gap = factor = 0
    if None in (spread := [entries[box] for box in rules.derived(spread_boxes)]):
        high, low, factor, *_ = *(entry or 0 for entry in spread), 0
        gap = high - low if None in spread[:2] else max(high - low, 0)
    return filled, upper, int(holds_50), gap, factor


def spread_boxes(rules: Rules) -> list[int]:
    """Return the spread's high box, its low one and any third. Get this through `rules.derived`."""
    return [rules.names.index(box) for box in rules.settings.spread or () if box]


def never_struck(rules: Rules) -> int:
    """Return the bits of the boxes in which less is better, which take the dice as they lie."""
    low = rules.derived(spread_boxes)[1:2]
    return sum(
        1 << box for box in [*map(rules.names.index, rules.settings.subtracting_boxes), *low]
    )


def may_strike(rules: Rules, column: Column) -> int:
    """Return the bits of the boxes that can hold 0 in this column, since they were struck."""
    is_restricted = any(each != Column(times=each.times) for each in rules.columns.values())
    is_possible = ANY not in column.takes or (rules.joker == "forced" and is_restricted)
    return rules.all_filled & ~never_struck(rules) if is_possible else 0
