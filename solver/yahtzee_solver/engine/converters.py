"""Between objects and the arrays of the batch look-ups, both ways."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike, NDArray

from yahtzee_solver.engine.batch import KEEP_COLUMNS, check_row, checked_arrays
from yahtzee_solver.engine.table import single_turn_table
from yahtzee_solver.errors import IllegalMoveError, PositionError, quoted, whole_number
from yahtzee_solver.game.actions import Action, Keep, Score
from yahtzee_solver.game.dice import DiceLike, read_roll, without, write_dice
from yahtzee_solver.game.rules import Rules, RulesLike
from yahtzee_solver.game.state import State, checked_state


def states_to_arrays(
    states: Iterable[State],
) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.bool_]]:
    """Return `filled`, `upper` and `yahtzee_50` for states under one rule set."""
    if not isinstance(states, Iterable):
        raise PositionError(f"found {quoted(states)}, expected a list of states")
    listed = [checked_state(state) for state in states]
    for row, state in enumerate(listed):
        if state.rules != listed[0].rules:
            raise PositionError(f"row {row} is under {state.rules}, row 0 under {listed[0].rules}")
    filled, upper, yahtzee_50 = np.array([s.cell for s in listed], np.int64).reshape(-1, 3).T
    return filled, upper, yahtzee_50.astype(np.bool_)


def states_from_arrays(
    filled: ArrayLike, upper: ArrayLike, yahtzee_50: ArrayLike, rules: RulesLike
) -> list[State]:
    """Return the state of each row. Like the arrays, these may be any cell of the table."""
    rules = Rules.load(rules)
    arrays = checked_arrays((filled, upper, yahtzee_50))
    states = []
    rows = zip(*(array.tolist() for array in arrays), strict=True)
    for row, (bits, subtotal, flag) in enumerate(rows):
        if not (0 <= bits <= rules.all_filled and 0 <= subtotal <= rules.upper_threshold):
            check_row(rules, arrays, row)
        if flag not in (0, 1):
            check_row(rules, arrays, row)
        holds_50 = bool(flag and rules.yahtzee_bonus and bits >> rules.yahtzee_box & 1)
        states.append(State.at(rules, (bits, subtotal, holds_50)))
    return states


def action_masks(
    filled: ArrayLike,
    upper: ArrayLike,
    yahtzee_50: ArrayLike,
    dice: ArrayLike,
    rolls_left: ArrayLike,
    rules: RulesLike,
) -> NDArray[np.bool_]:
    """Return which columns are legal in each of n positions, as (n, 32 + boxes)."""
    table = single_turn_table(Rules.load(rules))
    return np.isfinite(table.action_values(filled, upper, yahtzee_50, dice, rolls_left))


def action_to_column(action: Action, dice: DiceLike, rules: RulesLike) -> int:
    """Return the action's column for dice in this order. Of equal dice, the first are kept."""
    faces = read_roll(dice)
    if isinstance(action, Score):
        return KEEP_COLUMNS + Rules.load(rules).box_index(action.box)
    if not isinstance(action, Keep):
        raise IllegalMoveError(f"found {quoted(action)}, expected a Keep or a Score")
    if without(faces, action.dice) is None:
        raise IllegalMoveError(f"cannot {action}: the dice are {write_dice(faces, ' ')}")
    return sum(
        1 << position
        for position, face in enumerate(faces)
        if faces[:position].count(face) < action.dice.count(face)
    )


def action_from_column(column: int, dice: DiceLike, rules: RulesLike) -> Action:
    """Return the action that a column means for dice in this order."""
    boxes = Rules.load(rules).boxes
    faces = read_roll(dice)
    column = whole_number(column, "the column", 0, KEEP_COLUMNS + len(boxes) - 1, IllegalMoveError)
    if column >= KEEP_COLUMNS:
        return Score(boxes[column - KEEP_COLUMNS])
    return Keep([face for position, face in enumerate(faces) if column >> position & 1])
