"""The review loop: the rolls of a game, a match or the page's scorepad, judged under any goal."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, TypeVar

from yahtzee_solver.engine.goal import AVERAGE, Goal
from yahtzee_solver.engine.ranking import move_values, rank, value_of
from yahtzee_solver.errors import TooLargeError
from yahtzee_solver.game.actions import Action, Keep
from yahtzee_solver.game.game import Game
from yahtzee_solver.game.match import Match, seat_to_move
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
        if (
            isinstance(move, Keep)
            and not self.rolls_left
            and (move == self.action or not self.spends)
        ):
            what += " (spends a spare roll)"
        elif self.spends and not isinstance(move, Keep):
            what += " (saves the spare roll)"
        return MoveWords(verb, what)

    def _worded(self, move: Action | None) -> str | None:
        return " ".join(self.words_for(move)) if move else None


_Roll = TypeVar("_Roll", bound=ReviewedRoll)
_Played = TypeVar("_Played", Game, Match)


class PlayedRoll(NamedTuple):
    """`game` is the player's own, with the dice showing. `goal` is what they played for."""

    goal: Goal
    game: Game
    opponents: Sequence[Scorecard]
    action: Action | None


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


def played_roll(goal: Goal, rolled: Game | Match, after: Game | Match) -> PlayedRoll:
    """`after` follows the move, or is `rolled` itself if there has been none."""
    game, opponents = seat_to_move(rolled)
    if isinstance(rolled, Match) and isinstance(after, Match):
        after = after.games[str(rolled.to_move)]
    moved = seat_to_move(after)[0]
    has_moved = len(moved.decisions) > len(game.decisions)
    return PlayedRoll(goal, game, opponents, moved.decisions[-1].action if has_moved else None)


def played_rolls(goal: Goal, positions: Sequence[Game | Match]) -> list[PlayedRoll]:
    steps = pairwise([*positions, positions[-1]])
    return [played_roll(goal, rolled, after) for rolled, after in steps if rolled.dice]


def review_rolls(
    rolls: Iterable[PlayedRoll], expected: float | None = None, or_average: bool = False
) -> Iterator[tuple[Goal, ReviewedRoll]]:
    """Yield each roll as judged, with the goal of its turn.

    Luck is measured from where the player's last move left them, or at first from `expected`. If
    anything else has happened since, it is measured afresh. With `or_average`, the average stands
    in for a goal that is over the memory budget.
    """
    last: PlayedRoll | None = None
    for roll in rolls:
        game = roll.game
        goes_on = last is not None and _follows(roll, last)
        if not (goes_on and game.kept is not None):
            goal = roll.goal.for_turn(game.card, roll.opponents)
        is_stand_in = goal is AVERAGE and roll.goal is not AVERAGE
        try:
            if expected is None or (last and not goes_on) or is_stand_in:
                expected = standing(goal, game if game.has_just_announced else game.undo())
            judged = judge_roll(goal, expected, game, roll.action)
        except TooLargeError:
            if not or_average:
                raise
            goal = AVERAGE
            judged = judge_roll(goal, standing(goal, game.undo()), game, roll.action)
        yield goal, judged
        last, expected = roll, judged.expected_after_move


def judge_roll(goal: Goal, expected: float, game: Game, action: Action | None) -> ReviewedRoll:
    assert game.dice is not None
    position = card, dice, rolls_left = game.card, game.dice, game.rolls_left
    best = goal.best_action(*position)
    at_best, own = move_values(goal, *position, [best, action or best])
    if (
        at_best.value - own.value < goal.margin(at_best.value)
        and not goal.judge(own, at_best).is_tied
    ):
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


def _follows(roll: PlayedRoll, last: PlayedRoll) -> bool:
    is_next = roll.game.decisions[:-1] == last.game.decisions != roll.game.decisions
    is_same_game = roll.game.start is last.game.start and roll.opponents == last.opponents
    return roll.goal is last.goal and is_same_game and is_next
