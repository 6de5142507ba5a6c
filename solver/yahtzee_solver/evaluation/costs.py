"""Adding up mistakes in groups."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.games import Games, state_of
from yahtzee_solver.engine.kernels import ActionNumbers
from yahtzee_solver.evaluation.habits import Example
from yahtzee_solver.rules.rules import Rules


class Costs:
    """For numbered groups of mistakes: how many, what they lost, and the worst one."""

    def __init__(self, rules: Rules, groups: int) -> None:
        self._rules = rules
        self.counts = np.zeros(groups, np.int64)
        self.totals = np.zeros(groups)
        self.worst = np.zeros(groups)
        self.examples: dict[int, tuple[Any, Any]] = {}  # the worst decision, and the better move

    def add(
        self, groups: NDArray[Any], losses: NDArray[np.float64], wrong: Games, better: NDArray[Any]
    ) -> None:
        np.add.at(self.counts, groups, 1)
        np.add.at(self.totals, groups, losses)
        np.maximum.at(self.worst, groups, losses)
        rows = np.flatnonzero(losses == self.worst[groups])
        examples = zip(wrong[rows], better[rows], strict=True)
        self.examples.update(zip(groups[rows].tolist(), examples, strict=True))

    def costliest_first(self, groups: NDArray[Any]) -> list[int]:
        return sorted(groups.tolist(), key=lambda group: -self.totals[group])

    def worst_of(self, group: int) -> Example:
        return example(self._rules, *self.examples[group], self.worst[group])


def example(rules: Rules, decision: Any, better: int, loss: float) -> Example:
    moves = rules.derived(ActionNumbers).actions
    return Example(
        action=moves[decision["action"]],
        better=moves[better],
        state=state_of(rules, decision),
        total=int(decision["score"]),
        dice=rules.lattice.rolls[decision["roll"]],
        rolls_left=int(decision["rolls_left"]),
        example_loss=float(loss),
    )
