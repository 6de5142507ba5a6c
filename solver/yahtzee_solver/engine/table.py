"""A solved rule set, and every question that it answers."""

import os
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from yahtzee_solver._native.lookup import Lookup
from yahtzee_solver.engine import batch
from yahtzee_solver.engine.kernels import chosen_kernel, model_for, table_shape
from yahtzee_solver.engine.ranking import (
    FIRST_ROLL_NODE,
    RankedAction,
    numbered_actions,
    ranked,
    roll_index,
)
from yahtzee_solver.engine.storage import read_table, write_table
from yahtzee_solver.errors import TableError
from yahtzee_solver.game.actions import Action, Score
from yahtzee_solver.game.dice import ROLLS, DiceLike
from yahtzee_solver.game.names import read_box
from yahtzee_solver.game.rules import Rules
from yahtzee_solver.game.state import State, check_action, checked_rolls_left, checked_state


class Table:
    """The expected points to come in every state, under optimal play. Safe to share in threads.

    Get one from `solve`, `get_table` or `Table.load`. `values` is a read-only array with the axes
    (yahtzee_50, filled, upper). The single look-ups are those of the same name in the package, and
    raise `TableError` for a state under other rules.
    """

    def __init__(self, rules: Rules, values: NDArray[np.float64]) -> None:
        if not isinstance(rules, Rules) or getattr(values, "shape", None) != table_shape(rules):
            raise TableError("a table comes from solve, get_table or Table.load")
        self._lookup = Lookup(model_for(rules, chosen_kernel(one_lane=True)), values)
        self._rules = rules
        self._values = values
        self._actions = numbered_actions(rules)
        values.flags.writeable = False

    @property
    def rules(self) -> Rules:
        return self._rules

    @property
    def values(self) -> NDArray[np.float64]:
        return self._values

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Table":
        """Read a table file, or raise `TableError` with the reason that it cannot be trusted."""
        return Table(*read_table(path))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the table as HDF5. If that fails, with `TableError`, an old file stays whole."""
        write_table(path, self._rules, self._values)

    def best_action(
        self,
        state: State,
        dice: DiceLike,
        rolls_left: int | None = None,
        *,
        single_turn: bool = False,
    ) -> Action:
        """Return the move with the highest expected score."""
        lookup = self._lookup_for(state, single_turn)
        rolls_left = checked_rolls_left(state, rolls_left)
        return self._actions[lookup.best_action(state.cell, roll_index(dice), rolls_left)]

    def rank_actions(
        self,
        state: State,
        dice: DiceLike,
        rolls_left: int | None = None,
        *,
        single_turn: bool = False,
    ) -> list[RankedAction]:
        """Return every legal move but keeping all five, best first."""
        lookup = self._lookup_for(state, single_turn)
        roll = roll_index(dice)
        values = lookup.action_values(state.cell, roll, checked_rolls_left(state, rolls_left))
        values.pop(FIRST_ROLL_NODE + roll, None)
        return ranked({self._actions[number]: value for number, value in values.items()})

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
        lookup = self._lookup_for(state, single_turn)
        roll = roll_index(dice)
        rolls_left = checked_rolls_left(state, rolls_left)
        check_action(state, ROLLS[roll], rolls_left, action)
        if isinstance(action, Score):
            action = Score(read_box(action.box, self._rules.boxes))
        values = lookup.action_values(state.cell, roll, rolls_left)
        return next(value for number, value in values.items() if self._actions[number] == action)

    def expected_remaining(self, state: State, *, single_turn: bool = False) -> float:
        """Return the expected points to come, before the turn's first roll."""
        lookup = self._lookup_for(state, single_turn)
        if single_turn:
            return lookup.turn_value(state.cell)
        filled, upper, yahtzee_50 = state.cell
        return float(self._values[int(yahtzee_50), filled, upper])

    def state_values(
        self,
        filled: ArrayLike,
        upper: ArrayLike,
        yahtzee_50: ArrayLike,
        *,
        threads: int | None = None,
    ) -> NDArray[np.float64]:
        """Return `expected_remaining` for n states, as (n,). Bit b of `filled` is box b."""
        return batch.state_values(self._rules, self._values, (filled, upper, yahtzee_50), threads)

    def action_values(
        self,
        filled: ArrayLike,
        upper: ArrayLike,
        yahtzee_50: ArrayLike,
        dice: ArrayLike,
        rolls_left: ArrayLike,
        *,
        threads: int | None = None,
    ) -> NDArray[np.float64]:
        """Return the value of every move in n positions, as (n, 32 + boxes); illegal is -inf.

        `dice` is (n, 5), in any order. Column k < 32 keeps the dice whose position's bit is set
        in k, and column 32 + b scores box b.
        """
        arrays = filled, upper, yahtzee_50, rolls_left, dice
        return batch.action_values(self._rules, self._values, arrays, threads)

    def best_actions(
        self,
        filled: ArrayLike,
        upper: ArrayLike,
        yahtzee_50: ArrayLike,
        dice: ArrayLike,
        rolls_left: ArrayLike,
        *,
        threads: int | None = None,
    ) -> NDArray[np.int64]:
        """Return the column of `best_action` for n positions, as (n,)."""
        arrays = filled, upper, yahtzee_50, rolls_left, dice
        return batch.best_actions(self._rules, self._values, arrays, threads)

    def _lookup_for(self, state: State, single_turn: bool) -> Lookup:
        rules = checked_state(state).rules
        if rules is not self._rules and rules != self._rules:
            raise TableError(f"the table is for {self._rules}, but the position is under {rules}")
        return single_turn_table(rules)._lookup if single_turn else self._lookup

    def __reduce__(self) -> tuple[Any, ...]:
        return Table, (self._rules, self._values)

    def __repr__(self) -> str:
        return f"<Table for {self._rules}: {self._values[0, 0, 0]:.4f} from an empty card>"


@lru_cache(maxsize=8)
def single_turn_table(rules: Rules) -> Table:
    """A single turn is a game with nothing after it. Untouched zeros take up no memory."""
    return Table(rules, np.zeros(table_shape(rules)))
