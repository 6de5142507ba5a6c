"""Sizing the array of a table of averages, and solving it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver._native.cards import CardIndex
from yahtzee_solver._native.solve import AVERAGE, Solver
from yahtzee_solver._native.store import ValueStore
from yahtzee_solver.engine.backward import solve_backward
from yahtzee_solver.engine.kernels import rule_tables
from yahtzee_solver.engine.work import cell_count
from yahtzee_solver.errors import TooLargeError, counted
from yahtzee_solver.limits import MAX_TABLE_BYTES
from yahtzee_solver.rules.rules import Rules

# Under a millisecond: long beside a call from Python, short beside most layers.
_CARDS_PER_CHUNK = 48
# A larger table is kept in float32, whose values are within 0.001.
_MOST_CELLS_IN_FLOAT64 = 250_000_000


def new_store(rules: Rules, root: int, whole: bool, ignores_spare: bool = False) -> ValueStore:
    """Lay out the states that can follow the filled boxes `root`, or raise `TooLargeError`."""
    store = ValueStore(CardIndex(rule_tables(rules), root), whole, ignores_spare)
    if (size := bytes_of(store)) > MAX_TABLE_BYTES:
        boxes = counted(len(rules.boxes) - root.bit_count(), "box")
        raise TooLargeError(
            f"the averages under {rules.name} with {boxes} open take {size / 1e9:,.1f} GB"
            f"{' with every subtotal' * whole}, and the limit is {MAX_TABLE_BYTES / 1e9:g} GB; "
            "ask later in the game",
            size,
        )
    return store


def zeros_for(store: ValueStore) -> NDArray[Any]:
    return np.zeros(store.size, _number_type(store))


def bytes_of(store: ValueStore) -> int:
    return store.size * _number_type(store).itemsize


def is_rounded(rules: Rules) -> bool:
    """Return whether the game's table is in float32. Get this through `rules.derived`."""
    if cell_count(rules) <= _MOST_CELLS_IN_FLOAT64:
        return False
    return ValueStore(CardIndex(rule_tables(rules)), False).size > _MOST_CELLS_IN_FLOAT64


def solve_store(
    rules: Rules, store: ValueStore, title: str, dice_fall: int = AVERAGE, extra_bonus: float = 0
) -> None:
    """Fill the array that the store holds with the points to come. `title` heads the bar."""
    solve_backward(
        rules,
        store.cards.root,
        lambda order: Solver(store, order, dice_fall, extra_bonus),
        _CARDS_PER_CHUNK,
        f"Solving {title}",
    )


def _number_type(store: ValueStore) -> np.dtype[Any]:
    return np.dtype(np.float32 if store.size > _MOST_CELLS_IN_FLOAT64 else np.float64)
