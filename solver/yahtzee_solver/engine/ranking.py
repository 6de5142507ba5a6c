"""The moves of a position, checked and valued under any goal."""

from collections.abc import Iterable
from dataclasses import dataclass, fields

from yahtzee_solver.engine.goal import Goal
from yahtzee_solver.engine.kernels import ActionNumbers
from yahtzee_solver.engine.ties import MoveValue
from yahtzee_solver.game.actions import Action
from yahtzee_solver.game.moves import legal_move
from yahtzee_solver.game.state import State, checked_rolls_left
from yahtzee_solver.game.step import check_move
from yahtzee_solver.notation.dice import Dice, DiceLike
from yahtzee_solver.notation.figures import Unit
from yahtzee_solver.showing import Tabular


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


class Ranking(list[RankedAction], Tabular):
    """A list of moves, best first, that remembers enough to word them in a table."""

    # The position, and how the goal names and writes values: the goal would keep its tables open.
    # None in a list that was rebuilt from its items, as `dataclasses.asdict` does.
    asked: tuple[State, Dice, int, str, Unit] | None = None


def rank(goal: Goal, state: State, dice: DiceLike, rolls_left: int | None) -> Ranking:
    rules = state.rules
    roll, rolls_left = rules.sorted_roll(dice), checked_rolls_left(state, rolls_left)
    rows = goal.ranked(state, rules.lattice.roll_index[roll], rolls_left)
    actions = rules.derived(ActionNumbers).actions
    exact = goal.exact
    moves = [RankedAction(actions[number], value, loss, exact) for number, value, loss in rows]
    ranking = Ranking(moves)
    ranking.asked = state, roll, rolls_left, goal.value_name, goal.unit
    return ranking


def value_of(
    goal: Goal, state: State, dice: DiceLike, action: Action, rolls_left: int | None
) -> float:
    rules = state.rules
    roll, rolls_left = rules.sorted_roll(dice), checked_rolls_left(state, rolls_left)
    if rules.columns:  # which may leave out its column, or call it by another word
        action = legal_move(action, state, roll, rolls_left)
    check_move(state, roll, rolls_left, action)
    values = goal.action_values(state, rules.lattice.roll_index[roll], rolls_left)
    return values[rules.derived(ActionNumbers).number_of(action)]


def move_values(
    goal: Goal, state: State, dice: Dice, rolls_left: int, actions: Iterable[Action]
) -> list[MoveValue]:
    """Return the value and the expected points of each of these legal actions."""
    position = state, state.rules.lattice.roll_index[tuple(sorted(dice))], rolls_left
    values = goal.action_values(*position)
    points = goal.tie_breaker.action_values(*position) if goal.tie_breaker else values
    numbers = map(state.rules.derived(ActionNumbers).number_of, actions)
    return [MoveValue(values[number], points[number]) for number in numbers]
