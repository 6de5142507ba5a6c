"""Playing for the best average on a card with columns."""

from collections.abc import Callable, Sequence
from typing import Any

from yahtzee_solver.engine.columns.values import ColumnValues, checked_position, nothing_later
from yahtzee_solver.engine.engine import current_engine
from yahtzee_solver.engine.goal import Goal
from yahtzee_solver.engine.turn import Endings, Worths
from yahtzee_solver.errors import ColumnsError
from yahtzee_solver.game.actions import Action
from yahtzee_solver.game.column_card import ColumnCard
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.game.state import State
from yahtzee_solver.notation.dice import DiceLike


def best_values(card: ColumnCard) -> ColumnValues:
    return current_engine().columns.covering(card)


class ColumnAverage(Goal):
    """The values are those of `values_for`. They are `exact` in an endgame, and else estimates."""

    def __init__(
        self, exact: bool, values_for: Callable[[Any], ColumnValues] = best_values
    ) -> None:
        self.exact, self.values_for = exact, values_for

    @staticmethod
    def of(card: Any, single_turn: bool = False) -> "ColumnAverage":
        if not single_turn:
            return ColumnAverage(current_engine().columns.is_endgame(card))
        goal = ColumnAverage(True, lambda card: card.rules.derived(nothing_later))
        goal.words, goal.counts_later_turns = "this turn's points", False
        return goal

    @property
    def caveat(self) -> str | None:
        if self.exact:
            return None
        return (
            "The points to come are estimates, from learnt values. In the endgame they are exact."
        )

    def worths(self, state: State, endings: Endings) -> Worths:
        raise ColumnsError("a card with columns has a turn kernel of its own")

    def json_keys(self) -> dict[str, object]:
        return {"exact": self.exact}

    def for_turn(self, card: Scorecard, opponents: Sequence[Scorecard]) -> Goal:
        return self.of(card)

    def value(self, state: State) -> float:
        state.check_between_turns("the value before the first roll")
        return self.values_for(state).at(state)  # type: ignore[arg-type]

    def action_values(self, state: Any, roll: int, rolls_left: int) -> dict[int, float]:
        """Keeping every die is no move here."""
        position = checked_position(state, state.rules.lattice.rolls[roll], rolls_left)
        return self.values_for(state).action_values(state, position)

    _offered = action_values

    def best_action(self, state: Any, dice: DiceLike, rolls_left: int | None) -> Action:
        position = checked_position(state, dice, rolls_left)  # before any learning
        return self.values_for(state).best_at(state, position)
