"""Look-ups on arrays: feeding the kernel a chunk at a time."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from yahtzee_solver._native.batch import Batch
from yahtzee_solver.engine.arrays import check_row, check_rows, checked_arrays
from yahtzee_solver.engine.average.values import Values
from yahtzee_solver.engine.games import Games
from yahtzee_solver.engine.threads import checked_threads, chunks, run_layers
from yahtzee_solver.engine.ties import without_ties
from yahtzee_solver.errors import PositionError
from yahtzee_solver.game.action_columns import column_count

# Inputs are widened a chunk at a time, so only the output grows with the batch. With a power of
# two, a position's fields would all fall in one set of the processor's cache.
_ROWS_PER_CHUNK = 4000


def state_values(
    values: Values, given: Sequence[ArrayLike | None], threads: int | None
) -> NDArray[np.float64]:
    arrays = checked_arrays(values.rules, given)
    out = np.empty(len(arrays[0]))
    _answer(Batch.state_values, values, arrays, [out], threads)
    return out


def action_values(
    values: Values, given: Sequence[ArrayLike | None], threads: int | None
) -> NDArray[np.float64]:
    arrays = checked_arrays(values.rules, given)
    out = np.empty((len(arrays[0]), column_count(values.rules)))
    _answer(Batch.action_values, values, arrays, [out], threads)
    return out


def best_actions(
    values: Values, given: Sequence[ArrayLike | None], threads: int | None
) -> NDArray[np.int64]:
    arrays = checked_arrays(values.rules, given)
    out = np.empty(len(arrays[0]), np.int64)
    _answer(Batch.best_actions, values, arrays, [out], threads)
    return out


def label(
    values: Values, arrays: Sequence[NDArray[Any]]
) -> tuple[NDArray[np.float64], NDArray[np.int64]]:
    """Return both `action_values` and `best_actions`."""
    rows = len(arrays[0])
    outputs = np.empty((rows, column_count(values.rules))), np.empty(rows, np.int64)
    _answer(Batch.label, values, arrays, outputs, threads=1)
    return outputs


def judge(
    values: Values, decisions: Games, best: NDArray[np.int64] | None = None
) -> NDArray[np.float64]:
    """Return what each decision's action loses, 0 for a tie. `best` gets the best one's number."""
    losses = np.empty(len(decisions))
    bad_row = values.batch(decisions["filled"]).judge(decisions, losses, best)
    assert bad_row < 0, "a decision is made on a card with an open box"
    return without_ties(losses)


def _answer(
    method: Callable[..., int],
    values: Values,
    arrays: Sequence[NDArray[Any]],
    outputs: Sequence[NDArray[Any]],
    threads: int | None,
) -> None:
    rows = len(arrays[0])
    pieces = chunks(0, rows, _ROWS_PER_CHUNK)
    bad_rows: list[int] = []

    def work(batch: Batch, start: int, stop: int) -> None:
        if bad_rows and start > min(bad_rows):
            return
        columns = [column for array in arrays for column in np.atleast_2d(array[start:stop].T)]
        columns.insert(3, columns.pop())  # the spare rolls belong to the state
        fields = np.empty((len(columns), stop - start), np.int64)
        for field, column in zip(fields, columns, strict=True):
            field[:] = column
        bad_row = method(batch, fields, *(out[start:stop] for out in outputs))
        if bad_row >= 0:
            bad_rows.append(start + bad_row)

    count = max(1, min(checked_threads(threads), len(pieces)))
    run_layers([pieces], [partial(work, values.batch(arrays[0])) for _ in range(count)])
    if bad_rows:
        row = min(bad_rows)
        check_row(values.rules, arrays, row)
        if arrays[0][row] == values.rules.all_filled:
            raise PositionError(f"row {row}: the card is full, so there is no move to make")
        check_rows(values.rules, arrays)  # before a solve of the subtotals that no game reaches
        whole = values.with_every_subtotal(int(np.bitwise_and.reduce(arrays[0])))
        assert whole is not values
        _answer(method, whole, arrays, outputs, threads)
