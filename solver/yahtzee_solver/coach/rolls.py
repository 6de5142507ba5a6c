"""One roll and its move, judged under any objective."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import TypeVar

from yahtzee_solver.engine.objective import Objective
from yahtzee_solver.engine.ranking import rank, value_of
from yahtzee_solver.game.actions import Action
from yahtzee_solver.game.game import Game
from yahtzee_solver.game.moves import describe_move
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.notation.dice import Dice

_WORST_LISTED = 5


@dataclass(frozen=True)
class ReviewedRoll:
    """A roll and the move made on it. `action` is None for a last roll that awaits its move.

    `better` is None if the move was best or tied for best. The expectations are of the final score,
    or are the chance of the target or of winning. Once that is certain or lost, moves that leave it
    so are judged by their average: `points_lost` is what this one gave away.
    """

    turn: int
    card: Scorecard
    dice: Dice
    rolls_left: int
    action: Action | None
    better: Action | None
    luck: float
    loss: float
    expected_after_roll: float
    expected_after_move: float
    points_lost: float

    @property
    def action_text(self) -> str | None:
        return self._worded(self.action)

    @property
    def better_text(self) -> str | None:
        return self._worded(self.better)

    def _worded(self, move: Action | None) -> str | None:
        return describe_move(move, self.card, self.dice, self.rolls_left) if move else None


_Roll = TypeVar("_Roll", bound=ReviewedRoll)


def worst_of(rolls: Iterable[_Roll]) -> list[_Roll]:
    mistakes = [roll for roll in rolls if roll.loss]
    return sorted(mistakes, key=lambda roll: -roll.loss)[:_WORST_LISTED]


def judge_roll(
    objective: Objective,
    expected: float,
    card: Scorecard,
    dice: Dice,
    rolls_left: int,
    action: Action | None,
) -> ReviewedRoll:
    best = rank(objective, card, dice, rolls_left)[0]
    value = best.value if action is None else value_of(objective, card, dice, action, rolls_left)
    is_mistake = best.value - value > objective.tolerance(best.value)
    points_lost, average = 0.0, objective.tie_breaker
    if action and average and value == best.value and value in (0, 1):
        most, own = (value_of(average, card, dice, a, rolls_left) for a in (best.action, action))
        points_lost = most - own if most - own > average.tolerance(most) else 0.0
    after_roll = objective.outcome(card.total, best.value)
    return ReviewedRoll(
        turn=len(card.filled) + 1,
        card=card,
        dice=dice,
        rolls_left=rolls_left,
        action=action,
        better=best.action if is_mistake or points_lost else None,
        luck=after_roll - expected,
        loss=best.value - value if is_mistake else 0.0,
        expected_after_roll=after_roll,
        expected_after_move=objective.outcome(card.total, value),
        points_lost=points_lost,
    )


def standing(objective: Objective, game: Game) -> float:
    """Return the expected final score, or the chance, at any point of this turn."""
    card = game.card
    if game.dice:
        value = rank(objective, card, game.dice, game.rolls_left)[0].value
    elif game.kept is not None:
        _, dice, rolls_left, keep = game.decisions[-1]
        value = value_of(objective, card, dice, keep, rolls_left)
    else:
        value = objective.value(card)
    return float(objective.outcome(card.total, value))
