"""Expected points to come, for every state that can follow a card."""

from collections.abc import Iterable
from math import prod
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver._native.batch import Batch
from yahtzee_solver._native.cards import CardIndex
from yahtzee_solver._native.lookup import Lookup, Policy
from yahtzee_solver._native.solve import AVERAGE, Solver
from yahtzee_solver._native.store import ValueStore
from yahtzee_solver.engine.backward import solve_backward
from yahtzee_solver.engine.cache import OpenTable
from yahtzee_solver.engine.files.blocks import Blocks
from yahtzee_solver.engine.kernels import ActionNumbers, rule_tables
from yahtzee_solver.engine.threads import ProcessLock
from yahtzee_solver.engine.turn import Endings, Worths
from yahtzee_solver.engine.work import cell_count, place_count
from yahtzee_solver.errors import TooLargeError, counted
from yahtzee_solver.game.actions import Action
from yahtzee_solver.game.state import State, checked_rolls_left
from yahtzee_solver.limits import MAX_CELLS, MAX_TABLE_BYTES
from yahtzee_solver.notation.dice import DiceLike
from yahtzee_solver.rules.rules import Rules

# Under a millisecond: long beside a call from Python, short beside most layers.
_CARDS_PER_CHUNK = 48
# A larger table is kept in float32, whose values are within 0.001.
_MOST_CELLS_IN_FLOAT64 = 250_000_000


