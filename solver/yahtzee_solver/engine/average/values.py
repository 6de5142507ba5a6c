"""Expected points to come, for every state that can follow a card."""

from collections.abc import Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver._native.batch import Batch
from yahtzee_solver._native.cards import CardIndex
from yahtzee_solver._native.lookup import Lookup, Policy
from yahtzee_solver.engine.cache import OpenTable
from yahtzee_solver.engine.files.blocks import Blocks
from yahtzee_solver.engine.kernels import ActionNumbers, rule_tables
from yahtzee_solver.engine.turn import Endings, Worths
from yahtzee_solver.game.actions import Action
from yahtzee_solver.game.state import State, checked_rolls_left
from yahtzee_solver.notation.dice import DiceLike
from yahtzee_solver.rules.rules import Rules


class Values(OpenTable):
    """`array` has the axes (carry, card, upper). With `blocks`, it is read as it is needed.

    With `one_row`, it holds a single card, which stands for them all.
    """

    path: Path | None = None  # where it was looked for, if it is a whole game's

    def __init__(
        self,
        rules: Rules,
        array: NDArray[np.float64],
        root: int = 0,
        blocks: Blocks | None = None,
        one_row: bool = False,
    ) -> None:
        self.rules, self.root, self.blocks = rules, root, blocks
        self._array, self._one_row = array, one_row
        self._cards = CardIndex(rule_tables(rules, one_lane=True), root, one_row)
        self._lookup = Lookup(self._cards, array)
        self._actions = rules.derived(ActionNumbers).actions

    @property
    def array(self) -> NDArray[np.float64]:
        if self.blocks:
            self.blocks.read_all()
        return self._array

    @property
    def nbytes(self) -> int:
        return self.blocks.bytes_read if self.blocks else self._array.nbytes

    def at(self, state: State) -> float:
        filled, upper, carry = state.cell
        if self.blocks:
            self.blocks.read_around(filled)
        return float(self._array[carry, self._cards.row(filled), upper])

    def after(self, state: State, endings: Endings) -> Worths:
        """Return the value of the state that each ending leads to."""
        if self.blocks:
            self.blocks.read_around(state.cell.filled)
        rows = np.zeros(len(self.rules.boxes), np.intp)
        for box in set(endings.box.tolist()):
            rows[box] = self._cards.row(state.cell.filled | 1 << box)
        return self._array[endings.carry, rows[endings.box], endings.upper]

    def best_action(self, state: State, dice: DiceLike, rolls_left: int | None) -> Action:
        if self.blocks:
            self.blocks.read_around(state.cell.filled)
        number = self._lookup.best_action(state.cell, dice, rolls_left)
        if number < 0:  # the kernel takes only what needs no reading and no error
            rolls_left = checked_rolls_left(state, rolls_left)
            number = self._lookup.best_action(state.cell, self.rules.sorted_roll(dice), rolls_left)
        return self._actions[number]

    def action_values(self, state: State, roll: int, rolls_left: int) -> dict[int, float]:
        if self.blocks:
            self.blocks.read_around(state.cell.filled)
        return self._lookup.action_values(state.cell, roll, rolls_left)

    def batch(self, cards: Iterable[int] | None = None) -> Batch:
        """Return one thread's kernel for positions on these cards, or on any."""
        return Batch(*self._for_many(cards))

    def policy(self) -> Policy:
        return Policy(*self._for_many(None))

    def _for_many(self, cards: Iterable[int] | None) -> tuple[CardIndex, NDArray[np.float64]]:
        index = CardIndex(rule_tables(self.rules), self.root, self._one_row)
        if cards is None or not self.blocks:
            return index, self.array
        for filled in cards:
            self.blocks.read_around(filled & self.rules.all_filled)
        return index, self._array


def nothing_later(rules: Rules) -> Values:
    """A single turn is a game with nothing after it. Get this through `rules.derived`."""
    return Values(rules, np.zeros(rules.settings.table_shape(rules.all_filled)), one_row=True)
