"""A table as one small JSON file, for other languages. data/best-action.mjs reads it."""

import json
from typing import Any

import numpy as np

from yahtzee_solver.engine.average.values import Values
from yahtzee_solver.engine.kernels import alike_points
from yahtzee_solver.engine.work import LARGE_CELLS, cell_count, is_large
from yahtzee_solver.errors import TableError
from yahtzee_solver.limits import BARRED
from yahtzee_solver.notation.dice import write_dice
from yahtzee_solver.rules.boxes import UPPER_BITS
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.rules.scoring import possible_subtotals
from yahtzee_solver.safe_files import FileKind, write_file

_FORMAT = "yahtzee-solver portable table"
# Each value is within half a unit, so the move that looks best loses under one: 0.02 points.
_UNITS_A_POINT = 52

PORTABLE_FILE = FileKind.marked(
    "portable table", rb'\A\{\s*"format":\s*"%b",\s*"format_version":\s*1,' % _FORMAT.encode()
)


def check_portable(rules: Rules) -> None:
    """Raise `TableError` for rules that a portable table cannot hold."""
    if rules.columns:
        cause = "its card has columns"
    elif rules.has_spare_rolls:
        cause = "it has spare rolls"
    elif is_large(rules):
        cause = f"it has {cell_count(rules):,} states, and the limit is {LARGE_CELLS:,}"
    else:
        return
    raise TableError(f"{rules.name} has no table in JSON, since {cause}; end the name with .h5")


def write_portable(path: str, values: Values) -> None:
    """docs/file-format.md describes the keys. Each is on a line of its own."""
    rules = values.rules
    subtotals = [
        sorted({min(total, rules.upper_threshold) for total in possible_subtotals(rules, boxes)})
        for boxes in range(UPPER_BITS + 1)
    ]
    keys = {
        "format": _FORMAT,
        "format_version": 1,
        "rules": str(rules),
        "dice": rules.dice,
        "rolls": rules.rolls,
        "forced_order": rules.order == "forced",
        "boxes": rules.boxes,
        "upper_bonuses": rules.upper_bonuses,
        "yahtzee_bonus": rules.yahtzee_bonus,
        "needs_yahtzee": list(rules.settings.lockable_boxes),
        "first_roll": _payouts(rules, rules.rolls - 1),
        "later_rolls": _payouts(rules, 0),
        "units_a_point": _UNITS_A_POINT,
        "subtotals": subtotals,
        "steps": _steps(values, subtotals),
    }
    lines = (f'"{key}":{json.dumps(keys[key], separators=(",", ":"))}' for key in keys)
    write_file(path, PORTABLE_FILE, ("{" + ",\n".join(lines) + "}\n").encode())


def _payouts(rules: Rules, rolls_left: int) -> dict[str, Any]:
    cases = np.array(alike_points(rules, rolls_left)[1:])
    return {
        "points": {write_dice(dice): row for dice, row in rules.points_of[rolls_left].items()},
        "extra_yahtzee": np.where(cases == BARRED, np.array(None), cases).tolist(),
    }


def _steps(values: Values, subtotals: list[list[int]]) -> list[list[int]]:
    """Values of neighbouring subtotals and cards are close, so their differences are small."""
    rules = values.rules
    planes, rows, width = rules.settings.table_shape()
    filled = [2**row - 1 if rules.order == "forced" else row for row in range(rows)]
    cards = [plane << len(rules.boxes) | boxes for plane in range(planes) for boxes in filled]
    units = np.rint(_UNITS_A_POINT * values.read_all().reshape(-1, width)).astype(np.int64)
    by_card, steps = dict(zip(cards, units, strict=True)), []
    for card, row in by_card.items():
        if card > UPPER_BITS:
            row = row - by_card[card ^ 1 << card.bit_length() - 1]
        steps.append(np.diff(row[subtotals[card & UPPER_BITS]], prepend=0).tolist())
    return steps
