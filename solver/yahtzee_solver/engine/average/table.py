"""A solved rule set, and every question that it answers."""

import os
from math import prod
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from yahtzee_solver.engine.average import batch
from yahtzee_solver.engine.average.solving import new_store
from yahtzee_solver.engine.average.values import AVERAGES, Values
from yahtzee_solver.engine.files.folder import table_file
from yahtzee_solver.engine.files.value_file import read_values, write_values
from yahtzee_solver.engine.goal import THIS_TURN, Average
from yahtzee_solver.engine.ranking import Ranking, rank, value_of
from yahtzee_solver.engine.work import is_kept_whole, place_count
from yahtzee_solver.errors import TableError, TooLargeError
from yahtzee_solver.game.actions import Action
from yahtzee_solver.game.state import State, checked_state
from yahtzee_solver.limits import MAX_CELLS
from yahtzee_solver.notation.dice import DiceLike
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.safe_files import check_output


class Table:
    """The expected points to come in every state, under optimal play. Safe to share in threads.

    Get one from `solve`, `get_table` or `Table.load`. `values` is a read-only array with the axes
    (yahtzee_50, filled, upper), and with spare rolls one for those in front. It holds NaN for a
    count that a card cannot have. For a large game, it takes another solve.

    The single look-ups are those of the same name in the package. They raise `TableError` for a
    state under other rules.
    """

    def __init__(self, rules: Rules, values: Values) -> None:
        if not isinstance(values, Values):
            raise TableError("a table comes from solve, get_table or Table.load")
        self._rules, self._values = rules, values
        self._goals = Average(lambda state: values), THIS_TURN

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def values(self) -> NDArray[np.float64]:
        read_only = _by_cell(self._values)
        read_only.flags.writeable = False
        return read_only

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Table":
        """Read a table file, or raise `TableError` with the reason that it cannot be trusted.

        A large one is read and checked as its parts are needed, so a look-up may raise it too.
        """
        values = read_values(path, AVERAGES)
        return Table(values.rules, values)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the table as HDF5, or raise `TableError`. It replaces only another such table."""
        check_output(path, table_file(AVERAGES.format))
        is_whole = is_kept_whole(self._rules)
        write_values(path, self._values.with_every_subtotal() if is_whole else self._values)

    def best_action(
        self,
        state: State,
        dice: DiceLike,
        rolls_left: int | None = None,
        *,
        single_turn: bool = False,
    ) -> Action:
        """Return the move with the highest expected score."""
        values = self._goal(state, single_turn).values_for(state)
        return values.best_action(state, dice, rolls_left)

    def rank_actions(
        self,
        state: State,
        dice: DiceLike,
        rolls_left: int | None = None,
        *,
        single_turn: bool = False,
    ) -> Ranking:
        """Return every legal move but keeping all the dice, best first."""
        return rank(self._goal(state, single_turn), state, dice, rolls_left)

    def action_value(
        self,
        state: State,
        dice: DiceLike,
        action: Action,
        rolls_left: int | None = None,
        *,
        single_turn: bool = False,
    ) -> float:
        """Return the expected points to come after this move, or raise `IllegalMoveError`."""
        return value_of(self._goal(state, single_turn), state, dice, action, rolls_left)

    def expected_remaining(self, state: State, *, single_turn: bool = False) -> float:
        """Return the expected points to come, before the turn's first roll."""
        return self._goal(state, single_turn).value(state)

    def state_values(
        self,
        filled: ArrayLike,
        upper: ArrayLike,
        yahtzee_50: ArrayLike,
        spare: ArrayLike | None = None,
        *,
        threads: int | None = None,
    ) -> NDArray[np.float64]:
        """Return `expected_remaining` for n states, as (n,). Bit b of `filled` is box b."""
        return batch.state_values(self._values, (filled, upper, yahtzee_50, spare), threads)

    def action_values(
        self,
        filled: ArrayLike,
        upper: ArrayLike,
        yahtzee_50: ArrayLike,
        dice: ArrayLike,
        rolls_left: ArrayLike,
        spare: ArrayLike | None = None,
        *,
        threads: int | None = None,
    ) -> NDArray[np.float64]:
        """Return the value of every move in n positions, as (n, columns); illegal is -inf.

        With d dice, `dice` is (n, d), in any order. Column k < 2**d keeps the dice whose position's
        bit is set in k, and column 2**d + b scores box b.
        """
        arrays = filled, upper, yahtzee_50, dice, rolls_left, spare
        return batch.action_values(self._values, arrays, threads)

    def best_actions(
        self,
        filled: ArrayLike,
        upper: ArrayLike,
        yahtzee_50: ArrayLike,
        dice: ArrayLike,
        rolls_left: ArrayLike,
        spare: ArrayLike | None = None,
        *,
        threads: int | None = None,
    ) -> NDArray[np.int64]:
        """Return the column of `best_action` for n positions, as (n,)."""
        arrays = filled, upper, yahtzee_50, dice, rolls_left, spare
        return batch.best_actions(self._values, arrays, threads)

    def _goal(self, state: State, single_turn: bool) -> Average:
        rules = checked_state(state).rules
        if rules is not self._rules and rules != self._rules:
            raise TableError(f"the table is for {self._rules}, but the position is under {rules}")
        return self._goals[bool(single_turn)]

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickled, (self._rules, self._values.store.is_whole, self._values.read_all())

    def __repr__(self) -> str:
        start = self._values.at(State(self._rules))
        return f"<Table for {self._rules}: {start:.4f} from an empty card>"


def _by_cell(values: Values) -> NDArray[np.float64]:
    """Return the values with an axis for each part of a state."""
    rules, shape = values.rules, values.rules.settings.table_shape()
    if not rules.has_spare_rolls:
        return values.with_every_subtotal().read_all().reshape(shape)
    if (cells := place_count(rules)) > MAX_CELLS:
        raise TooLargeError(
            f"every cell under {rules.name} makes {cells:,}, and the limit for one array is "
            f"{MAX_CELLS:,}; ask state_values for those that you need",
            8 * cells,
        )
    whole, subtotals = values.with_every_subtotal(), shape[-1]
    starts = whole.store.card_starts(1)
    rows = whole.array.reshape(-1, subtotals)
    found = np.full((cells // prod(shape), len(starts) - 1, subtotals), np.nan)
    for spare, by_card in enumerate(found):
        is_possible = np.diff(starts) > spare * subtotals
        by_card[is_possible] = rows[starts[:-1][is_possible] // subtotals + spare]
    return found.reshape(-1, *shape)


def _unpickled(rules: Rules, is_whole: bool, array: NDArray[Any]) -> Table:
    return Table(rules, Values(rules, new_store(rules, 0, is_whole), array))
