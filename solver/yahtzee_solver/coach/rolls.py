"""The rolls of a game, a match or the page's scorepad, judged under any goal."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import zip_longest
from typing import TypeVar

from yahtzee_solver.engine.goal import Goal
from yahtzee_solver.engine.ranking import move_values, rank, value_of
from yahtzee_solver.game.actions import Action, Keep
from yahtzee_solver.game.game import Game
from yahtzee_solver.game.match import Match
from yahtzee_solver.game.moves import MoveWords, move_words
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.notation.dice import Dice

_WORST_LISTED = 5


@dataclass(frozen=True)
class ReviewedRoll:
    """A roll and the move made on it. `action` is None for a last roll that awaits its move.

    `better` is None if the move was best, tied for best, or within an estimate's error of it. The
    expectations are of the final score, or are the chance of the goal. A move with the same chance
    as the best is judged by its average: `points_lost` is what it gave away.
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

    @property
    def spends(self) -> bool:
        """Whether the move spent a spare roll."""
        return isinstance(self.action, Keep) and not self.rolls_left

    def words_for(self, move: Action) -> MoveWords:
        """Word the move that was played, or the better one, with what it does to a spare roll."""
        verb, what = move_words(move, self.card, self.dice, self.rolls_left)
        if not isinstance(move, Keep):
            what += " (saves the spare roll)" * self.spends
        elif not self.rolls_left and (move == self.action or not self.spends):
            what += " (spends a spare roll)"
        return MoveWords(verb, what)

    def _worded(self, move: Action | None) -> str | None:
        return " ".join(self.words_for(move)) if move else None


_Roll = TypeVar("_Roll", bound=ReviewedRoll)
_Played = TypeVar("_Played", Game, Match)


def worst_of(rolls: Iterable[_Roll]) -> list[_Roll]:
    mistakes = [roll for roll in rolls if roll.loss]
    return sorted(mistakes, key=lambda roll: -roll.loss)[:_WORST_LISTED]


def history(played: _Played) -> list[_Played]:
    """Return every position from the first to this one."""
    games = played.games.values() if isinstance(played, Match) else [played]
    positions = [played]
    for _ in range(sum(game.step_count for game in games)):
        positions.append(positions[-1].undo())
    return positions[::-1]


def review_rolls(
    goal: Goal, expected: float, positions: Sequence[Game], opponents: Sequence[Scorecard] = ()
) -> Iterator[ReviewedRoll]:
    """Judge each roll in these successive positions of a game, which begin between turns.

    Luck is measured from where the last move left the player, or at first from `expected`.
    """
    for game, after in zip_longest(positions, positions[1:]):
        if game.dice:
            if game.kept is None:
                turn_goal = goal.for_turn(game.card, opponents)
            action = after.decisions[-1].action if after else None
            roll = judge_roll(turn_goal, expected, game, action)
            expected = roll.expected_after_move
            yield roll


def judge_roll(goal: Goal, expected: float, game: Game, action: Action | None) -> ReviewedRoll:
    assert game.dice is not None
    position = card, dice, rolls_left = game.card, game.dice, game.rolls_left
    best = goal.best_action(*position)
    at_best, own = move_values(goal, *position, [best, action or best])
    is_within_error = at_best.value - own.value < goal.margin(at_best.value)
    if is_within_error and not goal.judge(own, at_best).is_tied:
        at_best = own
    verdict, after_roll = goal.judge(own, at_best), goal.outcome(card.total, at_best.value)
    return ReviewedRoll(
        turn=len(card.filled) + 1,
        card=card,
        dice=dice,
        rolls_left=rolls_left,
        action=action,
        better=best if verdict.is_mistake else None,
        luck=after_roll - expected,
        loss=verdict.loss,
        expected_after_roll=after_roll,
        expected_after_move=goal.outcome(card.total, own.value),
        points_lost=verdict.points_lost,
    )


def standing(goal: Goal, game: Game) -> float:
    """Return the expected final score, or the chance, at any point of this turn."""
    card = game.card
    if game.dice:
        value = rank(goal, card, game.dice, game.rolls_left)[0].value
    elif game.kept is not None:
        before, dice, rolls_left, keep = game.decisions[-1]
        value = value_of(goal, before, dice, keep, rolls_left)
    else:
        value = goal.value(card)
    return float(goal.outcome(card.total, value))