class Values(OpenTable):
    """A compact table has only the subtotals that a game can reach. It solves others when asked.

    `array` is laid out as cython_ext/average/store.pxd says. With `blocks`, it is read as needed.
    """

    def __init__(self, rules: Rules, store: ValueStore, array: NDArray[Any] | None = None) -> None:
        self.rules, self.store, self.root = rules, store, store.cards.root
        self.array = np.zeros(store.size, _number_type(store)) if array is None else array
        self.path: Path | None = None  # where it was looked for, if it is a whole game's
        self.blocks: Blocks | None = None
        self.extra_bonus, self.last_used = 0.0, 0
        store.hold(self.array)
        self._lookup = Lookup(rule_tables(rules, one_lane=True), store)
        self._actions = rules.derived(ActionNumbers).actions
        self._is_compact = not store.is_whole
        self._whole: Values | None = None
        self._completing = ProcessLock()

    @property
    def nbytes(self) -> int:
        own = self.blocks.bytes_read if self.blocks else self.array.nbytes
        return own + (self._whole.nbytes if self._whole else 0)

    def solve(self, dice_fall: int = AVERAGE) -> "Values":
        work = "the range of scores" if dice_fall != AVERAGE else self.rules.name
        solve_backward(
            self.rules,
            self.root,
            lambda order: Solver(self.store, order, dice_fall, self.extra_bonus),
            _CARDS_PER_CHUNK,
            f"Solving {'bonus chances' if self.extra_bonus else work}",
        )
        return self

    def whole(self, root: int = 0) -> "Values":
        """Return values with every subtotal, for the cards that can follow these boxes."""
        if not self._is_compact:
            return self
        with self._completing:
            if not self._whole or root & self._whole.root != self._whole.root:
                root &= self._whole.root if self._whole else root
                self._whole = solve_values(self.rules, root, True, self.extra_bonus)
            return self._whole

    def by_cell(self) -> NDArray[np.float64]:
        """Return the whole game as `Table.values` has it."""
        rules, shape = self.rules, self.rules.settings.table_shape()
        if not rules.has_spare_rolls:
            return self.whole().read_all().reshape(shape)
        if (cells := place_count(rules)) > MAX_CELLS:
            raise TooLargeError(
                f"every cell under {rules.name} makes {cells:,}, and the limit for one array is "
                f"{MAX_CELLS:,}; ask state_values for those that you need",
                8 * cells,
            )
        whole, subtotals = self.whole(), shape[-1]
        starts = whole.store.card_starts(1)
        rows = whole.array.reshape(-1, subtotals)
        found = np.full((cells // prod(shape), len(starts) - 1, subtotals), np.nan)
        for spare, values in enumerate(found):
            is_possible = np.diff(starts) > spare * subtotals
            values[is_possible] = rows[starts[:-1][is_possible] // subtotals + spare]
        return found.reshape(-1, *shape)

    def read_all(self) -> NDArray[Any]:
        if self.blocks:
            self.blocks.read_following(0)
        return self.array

    def at(self, state: State) -> float:
        return float(self._around(state).store.read(np.array([state.cell], np.int32).T.copy())[0])

    def after(self, state: State, endings: Endings) -> Worths:
        """Return the value of the state that each ending leads to."""
        return self._around(state).store.read(endings.earned_and_cells()[1:])

    def best_action(self, state: State, dice: DiceLike, rolls_left: int | None) -> Action:
        lookup = (self._around(state) if self._is_compact or self.blocks else self)._lookup
        number = lookup.best_action(state.cell, dice, rolls_left)
        if number < 0:  # the kernel takes only what needs no reading and no error
            rolls_left = checked_rolls_left(state, rolls_left)
            number = lookup.best_action(state.cell, self.rules.sorted_roll(dice), rolls_left)
        return self._actions[number]

    def action_values(self, state: State, roll: int, rolls_left: int) -> dict[int, float]:
        return self._around(state)._lookup.action_values(state.cell, roll, rolls_left)

    def batch(self, cards: Iterable[int] | None = None) -> Batch:
        """Return one thread's kernel for positions on these cards, or on any."""
        if cards is None:
            self.read_all()
        elif self.blocks:
            for filled in cards:
                self.blocks.read_around(filled & self.rules.all_filled)
        return Batch(rule_tables(self.rules), self.store)

    def policy(self, start: State) -> Policy:
        """Return one thread's kernel for the games that can follow this state."""
        values = self._around(start)
        if values.blocks:
            values.blocks.read_following(start.cell.filled)
        return Policy(rule_tables(self.rules), values.store)

    def _around(self, state: State) -> "Values":
        """Return values that have this state and its endings at hand."""
        if self._is_compact and not self.store.has(state.cell):
            return self.whole(state.cell.filled)
        if self.blocks:
            self.blocks.read_around(state.cell.filled)
        return self


def new_store(rules: Rules, root: int, whole: bool, ignores_spare: bool = False) -> ValueStore:
    store = ValueStore(CardIndex(rule_tables(rules), root), whole, ignores_spare)
    if (size := bytes_of(store)) > MAX_TABLE_BYTES:
        boxes = counted(len(rules.boxes) - root.bit_count(), "box")
        raise TooLargeError(
            f"the averages under {rules.name} with {boxes} open take {size / 1e9:,.1f} GB"
            f"{' with every subtotal' * whole}, and the limit is {MAX_TABLE_BYTES / 1e9:g} GB; "
            "ask later in the game",
            size,
        )
    return store


def bytes_of(store: ValueStore) -> int:
    return store.size * _number_type(store).itemsize


def _number_type(store: ValueStore) -> np.dtype[Any]:
    return np.dtype(np.float32 if store.size > _MOST_CELLS_IN_FLOAT64 else np.float64)


def is_rounded(rules: Rules) -> bool:
    """Whether the whole game's table is in float32. Get this through `rules.derived`."""
    if cell_count(rules) <= _MOST_CELLS_IN_FLOAT64:
        return False
    return ValueStore(CardIndex(rule_tables(rules)), False).size > _MOST_CELLS_IN_FLOAT64


def solve_values(
    rules: Rules, root: int = 0, whole: bool = False, extra_bonus: float = 0
) -> Values:
    """Return the points to come in each state that can follow the filled boxes `root`."""
    values = Values(rules, new_store(rules, root, whole))
    values.extra_bonus = extra_bonus
    return values.solve()


def nothing_later(rules: Rules) -> Values:
    """A single turn is a game with nothing after it. Get this through `rules.derived`."""
    return Values(rules, ValueStore(CardIndex(rule_tables(rules), one_row=True), True, True))
