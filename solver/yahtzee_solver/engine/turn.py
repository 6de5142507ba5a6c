"""One state's turn, solved from the worth of each way that it can end."""

from collections.abc import Callable
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver._native.turn import TurnSolver
from yahtzee_solver.engine.kernels import rule_tables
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
        self.endings = Endings(*solver.endings())
        self.worths = worths_of(state, self.endings)
        self.value = solver.solve(self.worths, are_chances)
        self.action_values = solver.action_values
        self.every_move = solver.every_move
        self.ending_chances = solver.ending_chances
