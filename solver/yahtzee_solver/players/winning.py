"""The built-in players that look at the other cards."""

from collections.abc import Sequence

from yahtzee_solver.engine.lookups import best_action
from yahtzee_solver.game.actions import Action
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.notation.dice import Dice


def to_win(card: Scorecard, dice: Dice, rolls_left: int, against: Sequence[Scorecard]) -> Action:
    """Play for the best estimated chance of winning, all game long."""
    return best_action(card, dice, rolls_left, against=against, exact=False)


def to_win_exact(
    card: Scorecard, dice: Dice, rolls_left: int, against: Sequence[Scorecard]
) -> Action:
    """Play perfectly against one opponent, in a game that is small enough to solve whole."""
    return best_action(card, dice, rolls_left, against=against, exact=True)
