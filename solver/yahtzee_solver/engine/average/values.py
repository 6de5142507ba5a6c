"""Expected points to come, for every state that can follow a card."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver._native.batch import Batch
from yahtzee_solver._native.cards import CardIndex
from yahtzee_solver._native.lookup import Lookup, Policy
from yahtzee_solver._native.store import ValueStore
from yahtzee_solver.engine.average.solving import new_store, solve_store, zeros_for
from yahtzee_solver.engine.cache import OpenTable
from yahtzee_solver.engine.kernels import ActionNumbers, rule_tables
from yahtzee_solver.engine.threads import ProcessLock
from yahtzee_solver.engine.turn import Endings, Worths
from yahtzee_solver.game.actions import Action
from yahtzee_solver.game.state import State, checked_rolls_left
from yahtzee_solver.limits import MAX_PLAYERS
from yahtzee_solver.notation.dice import DiceLike
from yahtzee_solver.rules.rules import Rules


class ValueKind(NamedTuple):
    """What a table of averages is solved for, and what its files are called."""

    format: str
    suffix: str
    extra_bonus: float
    contents: str


AVERAGES = ValueKind("yahtzee-solver table", ".h5", 0, "the averages")
# Paying a little more for the upper bonus raises a state's value by that much times the chance of
# earning it. This much is too small to change a decision, and large beside a value's rounding.
WITH_MORE_BONUS = ValueKind(
    "yahtzee-solver bonus table", ".bonus.h5", 2.0**-22, "the chances of the upper bonus"
)


class Values(OpenTable):
    """Answers look-ups from an array that is laid out as cython_ext/average/store.pxd says.

    A compact table has only the subtotals that a game can reach. It solves others when asked.
    """

    def __init__(
        self,
        rules: Rules,
        store: ValueStore,
        array: NDArray[Any] | None = None,
        kind: ValueKind = AVERAGES,
    ) -> None:
        self.rules, self.store, self.root, self.kind = rules, store, store.cards.root, kind
        self.array = zeros_for(store) if array is None else array
        self.exempt_as = kind
        self.exempt_count = MAX_PLAYERS if self.root else 1  # each card may have its own endgame
        self.last_used = 0
        store.hold(self.array)
        self._lookup = Lookup(rule_tables(rules, one_lane=True), store)
        self._actions = rules.derived(ActionNumbers).actions
        self._has_every_cell = store.is_whole
        self._whole: Values | None = None
        self._completing = ProcessLock()

    @property
    def nbytes(self) -> int:  # type: ignore[override]
        return self.array.nbytes + (self._whole.nbytes if self._whole else 0)

    def read_around(self, filled: int) -> None:
        """Bring a card and its endings into memory. Only `StoredValues` has to."""

    def read_following(self, filled: int) -> None:
        """Bring every card that can follow this one into memory."""

    def read_all(self) -> NDArray[Any]:
        self.read_following(0)
        return self.array

    def with_every_subtotal(self, root: int = 0) -> "Values":
        """Return a whole table of the cards that can follow these boxes, solving it if need be."""
        if self.store.is_whole:
            return self
        with self._completing:
            if not self._whole or root & self._whole.root != self._whole.root:
                root &= self._whole.root if self._whole else root
                self._whole = solve_values(self.rules, root, True, self.kind)
            return self._whole

    def at(self, state: State) -> float:
        """Return the state's value before its turn's first roll."""
        return float(self._around(state).store.read(np.array([state.cell], np.int32).T.copy())[0])

    def after(self, state: State, endings: Endings) -> Worths:
        """Return the value of the state that each ending leads to."""
        return self._around(state).store.read(endings.earned_and_cells()[1:])

    def best_action(self, state: State, dice: DiceLike, rolls_left: int | None) -> Action:
        lookup = (self if self._has_every_cell else self._around(state))._lookup
        number = lookup.best_action(state.cell, dice, rolls_left)
        if number < 0:  # the kernel takes only what needs no reading and no error
            rolls_left = checked_rolls_left(state, rolls_left)
            number = lookup.best_action(state.cell, self.rules.sorted_roll(dice), rolls_left)
        return self._actions[number]

    def action_values(self, state: State, roll: int, rolls_left: int) -> dict[int, float]:
        values = self if self._has_every_cell else self._around(state)
        return values._lookup.action_values(state.cell, roll, rolls_left)

    def batch(self, cards: NDArray[Any]) -> Batch:
        """Return one thread's kernel for positions with these sets of filled boxes."""
        return Batch(rule_tables(self.rules), self.store)

    def policy(self, start: State) -> Policy:
        """Return one thread's kernel for the games that can follow this state."""
        values = self._around(start)
        values.read_following(start.cell.filled)
        return Policy(rule_tables(self.rules), values.store)

    def _around(self, state: State) -> "Values":
        """Return values that have this state and its endings in memory."""
        if not (self.store.is_whole or self.store.has(state.cell)):
            return self.with_every_subtotal(state.cell.filled)
        self.read_around(state.cell.filled)
        return self


def solve_values(
    rules: Rules, root: int = 0, whole: bool = False, kind: ValueKind = AVERAGES
) -> Values:
    """Return the points to come in each state that can follow the filled boxes `root`."""
    values = Values(rules, new_store(rules, root, whole), kind=kind)
    title = "bonus chances" if kind.extra_bonus else rules.name
    solve_store(rules, values.store, title, extra_bonus=kind.extra_bonus)
    return values


def nothing_later(rules: Rules) -> Values:
    """Return zeros for every state, as a single turn needs. Get this through `rules.derived`."""
    return Values(rules, ValueStore(CardIndex(rule_tables(rules), one_row=True), True, True))
