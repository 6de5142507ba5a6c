"""A game's score, split into what the dice did and what the player did."""

from dataclasses import dataclass

from yahtzee_solver.engine.engine import current_engine
from yahtzee_solver.engine.objective import Objective
from yahtzee_solver.engine.ranking import rank, value_of
from yahtzee_solver.errors import YahtzeeError, quoted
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
    or are the chance of the target.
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

    @property
    def action_text(self) -> str | None:
        return self._worded(self.action)

    @property
    def better_text(self) -> str | None:
        return self._worded(self.better)

    def _worded(self, move: Action | None) -> str | None:
        return describe_move(move, self.card, self.dice, self.rolls_left) if move else None


@dataclass(frozen=True, repr=False)
class Review:
    """`expected_final = optimum + luck - loss`, and in a finished game that is the score.

    With a `target` these are all chances, and a finished game ends at 1 or 0.
    """

    game: Game
    optimum: float
    rolls: list[ReviewedRoll]
    target: int | None = None

    @property
    def score(self) -> int:
        return self.game.card.total

    @property
    def luck(self) -> float:
        return sum((roll.luck for roll in self.rolls), 0.0)

    @property
    def loss(self) -> float:
        return sum((roll.loss for roll in self.rolls), 0.0)

    @property
    def expected_final(self) -> float:
        return self.rolls[-1].expected_after_move if self.rolls else self.optimum

    @property
    def decisions(self) -> list[ReviewedRoll]:
        return [roll for roll in self.rolls if roll.action is not None]

    @property
    def loss_per_decision(self) -> float:
        return self.loss / max(len(self.decisions), 1)

    @property
    def worst(self) -> list[ReviewedRoll]:
        """The costliest mistakes, worst first."""
        mistakes = [roll for roll in self.rolls if roll.loss]
        return sorted(mistakes, key=lambda roll: -roll.loss)[:_WORST_LISTED]

    def __repr__(self) -> str:
        parts = f"optimum {self.optimum:.2f}, luck {self.luck:+.2f}, loss {self.loss:.2f}"
        return f"<Review: score {self.score}, {parts}>"


def review(game: Game, *, target: int | None = None) -> Review:
    """Return each roll's luck and each move's loss against the best play.

    They are in expected points, or in the chance of a final total of `target` or more.
    """
    if not isinstance(game, Game):
        raise YahtzeeError(f"found {quoted(game)}, expected a Game, as from Game.load(path)")
    start = game.start
    objective = current_engine().objective(start, target=target)
    optimum = expected = objective.outcome(start.total, objective.value(start))
    steps: list[tuple[Scorecard, Dice, int, Action | None]] = list(game.decisions)
    if game.dice:
        steps.append((game.card, game.dice, game.rolls_left, None))
    rolls = []
    for step in steps:
        rolls.append(_judged(objective.after(step[0].total - start.total), expected, *step))
        expected = rolls[-1].expected_after_move
    return Review(game, optimum, rolls, target)


def _judged(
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
    after_roll = objective.outcome(card.total, best.value)
    return ReviewedRoll(
        turn=len(card.filled) + 1,
        card=card,
        dice=dice,
        rolls_left=rolls_left,
        action=action,
        better=best.action if is_mistake else None,
        luck=after_roll - expected,
        loss=best.value - value if is_mistake else 0.0,
        expected_after_roll=after_roll,
        expected_after_move=objective.outcome(card.total, value),
    )
