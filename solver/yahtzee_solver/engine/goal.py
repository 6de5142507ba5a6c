"""A goal: what a player plays for.

A new goal has to say only what each way of ending a turn is worth, and what it is called. The turn
kernel finds the value of every move from that. Ranking, explaining, reviewing and printing ask
nothing else.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine import ties
from yahtzee_solver.engine.average import batch
from yahtzee_solver.engine.average.values import Values, nothing_later
from yahtzee_solver.engine.engine import optimal_values
from yahtzee_solver.engine.games import Games, state_before, state_of
from yahtzee_solver.engine.kernels import ActionNumbers
from yahtzee_solver.engine.turn import Endings, Turn, Worths
from yahtzee_solver.game.actions import Action
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.game.state import State, checked_rolls_left
from yahtzee_solver.notation.dice import DiceLike
from yahtzee_solver.notation.figures import CHANCE, POINTS
from yahtzee_solver.rules.rules import Rules


class Goal(ABC):
    """Values and ranks moves from the worths of their endings: points, but in a `ChanceGoal`."""

    is_chance = False
    unit = POINTS
    words = "the best average"  # they complete "playing for", and "the chance of"
    exact = True  # else an estimate, which must be shown as one
    counts_later_turns = True
    target: int | None = None  # the final total, if it was asked for as one
    tie_breaker: "Goal | None" = None

    @abstractmethod
    def worths(self, state: State, endings: Endings) -> Worths:
        """Return what each ending is worth, with the best play from then on. It may be negative."""

    @property
    def value_name(self) -> str:
        if not self.exact:
            return "Est. points to come"
        return "Points to come" if self.counts_later_turns else "Points this turn"

    @property
    def outcome_name(self) -> str:
        return "Expected final score"

    @property
    def caveat(self) -> str | None:
        """What a reader of its values must be told."""
        return None

    def points_needed(self) -> tuple[int, str] | None:
        """Return the points to come that it asks for, and a clause that tells the player."""
        return None

    def margin(self, value: float) -> float:
        """Return the least gap below this value that is more than an estimate's own error."""
        return 0.0

    def json_keys(self) -> dict[str, object]:
        """Return what advice has to say of this goal."""
        return {}

    def with_total(self, total: int) -> "Goal":
        """Return this goal for a card with so many points."""
        return self

    def for_turn(self, card: Scorecard, opponents: Sequence[Scorecard]) -> "Goal":
        """Return this goal for another turn of the game."""
        return self.with_total(card.total)

    def outcome(self, total: Any, value: Any) -> Any:
        """Put a value on a scale that holds for the whole game, given the total so far."""
        return value if self.is_chance else total + value

    def final_outcomes(self, totals: NDArray[Any]) -> NDArray[Any]:
        """Return the outcome of finished games. Only grading needs this."""
        if self.is_chance:
            raise NotImplementedError(f"the goal of {self.words} cannot be graded")
        return totals

    def turn(self, state: State) -> Turn:
        return Turn(state, self.worths, self.is_chance)

    def value(self, state: State) -> float:
        """Return the value before the turn's first roll."""
        return self.turn(state).value

    def action_values(self, state: State, roll: int, rolls_left: int) -> dict[int, float]:
        """Return {action: value} for the legal moves in tie order, with keeping every die last."""
        return self.turn(state).action_values(roll, rolls_left + state.spare)

    def judge(self, move: ties.MoveValue, rival: ties.MoveValue) -> ties.Verdict:
        return ties.compare(move, rival, self.is_chance)

    def ranked(self, state: State, roll: int, rolls_left: int) -> list[tuple[int, float, float]]:
        """Return each legal action but keeping every die, best first, with its value and loss."""
        values = self._offered(state, roll, rolls_left)
        if self.tie_breaker:
            in_order = self.tie_breaker.ranked(state, roll, rolls_left)
            values = {action: values[action] for action, _, _ in in_order}
        return ties.best_first(values, self.is_chance)

    def best(self, state: State, roll: int, rolls_left: int) -> int:
        """Return the first action of `ranked`, without ordering the rest."""
        values = self._offered(state, roll, rolls_left)
        enough = ties.lowest_tie(max(values.values()), self.is_chance)
        tied = [action for action, value in values.items() if value >= enough]
        if len(tied) > 1 and self.tie_breaker:
            in_order = self.tie_breaker.ranked(state, roll, rolls_left)
            return next(action for action, _, _ in in_order if action in tied)
        return tied[0]

    def best_action(self, state: State, dice: DiceLike, rolls_left: int | None) -> Action:
        rules = state.rules
        roll, rolls_left = rules.sorted_roll(dice), checked_rolls_left(state, rolls_left)
        number = self.best(state, rules.lattice.roll_index[roll], rolls_left)
        return rules.derived(ActionNumbers).actions[number]

    def _offered(self, state: State, roll: int, rolls_left: int) -> dict[int, float]:
        values = self.action_values(state, roll, rolls_left)
        if rolls_left or state.spare:
            values.popitem()
        return values

    def losses(self, rules: Rules, decisions: Games) -> tuple[Worths, NDArray[np.int64]]:
        """Return what each decision's action loses, which is 0 for a tie, and the best action."""
        losses, best_actions = np.zeros(len(decisions)), decisions["action"].astype(np.int64)
        fields = decisions[["score", "roll", "rolls_left", "action"]].tolist()
        for row, (score, roll, rolls_left, action) in enumerate(fields):
            goal, state = self.with_total(score), state_of(rules, decisions[row])
            values = goal.action_values(state, roll, rolls_left)
            losses[row] = ties.shortfall(values[action], max(values.values()), self.is_chance)
            if losses[row]:
                best_actions[row] = goal.best(state, roll, rolls_left)
        return losses, best_actions


