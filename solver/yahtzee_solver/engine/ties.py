"""Which of several equally good moves is played. cython_ext/turn/ties.pxd is the kernels' twin.

Moves whose chances tie go on to be compared by their points. Of moves whose points tie, the first
is played: boxes in card order, then keeps of more dice, then of lower faces.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.limits import CHANCE_TIE, POINTS_TIE


class MoveValue(NamedTuple):
    value: float  # under the goal
    points: float  # expected, whatever the goal


class Verdict(NamedTuple):
    """How far a move falls short of another. It loses points only if the two are tied."""

    is_tied: bool
    loss: float
    points_lost: float

    @property
    def is_mistake(self) -> bool:
        return bool(self.loss or self.points_lost)


def lowest_tie(best: Any, is_chance: bool = False) -> Any:
    """Return the lowest value, or array, that ties with the best. A chance of 1 has no ties."""
    return best - (best * CHANCE_TIE * (best != 1) if is_chance else POINTS_TIE)


def shortfall(value: float, best: float, is_chance: bool = False) -> float:
    return best - value if value < lowest_tie(best, is_chance) else 0.0


def without_ties(losses: NDArray[np.float64]) -> NDArray[np.float64]:
    """Make the losses of points that are ties 0."""
    return np.where(losses > POINTS_TIE, losses, 0)


def compare(move: MoveValue, rival: MoveValue, is_chance: bool) -> Verdict:
    is_tied = not shortfall(min(move.value, rival.value), max(move.value, rival.value), is_chance)
    points_lost = shortfall(move.points, rival.points) if is_tied and is_chance else 0.0
    return Verdict(is_tied, shortfall(move.value, rival.value, is_chance), points_lost)


def best_first(values: Mapping[int, float], is_chance: bool) -> list[tuple[int, float, float]]:
    """Return each action with its value and loss. Those that tie stay in the order given."""
    leader = best = max(values.values())
    leaders: dict[int, float] = {}  # for each action, the highest value that it ties with
    enough = lowest_tie(leader, is_chance)
    for action in sorted(values, key=values.__getitem__, reverse=True):
        if (value := values[action]) < enough:
            leader, enough = value, lowest_tie(value, is_chance)
        leaders[action] = leader
    in_order = sorted(values, key=leaders.__getitem__, reverse=True)
    return [(action, values[action], best - leaders[action]) for action in in_order]
