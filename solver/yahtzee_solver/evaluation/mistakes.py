"""What each decision lost against the best move, and which mistakes cost most."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.games import GAME, Games, no_counts, state_of, step_games
from yahtzee_solver.engine.kernels import ActionNumbers
from yahtzee_solver.engine.objective import Objective
from yahtzee_solver.game.actions import Action, Score
from yahtzee_solver.game.moves import name_move
from yahtzee_solver.game.state import State
from yahtzee_solver.notation.dice import Dice
from yahtzee_solver.rules.rules import Rules

# Indexed by 2 * (the move scores) + (the better move scores).
KINDS = ("wrong dice kept", "rolled on instead of scoring", "scored too early", "wrong box")

_MOST_LISTED = 10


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

    def __init__(self, rules: Rules, objective: Objective) -> None:
        self._rules, self._objective = rules, objective
        numbers = rules.derived(ActionNumbers)
        self._moves, self._first_box = numbers.actions, numbers.first_box
        self.decisions = 0
        self.by_turn = np.zeros(len(rules.boxes))
        self.by_roll = np.zeros(rules.rolls)
        self.by_kind = np.zeros(len(KINDS))
        # By pair of actions: the one played, and the better one; and whether each is a zero.
        pairs = 4 * len(self._moves) ** 2
        self._counts = np.zeros(pairs, np.int64)
        self._totals = np.zeros(pairs)
        self._worst = np.zeros(pairs)
        self._examples = np.zeros(pairs, GAME)

    @property
    def mistakes_made(self) -> int:
        return int(self._counts.sum())

    def add(self, decisions: Games, games: int) -> NDArray[np.float64]:
        """Count these decisions, and return what each of their games lost."""
        self.decisions += len(decisions)
        losses, best = self._objective.losses(self._rules, decisions)
        rows = np.flatnonzero(losses)
        wrong, losses, better = decisions.take(rows), losses[rows], best[rows]
        played = wrong["action"].astype(np.int64)

        np.add.at(self.by_turn, wrong["turn"], losses)
        np.add.at(self.by_roll, len(self.by_roll) - 1 - wrong["rolls_left"], losses)
        np.add.at(self.by_kind, self._kind(played, better), losses)
        zeros = 2 * self._is_zero(wrong, played) + self._is_zero(wrong, better)
        pairs = 4 * (played * len(self._moves) + better) + zeros
        np.add.at(self._counts, pairs, 1)
        np.add.at(self._totals, pairs, losses)
        np.maximum.at(self._worst, pairs, losses)
        is_worst = losses == self._worst[pairs]
        self._examples[pairs[is_worst]] = wrong[is_worst]
        return np.bincount(wrong["number"], losses, games).astype(np.float64)

    def costliest(self, per_game: float) -> list[Mistake]:
        """List by total loss, which `per_game` scales. One-off mistakes only fill up the list."""
        made = np.flatnonzero(self._counts)
        recurring_first = made[np.lexsort((-self._totals[made], self._counts[made] == 1))]
        listed = sorted(recurring_first[:_MOST_LISTED].tolist(), key=lambda p: -self._totals[p])
        return [self._mistake(pair, per_game) for pair in listed]

    def _is_zero(self, decisions: Games, actions: NDArray[Any]) -> NDArray[np.bool_]:
        made = decisions.copy()
        made["action"] = actions
        step_games(self._rules, made, no_counts(self._rules))
        return np.asarray((actions >= self._first_box) & (made["entry"] == 0))

    def _kind(self, played: Any, better: Any) -> Any:
        return 2 * (played >= self._first_box) + (better >= self._first_box)

    def _mistake(self, pair: int, per_game: float) -> Mistake:
        played, better = divmod(pair // 4, len(self._moves))
        example = self._examples[pair]
        return Mistake(
            action=self._moves[played],
            better=self._moves[better],
            kind=KINDS[self._kind(played, better)],
            count=int(self._counts[pair]),
            loss_per_game=float(self._totals[pair] * per_game),
            state=state_of(self._rules, example),
            dice=self._rules.lattice.rolls[example["roll"]],
            rolls_left=int(example["rolls_left"]),
            example_loss=float(self._worst[pair]),
        )
