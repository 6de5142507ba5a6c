"""Where a move leads, if play is at its best from then on."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial
from math import isnan

import numpy as np

from yahtzee_solver.engine.average.solving import is_rounded
from yahtzee_solver.engine.average.source import ValueSource
from yahtzee_solver.engine.average.values import WITH_MORE_BONUS
from yahtzee_solver.engine.engine import current_engine
from yahtzee_solver.engine.goal import Goal
from yahtzee_solver.engine.kernels import ActionNumbers
from yahtzee_solver.engine.turn import Endings, Turn, Worths
from yahtzee_solver.engine.work import Duration, is_large
from yahtzee_solver.evaluation.deferred_field import DeferredField
from yahtzee_solver.game.actions import Action
from yahtzee_solver.game.moves import move_words
from yahtzee_solver.game.state import State
from yahtzee_solver.notation.dice import Dice
from yahtzee_solver.rules.scoring import has_upper_bonus


@dataclass(frozen=True)
class BoxChance:
    """A box that the turn may end in, with its mean entry if it does. Zeros are listed apart."""

    box: str
    chance: float
    points: float
    column: str | None = None


@dataclass(frozen=True)
class Outlook:
    """`value` and `endings` follow the goal, and `chance` is the value if that is a chance.

    The other figures are for play for the best average: `points_this_turn`, with any bonus earned
    in it, and `points_later` add up to `points_to_come`.

    `upper_bonus_chance` is that of the lowest tier. It is NaN if the upper subtotal was not given,
    and early in a game whose table is in float32. If it takes a long solve, that is made when it is
    first read. `shown_bonus_chance` is NaN instead, so that advice never waits for it.
    """

    action: Action
    text: str
    value: float
    points_this_turn: float
    points_later: float
    shown_bonus_chance: float = field(compare=False)
    endings: list[BoxChance]  # likeliest first
    points_to_come: float
    chance: float | None
    as_noun: str = ""  # `text`, as in "keeping 6 6"
    # Under a chance, the part of it that comes by each box or bonus that this turn may bring.
    hopes: dict[str, float] = field(default_factory=dict, repr=False, compare=False)
    upper_bonus_chance: DeferredField[float] = field(default=DeferredField(float), repr=False)


class _PlayedTurn:
    """One position's moves, each played on to the end of the turn under a goal."""

    def __init__(
        self, goal: Goal, state: State, roll: int, rolls_left: int, tie_breaker: Turn | None = None
    ) -> None:
        self.turn = goal.turn(state)
        self.values = goal.action_values(state, roll, rolls_left)
        level = rolls_left + state.spare
        self._position, self._policy = (roll, level), self.turn.policy(level, tie_breaker)

    def chances_after(self, action: int) -> Worths:
        return self.turn.ending_chances(*self._position, action, self._policy)


def outlooks(
    goal: Goal, state: State, dice: Dice, rolls_left: int, actions: list[Action]
) -> list[Outlook]:
    """`dice` are sorted, and the actions are legal."""
    position = state, state.rules.lattice.roll_index[dice], rolls_left
    usual = _PlayedTurn(goal.tie_breaker or goal, *position)
    aimed = _PlayedTurn(goal, *position, usual.turn) if goal.tie_breaker else usual
    endings = usual.turn.endings
    bonus_chances = _upper_bonus_chances(state, endings, may_wait=False)

    def outlook(action: Action) -> Outlook:
        number = state.rules.derived(ActionNumbers).number_of(action)
        chances = usual.chances_after(number)
        aimed_chances = chances if aimed is usual else aimed.chances_after(number)
        shown = _bonus_chance(state, endings, chances, bonus_chances)
        when_read = partial(_bonus_chance, state, endings, chances)
        words = move_words(action, state, dice, rolls_left)
        return Outlook(
            action=action,
            text=" ".join(words),
            value=aimed.values[number],
            points_this_turn=float(chances @ endings.earned),
            points_later=float(chances @ (usual.turn.worths - endings.earned)),
            shown_bonus_chance=shown,
            upper_bonus_chance=when_read if isnan(shown) else shown,
            endings=_by_box(state, endings, aimed_chances),
            as_noun=words.as_noun,
            hopes=_hopes(state, aimed.turn, aimed_chances) if goal.is_chance else {},
            points_to_come=usual.values[number],
            chance=aimed.values[number] if goal.is_chance else None,
        )

    return [outlook(action) for action in actions]


def _bonus_chance(
    state: State, endings: Endings, chances: Worths, by_ending: Worths | None = None
) -> float:
    if by_ending is None:
        by_ending = _upper_bonus_chances(state, endings, may_wait=True)
    return min(float(chances @ by_ending), 1.0)


def _upper_bonus_chances(state: State, endings: Endings, may_wait: bool) -> Worths:
    """Return the chance of the upper bonus after each ending, playing for the average."""
    rules, engine = state.rules, current_engine()
    if not rules.upper_bonus or has_upper_bonus(rules, state.upper):
        return np.full(len(endings.box), float(rules.upper_bonus > 0))
    if not state.knows_upper:
        return np.full(len(endings.box), np.nan)
    find = ValueSource.covering
    if rules.derived(is_rounded):  # the rounding would swamp the gain
        if is_large(rules, state.cell.filled):
            return np.full(len(endings.box), np.nan)
        find = ValueSource.endgame
    elif not may_wait and is_large(rules):
        pending = engine.values_with_more_bonus.pending(state)
        if pending and Duration.of(rules, pending.cells) is Duration.LONG:
            return np.full(len(endings.box), np.nan)
    usual = find(engine.values, state).after(state, endings)
    gain = find(engine.values_with_more_bonus, state).after(state, endings) - usual
    chances = np.clip(gain / WITH_MORE_BONUS.extra_bonus, 0, 1)
    chances[has_upper_bonus(rules, endings.upper)] = 1
    return chances.astype(np.float32).astype(np.float64)  # they are good to about 1e-6


def _hopes(state: State, turn: Turn, chances: Worths) -> dict[str, float]:
    rules, hopes = state.rules, defaultdict[str, float](float)
    endings, parts = turn.endings, chances * turn.worths
    for ending in np.flatnonzero(parts * (endings.earned > 0)).tolist():
        words = rules.names.labels[rules.boxes[endings.box[ending]]]
        upper_bonus = rules.upper_bonuses[endings.upper[ending]] - rules.upper_bonuses[state.upper]
        if endings.earned[ending] > endings.points[ending] + upper_bonus:
            words = f"another {rules.yahtzee_word}"
        elif upper_bonus:
            words += " with the upper bonus"
        hopes[words] += parts[ending]
    return dict(hopes)


def _by_box(state: State, endings: Endings, chances: Worths) -> list[BoxChance]:
    groups = 2 * endings.box + (endings.points == 0)
    totals, points = np.bincount(groups, chances), np.bincount(groups, chances * endings.points)
    found = [
        BoxChance(state.rules.boxes[group // 2], chance, float(points[group]) / chance)
        for group, chance in enumerate(totals.tolist())
        if chance
    ]
    return sorted(found, key=lambda ending: -ending.chance)
