"""Where a move leads, if play is at its best from then on."""

from dataclasses import dataclass

import numpy as np

from yahtzee_solver.engine.engine import current_engine
from yahtzee_solver.engine.kernels import ActionNumbers
from yahtzee_solver.engine.objective import Objective
from yahtzee_solver.engine.turn import Endings, Worths
from yahtzee_solver.game.actions import Action
from yahtzee_solver.game.moves import describe_move
from yahtzee_solver.game.state import State
from yahtzee_solver.notation.dice import Dice


@dataclass(frozen=True)
class BoxChance:
    """A box that the turn may end in, with its mean entry if it does. Zeros are listed apart."""

    box: str
    chance: float
    points: float


@dataclass(frozen=True)
class Outlook:
    """`value` and `endings` follow the objective, and `chance` is the value if that is a chance.

    The other figures are for play for the best average: `points_this_turn`, with any bonus earned
    in it, and `points_later` add up to `points_to_come`.
    """

    action: Action
    text: str
    value: float
    points_this_turn: float
    points_later: float
    upper_bonus_chance: float
    endings: list[BoxChance]  # likeliest first
    points_to_come: float
    chance: float | None


class _PlayedTurn:
    """One position's moves, each played on to the end of the turn under an objective."""

    def __init__(self, objective: Objective, state: State, roll: int, rolls_left: int) -> None:
        self.turn = objective.turn(state)
        self.values = objective.action_values(state, roll, rolls_left)
        self._position, self._policy = (roll, rolls_left), objective.policy(state, rolls_left)

    def chances_after(self, action: int) -> Worths:
        return self.turn.ending_chances(*self._position, action, self._policy)


def outlooks(
    objective: Objective, state: State, dice: Dice, rolls_left: int, actions: list[Action]
) -> list[Outlook]:
    """`dice` are sorted, and the actions are legal."""
    position = state, state.rules.lattice.roll_index[dice], rolls_left
    aimed = _PlayedTurn(objective, *position)
    usual = _PlayedTurn(objective.tie_breaker, *position) if objective.tie_breaker else aimed
    endings = usual.turn.endings
    bonus_chances = current_engine().upper_bonus_chances(state, endings)

    def outlook(action: Action) -> Outlook:
        number = state.rules.derived(ActionNumbers).number_of(action)
        chances = usual.chances_after(number)
        return Outlook(
            action=action,
            text=describe_move(action, state, dice, rolls_left),
            value=aimed.values[number],
            points_this_turn=float(chances @ endings.earned),
            points_later=float(chances @ (usual.turn.worths - endings.earned)),
            upper_bonus_chance=min(float(chances @ bonus_chances), 1.0),
            endings=_by_box(state, endings, aimed.chances_after(number)),
            points_to_come=usual.values[number],
            chance=aimed.values[number] if objective.gives_chances else None,
        )

    return [outlook(action) for action in actions]


def _by_box(state: State, endings: Endings, chances: Worths) -> list[BoxChance]:
    groups = 2 * endings.box + (endings.points == 0)
    totals, points = np.bincount(groups, chances), np.bincount(groups, chances * endings.points)
    found = [
        BoxChance(state.rules.boxes[group // 2], chance, float(points[group]) / chance)
        for group, chance in enumerate(totals.tolist())
        if chance
    ]
    return sorted(found, key=lambda ending: -ending.chance)
