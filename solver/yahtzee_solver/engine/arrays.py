"""The arrays of the batch look-ups: checking them, and converting states to and from them."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from yahtzee_solver.errors import PositionError, quoted
from yahtzee_solver.game.state import State, checked_state
from yahtzee_solver.rules.rules import Rules, RulesLike
from yahtzee_solver.rules.scoring import (
    Cell,
    holds_50,
    is_in_order,
    most_spare,
    pack_carry,
    remembers_50,
)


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
    filled, upper, carry = np.array([s.cell for s in listed], np.int64).reshape(-1, 3).T
    return filled, upper, holds_50(carry)


def states_from_arrays(
    filled: ArrayLike,
    upper: ArrayLike,
    yahtzee_50: ArrayLike,
    rules: RulesLike,
    spare: ArrayLike | None = None,
) -> list[State]:
    """Return the state of each row. Like the arrays, these may be any cell of the table."""
    rules = Rules.load(rules)
    arrays = checked_arrays(rules, (filled, upper, yahtzee_50, spare))
    check_rows(rules, arrays)
    flag_bit = rules.yahtzee_bit if remembers_50(rules) else 0
    rows = zip(*(array.tolist() for array in arrays), strict=True)
    return [
        State.at(rules, Cell(bits, subtotal, pack_carry(bool(flag and bits & flag_bit), count)))
        for bits, subtotal, flag, count in rows
    ]


def checked_arrays(rules: Rules, given: Sequence[ArrayLike | None]) -> list[NDArray[Any]]:
    """Check types and shapes. One number may stand for a whole column, except in `filled`."""
    rules.refuse_columns("batch of arrays")
    if given[-1] is None and rules.has_spare_rolls:
        raise PositionError(f"spare is missing: under {rules.name}, give each row's spare rolls")
    names, given = _names(given), [*given[:-1], 0 if given[-1] is None else given[-1]]
    arrays = [_integers(name, array, rules.dice) for name, array in zip(names, given, strict=True)]
    if arrays[0].ndim != 1:
        raise PositionError(f"filled has shape {arrays[0].shape}, expected (n,): a row a position")
    rows = len(arrays[0])
    for index, (name, array) in enumerate(zip(names, arrays, strict=True)):
        shape = (rows, rules.dice) if name == "dice" else (rows,)
        if (array.ndim == 0 and name != "dice") or array.shape == shape[:1] == (0,):
            arrays[index] = np.broadcast_to(array, shape) if array.size else array.reshape(shape)
        elif array.shape != shape:
            raise PositionError(
                f"{name} has shape {array.shape}, expected {shape}: one row for each in filled"
            )
    return arrays


def check_rows(rules: Rules, arrays: Sequence[NDArray[Any]]) -> None:
    is_bad = np.zeros(len(arrays[0]), np.bool_)
    for name, array in zip(_names(arrays), arrays, strict=True):
        low, high = _limits(rules, name, arrays[0])
        if array.size and (array.min() < low or array.max() > np.min(high)):
            is_bad |= ((array < low) | (array > high)).reshape(len(array), -1).any(axis=1)
    if rules.order == "forced":
        is_bad |= ~np.isin(arrays[0], (1 << np.arange(len(rules.boxes) + 1)) - 1)
    if is_bad.any():
        check_row(rules, arrays, int(is_bad.argmax()))


def check_row(rules: Rules, arrays: Sequence[NDArray[Any]], row: int) -> None:
    """Raise an error that names the row, if one of its values is out of range."""
    for name, array in zip(_names(arrays), arrays, strict=True):
        low, high = _limits(rules, name, arrays[0][row])
        if np.any(array[row] < low) or np.any(array[row] > high):
            hint = " (cap the subtotal at the bonus threshold)" if name == "upper" else ""
            raise PositionError(
                f"row {row}: {name} is {array[row].tolist()}, expected {low} to {high}{hint}"
            )
    if not is_in_order(rules, filled := int(arrays[0][row])):
        raise PositionError(
            f"row {row}: filled is {filled}, but under {rules.name} the boxes are filled from the "
            "top, so expected 0, 1, 3, 7 and so on"
        )


def _names(arrays: Sequence[object]) -> tuple[str, ...]:
    """Name the arrays of a batch of positions, or of states, which have no dice or rolls left."""
    return *("filled", "upper", "yahtzee_50", "dice", "rolls_left")[: len(arrays) - 1], "spare"


def _limits(rules: Rules, name: str, filled: Any) -> tuple[int, Any]:
    if name == "spare":
        boxes = range(len(rules.boxes) * rules.save_rolls)
        return 0, most_spare(rules, sum(filled.astype(np.int64) >> box & 1 for box in boxes))
    highest = {"filled": rules.all_filled, "upper": rules.upper_threshold, "yahtzee_50": 1}
    return (1, 6) if name == "dice" else (0, highest.get(name, rules.rolls - 1))


def _integers(name: str, given: Any, dice: int) -> NDArray[Any]:
    kinds = "iub" if name == "yahtzee_50" else "iu"
    with suppress(ValueError):  # ragged
        array = np.asarray(given)
        if not array.size or array.dtype.kind in kinds:
            return array
    if isinstance(given, list | tuple):
        for row, found in enumerate(given):
            if not _is_integer_row(found, (dice,) if name == "dice" else (), kinds):
                expected = f"{dice} integers" if name == "dice" else "an integer in range"
                raise PositionError(f"row {row}: {name} is {quoted(found)}, expected {expected}")
    found = f"an array of {given.dtype}" if hasattr(given, "dtype") else quoted(given)
    raise PositionError(f"{name} is {found}, expected integers")


def _is_integer_row(found: Any, shape: tuple[int, ...], kinds: str) -> bool:
    try:
        row = np.asarray(found)
    except ValueError:
        return False
    return row.shape == shape and row.dtype.kind in kinds and bool(np.all(row < 2**62))
