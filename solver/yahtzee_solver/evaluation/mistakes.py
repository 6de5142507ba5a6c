"""What each decision lost against the best move, and which mistakes cost most."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.games import GAME, Games
from yahtzee_solver.engine.goal import Goal
from yahtzee_solver.engine.kernels import ActionNumbers
from yahtzee_solver.evaluation.costs import Costs
from yahtzee_solver.evaluation.habit_ledger import HabitLedger
from yahtzee_solver.evaluation.habit_traits import described
from yahtzee_solver.evaluation.habits import Example, habits_of
from yahtzee_solver.game.actions import Action, Score
from yahtzee_solver.game.moves import name_move
from yahtzee_solver.game.record import Decision
from yahtzee_solver.game.state import State
from yahtzee_solver.game.step import entry
from yahtzee_solver.notation.dice import Dice
from yahtzee_solver.rules.columns import ANNOUNCED
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.rules.scoring import Cell

_PLAIN_KINDS = ("wrong dice kept", "rolled on instead of scoring", "scored too early", "wrong box")
KINDS = (*_PLAIN_KINDS, "wrong choice about announcing")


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
        if isinstance(move, Score) and not entry(self.state, self.dice, self.rolls_left, move)[-1]:
            return f"a zero in {name_move(move, rules).removeprefix('score ')}"
        return name_move(move, rules)


class Losses:
    """What some decisions have lost in all: by turn, by roll and by kind of mistake."""

    def __init__(self, rules: Rules, goal: Goal) -> None:
        self._rules, self._goal, self._numbers = rules, goal, rules.derived(ActionNumbers)
        self.decisions = self.mistakes_made = 0
        has_announced = any(ANNOUNCED in column.takes for column in rules.columns.values())
        self.kinds = KINDS if has_announced else _PLAIN_KINDS
        self.by_turn = np.zeros(len(rules.boxes) * (len(rules.columns) or 1))
        self.by_roll = np.zeros(max(rules.rolls, rules.last_turn_rolls))
        self.by_kind = np.zeros(len(self.kinds))

    def _kind(self, played: Any, better: Any) -> Any:
        """Return the place in `KINDS` of moves that are given by their numbers."""
        first_box = self._numbers.first_box
        plain_kind = 2 * (played >= first_box) + (better >= first_box)
        is_announced = np.maximum(played, better) >= first_box + len(self.by_turn)
        return np.where(is_announced, len(_PLAIN_KINDS), plain_kind)

    def _mistake(self, worst: Example, count: int, loss: float) -> Mistake:
        moves, case = (worst.action, worst.better), (worst.state, worst.dice, worst.rolls_left)
        kind = KINDS[self._kind(*map(self._numbers.number_of, moves))]
        return Mistake(worst.action, worst.better, kind, count, loss, *case, worst.example_loss)


class Ledger(Losses):
    """Adds up the losses of recorded decisions on a plain card."""

    def __init__(self, rules: Rules, goal: Goal) -> None:
        super().__init__(rules, goal)
        self.habits = HabitLedger(rules, goal)
        # By pair of actions: the one played, and the better one; and whether each is a zero.
        self._by_pair = Costs(rules, 4 * len(self._numbers.actions) ** 2)

    def add(self, decisions: Games, games: int) -> NDArray[np.float64]:
        """Count these decisions, and return what each of their games lost."""
        self.decisions += len(decisions)
        all_losses, best = self._goal.losses(self._rules, decisions)
        rows = np.flatnonzero(all_losses)
        wrong, losses, better = decisions.take(rows), all_losses[rows], best[rows]
        self.mistakes_made += len(rows)
        played = wrong["action"].astype(np.int64)

        np.add.at(self.by_turn, wrong["turn"], losses)
        np.add.at(self.by_roll, len(self.by_roll) - 1 - wrong["rolls_left"], losses)
        np.add.at(self.by_kind, self._kind(played, better), losses)
        made, missed = (described(self._rules, wrong, each) for each in (played, better))
        pairs = played * len(self._numbers.actions) + better
        self._by_pair.add(4 * pairs + 2 * made.zero + missed.zero, losses, wrong, better)
        kinds = np.full(len(decisions), -1)
        kinds[rows] = habits_of(made, missed)
        self.habits.add(decisions, all_losses, best, kinds, games)
        return np.bincount(wrong["number"], losses, games).astype(np.float64)

    def costliest(self, per_game: float, most: int) -> list[Mistake]:
        """List by total loss, which `per_game` scales. One-off mistakes only fill up the list."""
        costs = self._by_pair
        made = np.flatnonzero(costs.counts)
        recurring_first = made[np.lexsort((-costs.totals[made], costs.counts[made] == 1))]
        counts, losses = costs.counts.item, (costs.totals * per_game).item
        pairs = costs.costliest_first(recurring_first[:most])
        return [self._mistake(costs.worst_of(pair), counts(pair), losses(pair)) for pair in pairs]


def rows_of(rules: Rules, decisions: Sequence[Decision]) -> Games:
    """Return a game's decisions as an array."""
    number_of, roll_index = rules.derived(ActionNumbers).number_of, rules.lattice.roll_index
    rows = np.zeros(len(decisions), GAME)
    rows[[*Cell._fields, "turn", "score", "roll", "rolls_left", "action"]] = [
        (
            *card.cell,
            len(card.filled),
            card.total,
            roll_index[tuple(sorted(dice))],
            left,
            number_of(move),
        )
        for card, dice, left, move in decisions
    ]
    return rows
