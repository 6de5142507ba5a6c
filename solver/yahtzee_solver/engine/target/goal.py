"""The goal of reaching a target."""

from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.engine import current_engine
from yahtzee_solver.engine.goal import ChanceGoal
from yahtzee_solver.engine.target.size import points_ceiling, points_floor
from yahtzee_solver.engine.turn import Endings, Worths
from yahtzee_solver.errors import YahtzeeError, counted, whole_number
from yahtzee_solver.game.scorecard import Scorecard, checked_card
from yahtzee_solver.game.state import State
from yahtzee_solver.limits import MAX_NEED


@dataclass
class Target(ChanceGoal):
    """An ending is worth the best chance of earning the rest of the need after it."""

    need: int
    total: int  # of the card that has this need
    words: str
    target: int | None = None

    @staticmethod
    def read(state: State, need: int | None, target: int | None) -> "Target":
        state.rules.refuse_columns("chance of a target")
        if (need is None) == (target is None):
            raise YahtzeeError("expected either need, the points to come, or target, a final total")
        if target is None:
            need = whole_number(need, "need", -MAX_NEED, MAX_NEED)
            is_reached = need <= 0 and need <= points_floor(state)
            words = "a total that is already reached" if is_reached else counted(need, "more point")
            return Target(need, state.total if isinstance(state, Scorecard) else 0, words)
        total = checked_card(state, "a target").total
        target = whole_number(target, "the target", -MAX_NEED, MAX_NEED)
        return Target(target - total, total, f"reaching {target:,}", target)

    def worths(self, state: State, endings: Endings) -> Worths:
        targets = current_engine().targets
        table = targets.kept(state, self.need)
        if table is None and not self._is_open(state):
            return np.full(len(endings.box), float(self.need <= points_floor(state)))
        return (table or targets.covering(state, self.need)).read(self.need, endings)

    def value(self, state: State) -> float:
        targets = current_engine().targets
        if targets.kept(state, self.need) is None and self._is_open(state):
            certain, possible = targets.points_range(state, self.need)
            if not certain < self.need <= possible:
                return float(self.need <= certain)
        return self.worth_of(state)

    def points_needed(self) -> tuple[int, str] | None:
        return (
            (self.need, f"You need {counted(self.need, 'more point')}") if self.need > 0 else None
        )

    def json_keys(self) -> dict[str, object]:
        return {"need": self.need}

    def with_total(self, total: int) -> "Target":
        return replace(self, need=self.need + self.total - total, total=total)

    def final_outcomes(self, totals: NDArray[Any]) -> NDArray[Any]:
        return totals >= self.total + self.need

    def _is_open(self, state: State) -> bool:
        return points_floor(state) < self.need <= points_ceiling(state)
