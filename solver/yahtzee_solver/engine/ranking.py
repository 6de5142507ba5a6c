"""The moves of a position, checked and valued under any objective."""

from dataclasses import dataclass, fields

from yahtzee_solver.engine.kernels import ActionNumbers
from yahtzee_solver.engine.objective import Objective
from yahtzee_solver.game.actions import Action
from yahtzee_solver.game.state import State, checked_rolls_left
from yahtzee_solver.game.step import check_move
from yahtzee_solver.notation.dice import DiceLike


@dataclass(frozen=True, slots=True, init=False)
class RankedAction:
    """An action, its value, and how far that falls short of the best (0 for a tie).

    `exact` is false if those are estimates.
    """

    action: Action
    value: float
    loss: float
    exact: bool

    def __init__(self, action: Action, value: float, loss: float, exact: bool = True) -> None:
        _set_action(self, action)
        _set_value(self, value)
        _set_loss(self, loss)
        _set_exact(self, exact)

    def __repr__(self) -> str:
        figures = f"value={self.value!r}, loss={self.loss!r}{'' if self.exact else ', exact=False'}"
        return f"RankedAction(action={self.action!r}, {figures})"


# The slots' own setters are faster than a frozen dataclass's, and a ranking has many rows.
_set_action, _set_value, _set_loss, _set_exact = (
    getattr(RankedAction, field.name).__set__ for field in fields(RankedAction)
)


def rank(
    objective: Objective, state: State, dice: DiceLike, rolls_left: int | None
) -> list[RankedAction]:
    rules = state.rules
    roll = rules.lattice.roll_index[rules.sorted_roll(dice)]
    rows = objective.ranked(state, roll, checked_rolls_left(state, rolls_left))
    actions = rules.derived(ActionNumbers).actions
    exact = objective.exact
    return [RankedAction(actions[number], value, loss, exact) for number, value, loss in rows]


def value_of(
    objective: Objective, state: State, dice: DiceLike, action: Action, rolls_left: int | None
) -> float:
    rules = state.rules
    roll, rolls_left = rules.sorted_roll(dice), checked_rolls_left(state, rolls_left)
    check_move(state, roll, rolls_left, action)
    values = objective.action_values(state, rules.lattice.roll_index[roll], rolls_left)
    return values[rules.derived(ActionNumbers).number_of(action)]
