"""What each decision lost against the best move, and which mistakes cost most."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver._native.games import fill_many
from yahtzee_solver._native.lookup import TIE_TOLERANCE
from yahtzee_solver.engine.batch import KEEP_COLUMNS
from yahtzee_solver.engine.kernels import chosen_kernel, model_for
from yahtzee_solver.engine.ranking import FIRST_BOX, NODE_OF, numbered_actions
from yahtzee_solver.engine.table import Table
from yahtzee_solver.game.actions import Action, Score
from yahtzee_solver.game.dice import ROLLS, Dice
from yahtzee_solver.game.names import label
from yahtzee_solver.game.state import State
from yahtzee_solver.players.arrays import positions, state_of
from yahtzee_solver.players.runs import DECISION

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
        if isinstance(move, Score) and not self.state.options(self.dice)[move.box]:
            return f"a zero in {label(move.box)}"
        return str(move)


class Ledger:
    """Adds up the losses of recorded decisions."""

    def __init__(self, table: Table) -> None:
        self._table = table
        rules = table.rules
        self._moves = numbered_actions(rules)
        self._column_of, self._action_in = _column_tables(len(rules.boxes))
        self.decisions = 0
        self.by_turn = np.zeros(len(rules.boxes))
        self.by_roll = np.zeros(rules.rolls)
        self.by_kind = np.zeros(len(KINDS))
        # By pair of actions: the one played, and the better one; and whether each is a zero.
        pairs = 4 * len(self._moves) ** 2
        self._counts = np.zeros(pairs, np.int64)
        self._totals = np.zeros(pairs)
        self._worst = np.zeros(pairs)
        self._examples = np.zeros(pairs, DECISION)

    @property
    def mistakes_made(self) -> int:
        return int(self._counts.sum())

    def add(self, decisions: NDArray[Any], games: int) -> NDArray[np.float64]:
        """Count these decisions, and return what each of their games lost."""
        self.decisions += len(decisions)
        values = self._table.action_values(*_positions(decisions), threads=1)
        columns = self._column_of[decisions["roll"], decisions["action"]]
        losses = values.max(axis=1) - values[np.arange(len(values)), columns]
        wrong, losses = decisions[losses > TIE_TOLERANCE], losses[losses > TIE_TOLERANCE]
        best_columns = self._table.best_actions(*_positions(wrong), threads=1)
        played, better = wrong["action"].astype(int), self._action_in[wrong["roll"], best_columns]

        np.add.at(self.by_turn, wrong["turn"], losses)
        np.add.at(self.by_roll, len(self.by_roll) - 1 - wrong["rolls_left"], losses)
        np.add.at(self.by_kind, _kind(played, better), losses)
        zeros = 2 * self._is_zero(wrong, played) + self._is_zero(wrong, better)
        pairs = 4 * (played * len(self._moves) + better) + zeros
        np.add.at(self._counts, pairs, 1)
        np.add.at(self._totals, pairs, losses)
        np.maximum.at(self._worst, pairs, losses)
        is_worst = losses == self._worst[pairs]
        self._examples[pairs[is_worst]] = wrong[is_worst]
        return np.bincount(wrong["game"], losses, games).astype(np.float64)

    def costliest(self, per_game: float) -> list[Mistake]:
        """List by total loss, which `per_game` scales. One-off mistakes only fill up the list."""
        made = np.flatnonzero(self._counts)
        recurring_first = made[np.lexsort((-self._totals[made], self._counts[made] == 1))]
        listed = sorted(recurring_first[:_MOST_LISTED].tolist(), key=lambda p: -self._totals[p])
        return [self._mistake(pair, per_game) for pair in listed]

    def _is_zero(self, decisions: NDArray[Any], actions: NDArray[Any]) -> NDArray[np.bool_]:
        rules = self._table.rules
        is_zero = actions >= FIRST_BOX
        keys, rolls, boxes = (
            field[is_zero].astype(np.int32)
            for field in (decisions["key"], decisions["roll"], actions - FIRST_BOX)
        )
        entries = np.zeros((len(keys), len(rules.boxes)), np.int32)
        fill_many(model_for(rules, chosen_kernel()), keys, rolls, boxes, entries, keys * 0)
        is_zero[is_zero.copy()] = ~entries.any(axis=1)
        return np.asarray(is_zero)

    def _mistake(self, pair: int, per_game: float) -> Mistake:
        played, better = divmod(pair // 4, len(self._moves))
        example = self._examples[pair]
        return Mistake(
            action=self._moves[played],
            better=self._moves[better],
            kind=KINDS[_kind(played, better)],
            count=int(self._counts[pair]),
            loss_per_game=float(self._totals[pair] * per_game),
            state=state_of(self._table.rules, example["key"]),
            dice=ROLLS[example["roll"]],
            rolls_left=int(example["rolls_left"]),
            example_loss=float(self._worst[pair]),
        )


def _kind(played: Any, better: Any) -> Any:
    return 2 * (played >= FIRST_BOX) + (better >= FIRST_BOX)


def _positions(decisions: NDArray[Any]) -> tuple[Any, Any, Any, Any, Any]:
    return positions(decisions["key"], decisions["roll"], decisions["rolls_left"])


def _column_tables(boxes: int) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Return [roll][action] -> column and [roll][column] -> action, for sorted dice."""
    keeps = [[die for die in range(5) if column >> die & 1] for column in range(KEEP_COLUMNS)]
    scores = range(FIRST_BOX, FIRST_BOX + boxes)
    action_in = np.array(
        [
            [*(NODE_OF[tuple(dice[die] for die in kept)] for kept in keeps), *scores]
            for dice in ROLLS
        ]
    )
    column_of = np.zeros((len(ROLLS), FIRST_BOX + boxes), np.intp)
    np.put_along_axis(column_of, action_in, np.arange(KEEP_COLUMNS + boxes), axis=1)
    return column_of, action_in
