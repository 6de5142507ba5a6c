"""The best chance of each target, in every state that can follow one."""

from math import prod
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver._native.chances import TargetSolver, read_chances
from yahtzee_solver._native.needs import NeedIndex
from yahtzee_solver._native.reach import Reach
from yahtzee_solver._native.solve import BEST, WORST
from yahtzee_solver.engine.average.solve import solve_values
from yahtzee_solver.engine.backward import Effort, solve_backward
from yahtzee_solver.engine.kernels import rule_tables
from yahtzee_solver.engine.monitor import announce
from yahtzee_solver.game.state import State
from yahtzee_solver.rules.rules import Rules

_CARDS_PER_CHUNK = 2


class Bounds:
    """The points that can be made sure of, and the most that can come, in each state from `root`.

    They are solved for the worst and the best dice, in whole numbers, which float64 holds exactly.
    """

    def __init__(self, root: State, effort: Effort) -> None:
        self.rules, self.filled = root.rules, root.cell[0]
        cells = 2 * prod(self.rules.settings.table_shape(self.filled))
        announce(self.rules, (Bounds, self.filled), cells)
        self._certain, self._possible = (
            solve_values(self.rules, effort, self.filled, luck=luck).astype(np.uint16)
            for luck in (WORST, BEST)
        )

    def at(self, root: State) -> tuple[int, int]:
        place = int(root.yahtzee_50), 0, root.upper
        return int(self._certain[place]), int(self._possible[place])

    def index(self, root: State, need: int) -> NeedIndex:
        """Work out which chances a question needs. Their size is known before any is solved."""
        return NeedIndex(rule_tables(self.rules), root.cell, need, self._certain, self._possible)

    def reach(self, rules: Rules, root: State) -> Reach:
        """List the states that can follow the root, with these bounds."""
        return Reach(rule_tables(rules), root.cell, self._certain.ravel(), self._possible.ravel())


class TargetTable(NamedTuple):
    """Covers `need` and every lower one at the root, and whatever play can make of those."""

    root: State
    need: int
    needs: NeedIndex
    chances: NDArray[np.float32]

    @property
    def nbytes(self) -> int:
        return self.needs.nbytes

    def covers(self, state: State, need: int) -> bool:
        return state.rules == self.root.rules and self.needs.covers(state.cell, need)

    def read(self, need: int, endings: NDArray[np.int32]) -> NDArray[np.float64]:
        """`endings` is (4, n): the points earned towards the need, and the cell then reached."""
        chances = np.empty(endings.shape[1])
        read_chances(self.needs, self.chances, need, endings, chances)
        return chances


def solve_targets(root: State, need: int, needs: NeedIndex, effort: Effort) -> TargetTable:
    chances = np.empty(needs.size, np.float32)
    solve_backward(
        root.rules,
        root.cell[0],
        lambda order: TargetSolver(needs, chances, order),
        _CARDS_PER_CHUNK,
        effort,
        f"Solving targets up to {need}",
    )
    return TargetTable(root, need, needs, chances)
