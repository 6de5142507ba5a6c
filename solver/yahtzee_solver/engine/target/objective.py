"""The objective of reaching a target."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.backward import Effort
from yahtzee_solver.engine.objective import ChanceObjective, Objective
from yahtzee_solver.engine.target.cache import TargetCache
from yahtzee_solver.engine.target.size import points_ceiling
from yahtzee_solver.engine.turn import Endings, Worths
from yahtzee_solver.game.state import State


class Target(ChanceObjective):
    """An ending is worth the best chance of earning the rest of `need` after it."""

    def __init__(
        self, need: int, goal: str, cache: TargetCache, average: Objective, effort: Effort
    ) -> None:
        self.need, self.goal, self._cache, self._effort = need, goal, cache, effort
        self.tie_breaker: Objective = average

    def worths(self, state: State, endings: Endings) -> Worths:
        return self._chances(state, np.array(endings[2:]))

    def value(self, state: State) -> float:
        if self._cache.kept(state, self.need) is None and self._is_open(state):
            certain, possible = self._cache.points_range(state, self.need, self._effort)
            if not certain < self.need <= possible:
                return float(self.need <= certain)
        return float(self._chances(state, np.array([(0, *state.cell)], np.int32).T)[0])

    def after(self, points: int) -> "Target":
        return Target(self.need - points, self.goal, self._cache, self.tie_breaker, self._effort)

    def final_values(self, totals: NDArray[Any]) -> NDArray[Any]:
        return totals >= self.need

    def _is_open(self, state: State) -> bool:
        return 0 < self.need <= points_ceiling(state)

    def _chances(self, state: State, endings: NDArray[np.int32]) -> Worths:
        table = self._cache.kept(state, self.need)
        if table is None and not self._is_open(state):
            return np.full(endings.shape[1], float(self.need <= 0))
        table = table or self._cache.covering(state, self.need, self._effort)
        return table.read(self.need, endings)
