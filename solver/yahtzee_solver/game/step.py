"""The step: what one move does to a state. Every move made in Python goes through it.

Its twin for arrays of games is cython_ext/games/step.pxd.
"""

from typing import Any, Protocol, Self, TypeVar, cast

from yahtzee_solver.errors import IllegalMoveError, quoted
from yahtzee_solver.game.actions import Action, Keep, Score
from yahtzee_solver.notation.dice import Dice, write_dice
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.rules.scoring import Cell, fill, legal_points, playable, spare_in, with_spare


class StateLike(Protocol):
    """A `State` or a `Scorecard`."""

    rules: Rules
    cell: Cell

    def with_cell(self, cell: Cell) -> Self: ...

    def with_entry(self, cell: Cell, box: int, points: int, yahtzee_bonus: bool) -> Self: ...


_State = TypeVar("_State", bound=StateLike)


def step(state: _State, dice: Dice, rolls_left: int, action: Action) -> tuple[_State, int]:
    """Return the state after a move on sorted dice, and the points earned, bonuses included.

    A keep returns the same state, less any spare roll that it spends.
    Raises `IllegalMoveError` for a move that is not allowed.
    """
    if state.rules.columns:
        card: Any = state
        following = card.after_move(dice, rolls_left, action)
        return following, following.total - card.total if isinstance(action, Score) else 0
    if not isinstance(action, Score):
        check_move(state, dice, rolls_left, action)
        return state if rolls_left else with_more_spare(state, -1), 0
    _, box, points = entry(state, dice, rolls_left, action)
    cell, earned, yahtzee_bonus = fill(state.rules, state.cell, box, points, dice)
    if state.rules.save_rolls:
        cell = with_spare(cell, spare_in(cell.carry) + rolls_left)
    return state.with_entry(cell, box, points, yahtzee_bonus), earned


def with_more_spare(state: _State, more: int) -> _State:
    return state.with_cell(with_spare(state.cell, spare_in(state.cell.carry) + more))


def check_move(state: StateLike, dice: Dice, rolls_left: int, action: Action) -> None:
    """Raise `IllegalMoveError` unless the move is allowed on these sorted dice."""
    if isinstance(action, Score):
        entry(state, dice, rolls_left, action)
    elif state.rules.columns:
        step(state, dice, rolls_left, action)
    elif not isinstance(action, Keep):
        raise IllegalMoveError(f"found {quoted(action)}, expected a Keep or a Score")
    elif not (rolls_left or spare_in(state.cell.carry)):
        spare = ", and no spare one" * state.rules.has_spare_rolls
        raise IllegalMoveError(f"cannot {action}: no roll is left{spare}, so a box must be scored")
    elif action.dice not in state.rules.lattice.keeps_of[dice]:
        raise IllegalMoveError(f"cannot {action}: the dice are {write_dice(dice, ' ')}")


def entry(state: StateLike, dice: Dice, rolls_left: int, score: Score) -> tuple[int, int, int]:
    """Return a move's column, its box and what the sorted dice score there, if that is legal."""
    rules = state.rules
    if rules.columns:
        return cast(Any, state).entry_for(dice, rolls_left, score)  # type: ignore[no-any-return]
    if score.column:
        raise IllegalMoveError(f"cannot {score}: the card of {rules.name} has no columns")
    box, filled = rules.names.index(score.spelling), state.cell.filled
    if dice[0] != dice[-1] and (playable(rules, filled) & ~rules.lockable_bits) >> box & 1:
        return 0, box, rules.points_of[rolls_left][dice][box]  # the plain case
    legal = legal_points(rules, state.cell, dice, rolls_left)
    if box in legal:
        return 0, box, legal[box]
    label = rules.names.labels[rules.boxes[box]]
    if filled >> box & 1:
        raise IllegalMoveError(f"{label} is already filled")
    rule = "order" if rules.order == "forced" else "joker"
    allowed = rules.names.join((rules.boxes[other] for other in legal), " or ")
    raise IllegalMoveError(
        f"the forced {rule} puts {write_dice(dice)} in {allowed}, not in {label}"
    )
