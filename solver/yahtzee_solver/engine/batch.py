"""Look-ups on arrays: checking them, and feeding the kernel a chunk at a time."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NoReturn, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from yahtzee_solver._native.batch import Batch
from yahtzee_solver.engine.kernels import chosen_kernel, model_for
from yahtzee_solver.engine.threads import checked_threads, chunks, run_layers
from yahtzee_solver.errors import PositionError, quoted
from yahtzee_solver.game.dice import DICE_PER_ROLL
from yahtzee_solver.game.rules import Rules

KEEP_COLUMNS = 1 << DICE_PER_ROLL

# The order of the kernel's fields. States have the first three only.
_NAMES = ("filled", "upper", "yahtzee_50", "rolls_left", "dice")
# Inputs are widened a chunk at a time, so only the output grows with the batch.
_ROWS_PER_CHUNK = 8192

_Out = TypeVar("_Out", bound=NDArray[Any])


def state_values(
    rules: Rules, values: NDArray[np.float64], given: Sequence[ArrayLike], threads: int | None
) -> NDArray[np.float64]:
    arrays = checked_arrays(given)
    return _answer(Batch.state_values, rules, values, arrays, np.empty(len(arrays[0])), threads)


def action_values(
    rules: Rules, values: NDArray[np.float64], given: Sequence[ArrayLike], threads: int | None
) -> NDArray[np.float64]:
    arrays = checked_arrays(given)
    out = np.empty((len(arrays[0]), KEEP_COLUMNS + len(rules.boxes)))
    return _answer(Batch.action_values, rules, values, arrays, out, threads)


def best_actions(
    rules: Rules, values: NDArray[np.float64], given: Sequence[ArrayLike], threads: int | None
) -> NDArray[np.int64]:
    arrays = checked_arrays(given)
    out = np.empty(len(arrays[0]), np.int64)
    return _answer(Batch.best_actions, rules, values, arrays, out, threads)


def checked_arrays(given: Sequence[ArrayLike]) -> list[NDArray[Any]]:
    """Check types and shapes. One number may stand for a whole column, except in `filled`."""
    arrays = [_integers(name, array) for name, array in zip(_NAMES, given, strict=False)]
    if arrays[0].ndim != 1:
        raise PositionError(f"filled has shape {arrays[0].shape}, expected (n,): a row a position")
    rows = len(arrays[0])
    for index, (name, array) in enumerate(zip(_NAMES, arrays, strict=False)):
        shape = (rows, DICE_PER_ROLL) if name == "dice" else (rows,)
        if (array.ndim == 0 and name != "dice") or array.shape == shape[:1] == (0,):
            arrays[index] = np.broadcast_to(array, shape) if array.size else array.reshape(shape)
        elif array.shape != shape:
            raise PositionError(
                f"{name} has shape {array.shape}, expected {shape}: one row for each in filled"
            )
    return arrays


def check_row(rules: Rules, arrays: Sequence[NDArray[Any]], row: int) -> None:
    """Raise an error that names the row, if one of its values is out of range."""
    limits = (0, rules.all_filled), (0, rules.upper_threshold), (0, 1), (0, rules.rolls - 1), (1, 6)
    for name, array, (low, high) in zip(_NAMES, arrays, limits, strict=False):
        if np.any(array[row] < low) or np.any(array[row] > high):
            hint = " (cap the subtotal at the bonus threshold)" if name == "upper" else ""
            raise PositionError(
                f"row {row}: {name} is {array[row].tolist()}, expected {low} to {high}{hint}"
            )


def _integers(name: str, given: ArrayLike) -> NDArray[Any]:
    kinds = "iub" if name == "yahtzee_50" else "iu"
    with suppress(ValueError):  # ragged
        array = np.asarray(given)
        if not array.size or array.dtype.kind in kinds:
            return array
    if isinstance(given, list | tuple):
        for row, found in enumerate(given):
            if not _is_integer_row(found, (DICE_PER_ROLL,) if name == "dice" else (), kinds):
                expected = "five integers" if name == "dice" else "an integer in range"
                raise PositionError(f"row {row}: {name} is {quoted(found)}, expected {expected}")
    found = f"an array of {given.dtype}" if hasattr(given, "dtype") else quoted(given)
    raise PositionError(f"{name} is {found}, expected integers")


def _is_integer_row(found: Any, shape: tuple[int, ...], kinds: str) -> bool:
    try:
        row = np.asarray(found)
    except ValueError:
        return False
    return row.shape == shape and row.dtype.kind in kinds and bool(np.all(row < 2**62))


def _answer(
    method: Callable[[Batch, NDArray[np.int64], _Out], int],
    rules: Rules,
    values: NDArray[np.float64],
    arrays: list[NDArray[Any]],
    out: _Out,
    threads: int | None,
) -> _Out:
    model = model_for(rules, chosen_kernel())
    pieces = chunks(0, len(out), _ROWS_PER_CHUNK)
    bad_rows: list[int] = []

    def work(batch: Batch, start: int, stop: int) -> None:
        if bad_rows and start > min(bad_rows):
            return
        columns = [column for array in arrays for column in np.atleast_2d(array[start:stop].T)]
        fields = np.empty((len(columns), stop - start), np.int64)
        for field, column in zip(fields, columns, strict=True):
            field[:] = column
        bad_row = method(batch, fields, out[start:stop])  # type: ignore[arg-type]
        if bad_row >= 0:
            bad_rows.append(start + bad_row)

    count = max(1, min(checked_threads(threads), len(pieces)))
    run_layers([pieces], [partial(work, Batch(model, values)) for _ in range(count)])
    if bad_rows:
        _refuse(rules, arrays, min(bad_rows))
    return out


def _refuse(rules: Rules, arrays: list[NDArray[Any]], row: int) -> NoReturn:
    check_row(rules, arrays, row)
    raise PositionError(f"row {row}: the card is full, so there is no move to make")
