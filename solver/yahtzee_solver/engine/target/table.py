"""The best chance of each target, in every state that can follow one."""

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver._native.chances import TargetSolver, read_chances
from yahtzee_solver._native.needs import NeedIndex
from yahtzee_solver._native.reach import Reach
from yahtzee_solver._native.solve import BEST, WORST
from yahtzee_solver.engine.average.solving import new_store, solve_store, zeros_for
from yahtzee_solver.engine.backward import solve_backward
from yahtzee_solver.engine.cache import OpenTable
from yahtzee_solver.engine.kernels import rule_tables
from yahtzee_solver.engine.turn import Endings
from yahtzee_solver.game.state import State
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.rules.scoring import Cell

_CARDS_PER_CHUNK = 2


class Bounds(OpenTable):
    """The points that can be made sure of, and the most that can come, in each state from `root`.

    They are solved for the worst and the best dice, in whole numbers, which float64 holds exactly.
    """

    def __init__(self, root: State) -> None:
        self.rules, self.filled = root.rules, root.cell.filled
        self._lift = rule_tables(self.rules).lift  # in both arrays, as the kernels take them
        self._certain, self._possible = self._solved(WORST), self._solved(BEST)
        self.nbytes = self._certain.nbytes + self._possible.nbytes
        self._sizes: dict[Cell, tuple[int, int]] = {}

    def at(self, root: State) -> tuple[int, int]:
        place = int(root.yahtzee_50), 0, root.upper
        return int(self._certain[place]) - self._lift, int(self._possible[place]) - self._lift

    def index(self, root: State, need: int) -> NeedIndex:
        """Work out which chances a question needs. Their size is known before any is solved."""
        return NeedIndex(rule_tables(self.rules), root.cell, need, self._certain, self._possible)

    def size_of_every_need(self, root: State) -> tuple[int, int]:
        """Return the chances and the bytes of a table of every need at the root."""
        if root.cell not in self._sizes:
            needs = self.index(root, self.at(root)[1])
            self._sizes[root.cell] = needs.size, needs.nbytes
        return self._sizes[root.cell]

    def reach(self, rules: Rules, root: State) -> Reach:
        """List the states that can follow the root, with these bounds."""
        return Reach(rule_tables(rules), root.cell, self._certain.ravel(), self._possible.ravel())

    def _solved(self, dice_fall: int) -> NDArray[np.uint16]:
        """Return each state's points to come if the worst, or the best, roll comes every time.

        Rolling again then changes nothing, so one value serves every count of spare rolls.
        """
        store = new_store(self.rules, self.filled, whole=True, ignores_spare=True)
        store.hold(points := zeros_for(store))
        solve_store(self.rules, store, "the range of scores", dice_fall)
        return np.resize((points + self._lift).astype(np.uint16), store.cards.shape)


class TargetTable(OpenTable):
    """The chances of `need` and every lower one at the root, and of all that can follow."""

    def __init__(
        self, root: State, need: int, needs: NeedIndex, chances: NDArray[np.float32]
    ) -> None:
        self.rules, self.root = root.rules, root
        self.need, self.needs, self.chances, self.nbytes = need, needs, chances, needs.nbytes

    def covers(self, state: State, need: int) -> bool:
        return state.rules == self.root.rules and self.needs.covers(state.cell, need)

    def read(self, need: int, endings: Endings) -> NDArray[np.float64]:
        chances = np.empty(len(endings.box))
        read_chances(self.needs, self.chances, need, endings.earned_and_cells(), chances)
        return chances


def solve_targets(root: State, need: int, needs: NeedIndex) -> TargetTable:
    chances = np.empty(needs.size, np.float32)
    solve_backward(
        root.rules,
        root.cell.filled,
        lambda order: TargetSolver(needs, chances, order),
        _CARDS_PER_CHUNK,
        f"Solving targets up to {need}",
    )
    return TargetTable(root, need, needs, chances)
