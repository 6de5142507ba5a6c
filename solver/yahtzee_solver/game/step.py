"""The step: what one move does to a state. Every move made in Python goes through it.

Its twin for arrays of games is cython_ext/games/step.pxd.
"""

from typing import Protocol, Self, TypeVar

from yahtzee_solver.errors import IllegalMoveError, quoted
from yahtzee_solver.game.actions import Action, Keep, Score
from yahtzee_solver.notation.dice import Dice, write_dice
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.rules.scoring import Cell, fill, legal_points, playable


class StateLike(Protocol):
    """A `State` or a `Scorecard`."""

    rules: Rules
    cell: Cell

    def with_entry(self, cell: Cell, box: int, points: int, yahtzee_bonus: bool) -> Self: ...


_State = TypeVar("_State", bound=StateLike)


def step(state: _State, dice: Dice, rolls_left: int, action: Action) -> tuple[_State, int]:
    """Return the state after a move on sorted dice, and the points earned, bonuses included.

    A keep returns the same state. Raises `IllegalMoveError` for a move that is not allowed.
    """
    if not isinstance(action, Score):
        check_move(state, dice, rolls_left, action)
        return state, 0
    box = state.rules.names.index(action.spelling)
    points = entry(state, box, dice, rolls_left)
    cell, earned, yahtzee_bonus = fill(state.rules, state.cell, box, points, dice)
    return state.with_entry(cell, box, points, yahtzee_bonus), earned


def check_move(state: StateLike, dice: Dice, rolls_left: int, action: Action) -> None:
    """Raise `IllegalMoveError` unless the move is allowed on these sorted dice."""
    if isinstance(action, Score):
        entry(state, state.rules.names.index(action.spelling), dice, rolls_left)
    elif not isinstance(action, Keep):
        raise IllegalMoveError(f"found {quoted(action)}, expected a Keep or a Score")
    elif rolls_left == 0:
        raise IllegalMoveError(f"cannot {action}: no roll is left, so a box must be scored")
    elif action.dice not in state.rules.lattice.keeps_of[dice]:
        raise IllegalMoveError(f"cannot {action}: the dice are {write_dice(dice, ' ')}")


def entry(state: StateLike, box: int, dice: Dice, rolls_left: int) -> int:
    """Return what the sorted dice score in a box, or raise `IllegalMoveError`."""
    rules, filled = state.rules, state.cell.filled
    if dice[0] != dice[-1] and playable(rules, filled) >> box & 1:  # no joker to think about
        return rules.points_of[rolls_left][dice][box]
    legal = legal_points(rules, filled, dice, rolls_left)
    if box in legal:
        return legal[box]
    label = rules.names.labels[rules.boxes[box]]
    if filled >> box & 1:
        raise IllegalMoveError(f"{label} is already filled")
    rule = "order" if rules.order == "forced" else "joker"
    allowed = rules.names.join((rules.boxes[other] for other in legal), " or ")
    raise IllegalMoveError(
        f"the forced {rule} puts {write_dice(dice)} in {allowed}, not in {label}"
    )
