"""A game's score, split into what the dice did and what the player did."""

from dataclasses import dataclass

from yahtzee_solver._native.lookup import TIE_TOLERANCE
from yahtzee_solver.coach.game import Game
from yahtzee_solver.engine.advice import action_value, expected_final, rank_actions
from yahtzee_solver.errors import YahtzeeError, quoted
from yahtzee_solver.game.actions import Action, action_to_json
from yahtzee_solver.game.dice import Dice
from yahtzee_solver.game.move_text import describe_move
from yahtzee_solver.game.scorecard import Scorecard

_WORST_LISTED = 5


@dataclass(frozen=True)
class ReviewedRoll:
    """A roll and the move made on it. `action` is None for a last roll that awaits its move.

    `better` is None if the move was best or tied for best. The expectations are of the final score.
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
        return describe_move(self.action, self.card, self.dice) if self.action else None

    @property
    def better_text(self) -> str | None:
        return describe_move(self.better, self.card, self.dice) if self.better else None


@dataclass(frozen=True, repr=False)
class Review:
    """`expected_final = optimum + luck - loss`, and in a finished game that is the score."""

    game: Game
    optimum: float
    rolls: list[ReviewedRoll]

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


def review(game: Game) -> Review:
    """Return each roll's luck and each move's loss, in expected points, against optimal play."""
    if not isinstance(game, Game):
        raise YahtzeeError(f"found {quoted(game)}, expected a Game, as from Game.load(path)")
    optimum = expected = expected_final(game.start)
    steps: list[tuple[Scorecard, Dice, int, Action | None]] = list(game.decisions)
    if game.dice:
        steps.append((game.card, game.dice, game.rolls_left, None))
    rolls = []
    for card, dice, rolls_left, action in steps:
        best = rank_actions(card, dice, rolls_left)[0]
        value = best.value if action is None else action_value(card, dice, action, rolls_left)
        is_mistake = best.value - value > TIE_TOLERANCE
        rolls.append(
            ReviewedRoll(
                turn=len(card.filled) + 1,
                card=card,
                dice=dice,
                rolls_left=rolls_left,
                action=action,
                better=best.action if is_mistake else None,
                luck=card.total + best.value - expected,
                loss=best.value - value if is_mistake else 0.0,
                expected_after_roll=card.total + best.value,
                expected_after_move=card.total + value,
            )
        )
        expected = card.total + value
    return Review(game, optimum, rolls)


def review_json(found: Review) -> dict[str, object]:
    figures = ("score", "optimum", "luck", "loss", "expected_final", "loss_per_decision")
    return {
        "rules": found.game.rules.name,
        "finished": found.game.is_over,
        **{name: getattr(found, name) for name in figures},
        "rolls": [_roll_json(roll) for roll in found.rolls],
        "worst": [_roll_json(roll) for roll in found.worst],
    }


def _roll_json(roll: ReviewedRoll) -> dict[str, object]:
    plain = {name: value for name, value in vars(roll).items() if name != "card"}
    plain |= {"action_text": roll.action_text, "better_text": roll.better_text}
    moves = {"action": roll.action, "better": roll.better}
    return plain | {name: move and action_to_json(move) for name, move in moves.items()}
