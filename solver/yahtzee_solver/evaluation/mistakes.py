"""What each decision lost against the best move, and which mistakes cost most."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.games import GAME, Games, state_of
from yahtzee_solver.engine.goal import Goal
from yahtzee_solver.engine.kernels import ActionNumbers
from yahtzee_solver.evaluation.habit_traits import described
from yahtzee_solver.evaluation.habits import HABITS, Habit, habits_of
from yahtzee_solver.game.actions import Action, Score
from yahtzee_solver.game.moves import name_move
from yahtzee_solver.game.state import State
from yahtzee_solver.notation.dice import Dice
from yahtzee_solver.rules.rules import Rules

# Indexed by 2 * (the move scores) + (the better move scores).
KINDS = ("wrong dice kept", "rolled on instead of scoring", "scored too early", "wrong box")


@dataclass(frozen=True)
class Mistake:
    """Playing `action` where `better` was best. The position is the costliest example of it."""

    action: Action
    better: Action
    kind: str
    count: int
    loss_per_game: float
    state: State
    dice: Dice
    rolls_left: int
    example_loss: float

    def __str__(self) -> str:
        return f"{self.worded(self.action)} instead of {self.worded(self.better)}"

    def worded(self, move: Action) -> str:
        """Writing a zero in a box is a different mistake from scoring there, and is named so."""
        rules = self.state.rules
        if isinstance(move, Score) and not self.state.options(self.dice, self.rolls_left)[move.box]:
            return f"a zero in {rules.names.labels[move.box]}"
        return name_move(move, rules)


class Ledger:
    """Adds up the losses of recorded decisions."""

    def __init__(self, rules: Rules, goal: Goal) -> None:
        self._rules, self._goal = rules, goal
        numbers = rules.derived(ActionNumbers)
        self._moves, self._first_box = numbers.actions, numbers.first_box
        self.decisions = 0
        self.by_turn = np.zeros(len(rules.boxes))
        self.by_roll = np.zeros(rules.rolls)
        self.by_kind = np.zeros(len(KINDS))
        self._by_habit = _Costs(len(HABITS))
        # By pair of actions: the one played, and the better one; and whether each is a zero.
        self._by_pair = _Costs(4 * len(self._moves) ** 2)

    @property
    def mistakes_made(self) -> int:
        return int(self._by_habit.counts.sum())

    def add(self, decisions: Games, games: int) -> NDArray[np.float64]:
        """Count these decisions, and return what each of their games lost."""
        self.decisions += len(decisions)
        losses, best = self._goal.losses(self._rules, decisions)
        rows = np.flatnonzero(losses)
        wrong, losses, better = decisions.take(rows), losses[rows], best[rows]
        played = wrong["action"].astype(np.int64)

        np.add.at(self.by_turn, wrong["turn"], losses)
        np.add.at(self.by_roll, len(self.by_roll) - 1 - wrong["rolls_left"], losses)
        np.add.at(self.by_kind, self._kind(played, better), losses)
        made, missed = (described(self._rules, wrong, each) for each in (played, better))
        pairs = 4 * (played * len(self._moves) + better) + 2 * made.zero + missed.zero
        self._by_pair.add(pairs, losses, wrong, better)
        self._by_habit.add(habits_of(made, missed), losses, wrong, better)
        return np.bincount(wrong["number"], losses, games).astype(np.float64)

    def habits(self, per_game: float) -> list[Habit]:
        """List all that occurred by total loss, which `per_game` scales."""
        costs = self._by_habit
        return [
            Habit(
                name=HABITS[kind].name,
                advice=HABITS[kind].advice,
                total=int(costs.examples[kind]["score"]),
                **self._figures(costs, kind, per_game),
            )
            for kind in costs.costliest_first(np.flatnonzero(costs.counts))
        ]

    def costliest(self, per_game: float, most: int) -> list[Mistake]:
        """List by total loss, which `per_game` scales. One-off mistakes only fill up the list."""
        costs = self._by_pair
        made = np.flatnonzero(costs.counts)
        recurring_first = made[np.lexsort((-costs.totals[made], costs.counts[made] == 1))]
        return [
            Mistake(
                kind=KINDS[self._kind(costs.examples[pair]["action"], costs.better[pair])],
                **self._figures(costs, pair, per_game),
            )
            for pair in costs.costliest_first(recurring_first[:most])
        ]

    def _kind(self, played: Any, better: Any) -> Any:
        return 2 * (played >= self._first_box) + (better >= self._first_box)

    def _figures(self, costs: "_Costs", group: int, per_game: float) -> dict[str, Any]:
        """Return the fields that a `Mistake` and a `Habit` share."""
        example = costs.examples[group]
        return {
            "action": self._moves[example["action"]],
            "better": self._moves[costs.better[group]],
            "count": int(costs.counts[group]),
            "loss_per_game": float(costs.totals[group] * per_game),
            "state": state_of(self._rules, example),
            "dice": self._rules.lattice.rolls[example["roll"]],
            "rolls_left": int(example["rolls_left"]),
            "example_loss": float(costs.worst[group]),
        }


class _Costs:
    """For numbered groups of mistakes: how many, what they lost, and the worst one."""

    def __init__(self, groups: int) -> None:
        self.counts = np.zeros(groups, np.int64)
        self.totals = np.zeros(groups)
        self.worst = np.zeros(groups)
        self.examples = np.zeros(groups, GAME)
        self.better = np.zeros(groups, np.int16)

    def add(
        self, groups: NDArray[Any], losses: NDArray[np.float64], wrong: Games, better: NDArray[Any]
    ) -> None:
        np.add.at(self.counts, groups, 1)
        np.add.at(self.totals, groups, losses)
        np.maximum.at(self.worst, groups, losses)
        rows = np.flatnonzero(losses == self.worst[groups])
        self.examples[groups[rows]], self.better[groups[rows]] = wrong[rows], better[rows]

    def costliest_first(self, groups: NDArray[Any]) -> list[int]:
        return sorted(groups.tolist(), key=lambda group: -self.totals[group])