class Average(Goal):
    """An ending is worth what it earns, plus the expected points after it."""

    def __init__(self, values_for: Callable[[State], Values] = optimal_values) -> None:
        self.values_for = values_for

    def worths(self, state: State, endings: Endings) -> Worths:
        return endings.earned + self.values_for(state).after(state, endings)

    def value(self, state: State) -> float:
        return self.values_for(state).at(state)

    def best_action(self, state: State, dice: DiceLike, rolls_left: int | None) -> Action:
        return self.values_for(state).best_action(state, dice, rolls_left)

    def action_values(self, state: State, roll: int, rolls_left: int) -> dict[int, float]:
        return self.values_for(state).action_values(state, roll, rolls_left)

    def losses(self, rules: Rules, decisions: Games) -> tuple[Worths, NDArray[np.int64]]:
        best = np.empty(len(decisions), np.int64)
        return batch.judge(self.values_for(state_before(rules, decisions)), decisions, best), best


class ThisTurn(Average):
    """An ending is worth what it earns, and no more."""

    words, counts_later_turns = "this turn's points", False

    def value(self, state: State) -> float:
        return self.turn(state).value


AVERAGE = Average()
THIS_TURN = ThisTurn(lambda state: state.rules.derived(nothing_later))


class ChanceGoal(Goal):
    """A goal that is reached or not. Values run from 0 to 1, and are 1 only for what is certain."""

    is_chance, unit, tie_breaker = True, CHANCE, AVERAGE

    @property
    def value_name(self) -> str:
        return f"Chance of {marked_words(self)}"

    @property
    def outcome_name(self) -> str:
        return self.value_name

    def value(self, state: State) -> float:
        return super().value(state) if state.open else self.worth_of(state)

    def worth_of(self, state: State) -> float:
        """Return what it is worth to end a turn in this state, and earn nothing more by it."""
        return float(self.worths(state, Endings(*np.array([[0, 0, 0, *state.cell]], "i4").T))[0])


def marked_words(goal: Goal) -> str:
    return goal.words if goal.exact else f"{goal.words} (an estimate)"


def turn_points(rules: Rules) -> float:
    """Return what an average turn scores with the best play."""
    return AVERAGE.value(Scorecard(rules)) / len(rules.boxes)
