"""Actions in order of value, with ties broken the same way everywhere."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations_with_replacement

from yahtzee_solver._native.lookup import TIE_TOLERANCE, plain_roll
from yahtzee_solver.game.actions import Action, Keep, Score
from yahtzee_solver.game.dice import DICE_PER_ROLL, FACES, ROLL_INDEX, DiceLike, sorted_roll
from yahtzee_solver.game.rules import Rules

# The kernels number an action by its node in the lattice, or by FIRST_BOX + its box.
NODES = tuple(
    dice for size in range(DICE_PER_ROLL + 1) for dice in combinations_with_replacement(FACES, size)
)
KEEPS = tuple(map(Keep.of_sorted, NODES))
NODE_OF = {dice: node for node, dice in enumerate(NODES)}
FIRST_BOX = len(NODES)
FIRST_ROLL_NODE = len(NODES) - len(ROLL_INDEX)


@dataclass(frozen=True, slots=True)
class RankedAction:
    """An action, its value, and how far that falls short of the best (0 for a tie)."""

    action: Action
    value: float
    loss: float


@lru_cache(maxsize=64)
def numbered_actions(rules: Rules) -> tuple[Action, ...]:
    return (*KEEPS, *map(Score, rules.boxes))


def roll_index(dice: DiceLike) -> int:
    roll = plain_roll(dice)
    return roll if roll >= 0 else ROLL_INDEX[sorted_roll(dice)]


def ranked(
    values: Mapping[Action, float],
    tolerance: Callable[[float], float] = lambda value: TIE_TOLERANCE,
) -> list[RankedAction]:
    """Sort actions that come in tie order, best first. Tied ones stay in that order."""
    best = max(values.values())
    leaders: dict[float, float] = {}  # for each value, the highest that it ties with
    leader = best
    for value in sorted(values.values(), reverse=True):
        if value < leader - tolerance(leader):
            leader = value
        leaders[value] = leader
    rows = [RankedAction(action, value, best - leaders[value]) for action, value in values.items()]
    return sorted(rows, key=lambda row: -leaders[row.value])
