"""The objectives that count points: those of the rest of the game, or of this turn alone."""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.average import batch
from yahtzee_solver.engine.average.values import Values, nothing_later
from yahtzee_solver.engine.games import Games, state_before
from yahtzee_solver.engine.objective import Objective
from yahtzee_solver.engine.turn import Endings, Worths
from yahtzee_solver.game.state import State
from yahtzee_solver.rules.rules import Rules


class Average(Objective):
    """An ending is worth what it earns, plus the expected points after it."""

    def __init__(self, values_for: Callable[[State], Values]) -> None:
        self.values_for = values_for

    def worths(self, state: State, endings: Endings) -> Worths:
        return endings.earned + self.values_for(state).after(state, endings)

    def value(self, state: State) -> float:
        return self.values_for(state).at(state)

    def action_values(self, state: State, roll: int, rolls_left: int) -> dict[int, float]:
        return self.values_for(state).action_values(state, roll, rolls_left)

    def losses(self, rules: Rules, decisions: Games) -> tuple[Worths, NDArray[np.int64]]:
        best = np.empty(len(decisions), np.int64)
        return batch.judge(self.values_for(state_before(rules, decisions)), decisions, best), best


class ThisTurn(Average):
    """An ending is worth what it earns, and no more."""

    def __init__(self) -> None:
        super().__init__(lambda state: state.rules.derived(nothing_later))

    def value(self, state: State) -> float:
        return self.turn(state).value
