"""One state's turn, solved from the worth of each way that it can end."""

from collections.abc import Callable
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver._native.turn import TurnSolver
from yahtzee_solver.engine.kernels import rule_tables
from yahtzee_solver.engine.ties import lowest_tie
from yahtzee_solver.game.state import State

Worths: TypeAlias = NDArray[np.float64]


class Endings(NamedTuple):
    """Every distinct way to end a turn: a box, its entry, all that is earned, and the next cell."""

    box: NDArray[np.int32]
    points: NDArray[np.int32]
    earned: NDArray[np.int32]
    filled: NDArray[np.int32]
    upper: NDArray[np.int32]
    carry: NDArray[np.int32]

    def earned_and_cells(self) -> NDArray[np.int32]:
        """Return what is earned and the next cell, as the kernels take them: (4, n)."""
        return np.array([self.earned, self.filled, self.upper, self.carry])


class Turn:
    """A solved turn, whose `value` is that before its first roll. kernels.py numbers its actions.

    The methods take a level: the rolls in hand, the spare ones included.
    """

    def __init__(
        self, state: State, worths_of: Callable[[State, Endings], Worths], are_chances: bool
    ) -> None:
        solver = TurnSolver(rule_tables(state.rules, one_lane=True), state.cell)
        self.endings, self._are_chances = Endings(*solver.endings()), are_chances
        self._rolls = len(state.rules.lattice.rolls)
        self.worths = worths_of(state, self.endings)
        self.value = solver.solve(self.worths, are_chances)
        self.action_values = solver.action_values
        self._every_move = solver.every_move
        self.ending_chances = solver.ending_chances

    def policy(self, levels: int, tie_breaker: "Turn | None") -> NDArray[np.uint16]:
        """Return the best action with fewer than `levels` rolls in hand, as (level, roll)."""
        policy = np.zeros((levels, self._rolls), np.uint16)
        for level in range(levels):
            is_best: Any = True
            for turn in filter(None, (self, tie_breaker)):
                actions, values = turn._every_move(level)
                values = np.where(is_best, values, -np.inf)
                is_best = values >= lowest_tie(values.max(axis=1, keepdims=True), turn._are_chances)
            policy[level] = actions[np.arange(len(actions)), is_best.argmax(axis=1)]
        return policy
