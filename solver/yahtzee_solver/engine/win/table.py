"""The exact chance of winning, in every position that can follow one of two players."""

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver._native.duel import DuelChances, DuelIndex, DuelSolver
from yahtzee_solver.engine.backward import run_solve
from yahtzee_solver.engine.cache import OpenTable
from yahtzee_solver.engine.target.table import Bounds
from yahtzee_solver.engine.threads import chunks
from yahtzee_solver.engine.win.contest import Contest
from yahtzee_solver.engine.win.size import bytes_of
from yahtzee_solver.rules.rules import Rules

_PAIRS_PER_CHUNK = 200


class DuelTable(OpenTable):
    """A solved duel. A tie is worth `tie`: a half, or less against several who have finished."""

    def __init__(
        self, rules: Rules, tie: float, index: DuelIndex, chances: NDArray[np.float32]
    ) -> None:
        self.rules, self.tie, self.index, self.chances = rules, tie, index, chances
        self.reader, self.nbytes = DuelChances(index, chances), bytes_of(index)

    def covers(self, duel: Contest, tie: float) -> bool:
        (theirs,), (lead,) = duel.others, duel.leads
        is_same_game = tie == self.tie and duel.mine.rules == self.rules
        return is_same_game and self.index.covers(duel.mine.cell, theirs.cell, -lead)


def plan_duel(duel: Contest) -> DuelIndex:
    """Work out which chances a duel needs. Their number is known before any is solved."""
    rules, (theirs,), (lead,) = duel.mine.rules, duel.others, duel.leads
    mine, other = (Bounds(state).reach(rules, state) for state in (duel.mine, theirs))
    return DuelIndex(mine, other, -lead)


def solve_duel(rules: Rules, index: DuelIndex, tie: float) -> DuelTable:
    index.start_of_each_pair()
    chances = np.empty(index.size, np.float32)
    plies = index.layers()
    layers = [chunks(a, b, max(1, _PAIRS_PER_CHUNK // pairs)) for a, b, pairs in plies]
    run_solve(layers, lambda: DuelSolver(index, chances, tie), "Solving the duel", "states")
    return DuelTable(rules, tie, index, chances)
