"""An objective: what each way of ending a turn is worth.

That is all that a new goal has to say. The turn kernel finds the value of every move from it, and
ranking, explaining, reviewing and grading ask nothing else. A subclass may answer the other methods
more quickly from a table of its own.
"""

from abc import ABC, abstractmethod
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.games import Games, state_of
from yahtzee_solver.engine.kernels import CHANCE_TOLERANCE, TIE_TOLERANCE
from yahtzee_solver.engine.turn import Endings, Turn, Worths
from yahtzee_solver.game.state import State
from yahtzee_solver.rules.rules import Rules


class Objective(ABC):
    # If so, values run from 0 to 1, and are 1 only for what is certain. If not, they are points.
    gives_chances = False
    exact = True  # else an estimate, which must be shown as one
    goal = ""  # for a chance, what completes "its chance of"
    # What decides between moves that tie. After that comes the fixed order of the moves.
    tie_breaker: "Objective | None" = None

    @abstractmethod
    def worths(self, state: State, endings: Endings) -> Worths:
        """Return what each ending is worth, with the best play from then on."""

    def after(self, points: int) -> "Objective":
        """Return the objective once this many more points are on the card."""
        return self

    def outcome(self, total: Any, value: Any) -> Any:
        """Put a value on a scale that holds for the whole game, given the total so far."""
        return total + value

    def tolerance(self, value: Any) -> Any:
        """Return how far another value may fall short of this one, and still tie."""
        return TIE_TOLERANCE

    def turn(self, state: State) -> Turn:
        return Turn(state, self.worths, self.gives_chances)

    def value(self, state: State) -> float:
        """Return the value before the turn's first roll."""
        return self.turn(state).value

    def final_values(self, totals: NDArray[Any]) -> NDArray[Any]:
        """Return the outcome of finished games."""
        return totals

    def action_values(self, state: State, roll: int, rolls_left: int) -> dict[int, float]:
        """Return {action: value} for the legal moves in tie order, with keeping every die last."""
        return self.turn(state).action_values(roll, rolls_left)

    def policy(self, state: State, rolls: int) -> NDArray[np.uint16]:
        """Return the best action on each of the turn's last `rolls`, as (rolls left, roll)."""
        deciders = [(o, o.turn(state)) for o in (self, self.tie_breaker) if o]
        policy = np.zeros((rolls, len(state.rules.lattice.rolls)), np.uint16)
        for rolls_left in range(rolls):
            is_best: Any = True
            for objective, turn in deciders:
                actions, values = turn.every_move(rolls_left)
                values = np.where(is_best, values, -np.inf)
                best = values.max(axis=1, keepdims=True)
                is_best = values >= best - objective.tolerance(best)
            policy[rolls_left] = actions[np.arange(len(actions)), is_best.argmax(axis=1)]
        return policy

    def losses(self, rules: Rules, decisions: Games) -> tuple[Worths, NDArray[np.int64]]:
        """Return what each decision's action loses, which is 0 for a tie, and the best action."""
        losses, best_actions = np.zeros(len(decisions)), decisions["action"].astype(np.int64)
        fields = decisions[["score", "roll", "rolls_left", "action"]].tolist()
        for row, (score, roll, rolls_left, action) in enumerate(fields):
            objective, state = self.after(score), state_of(rules, decisions[row])
            values = objective.action_values(state, roll, rolls_left)
            best = max(values.values())
            if values[action] < best - self.tolerance(best):
                losses[row] = best - values[action]
                best_actions[row] = objective.ranked(state, roll, rolls_left)[0][0]
        return losses, best_actions

    def ranked(self, state: State, roll: int, rolls_left: int) -> list[tuple[int, float, float]]:
        """Return each legal action but keeping every die, best first, with its value and loss."""
        values = self.action_values(state, roll, rolls_left)
        if rolls_left:
            values.popitem()
        if self.tie_breaker:
            in_order = self.tie_breaker.ranked(state, roll, rolls_left)
            values = {action: values[action] for action, _, _ in in_order}
        leader = best = max(values.values())
        leaders: dict[float, float] = {}  # for each value, the highest that it ties with
        lowest_tie = leader - self.tolerance(leader)
        for value in sorted(values.values(), reverse=True):
            if value < lowest_tie:
                leader, lowest_tie = value, value - self.tolerance(value)
            leaders[value] = leader
        rows = [(action, value, best - leaders[value]) for action, value in values.items()]
        return sorted(rows, key=lambda row: -leaders[row[1]])


class ChanceObjective(Objective):
    """An objective that is reached or not."""

    gives_chances = True

    def outcome(self, total: Any, value: Any) -> Any:
        return value

    def tolerance(self, value: Any) -> Any:
        return value * CHANCE_TOLERANCE * (value != 1)  # nothing ties with certainty
