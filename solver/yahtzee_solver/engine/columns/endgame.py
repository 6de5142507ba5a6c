"""The exact points to come, once few enough cards can follow one with columns."""

from functools import partial
from math import prod
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver._native.column_turn import ColumnTurn
from yahtzee_solver._native.endgame import Endgame, column_states
from yahtzee_solver.engine.backward import run_solve
from yahtzee_solver.engine.columns.values import ColumnValues, column_rules
from yahtzee_solver.engine.threads import chunks
from yahtzee_solver.engine.work import work_a_cell
from yahtzee_solver.game.column_card import ColumnCard
from yahtzee_solver.rules.columns import ANNOUNCED, ANY
from yahtzee_solver.rules.rules import Rules

States: TypeAlias = list[NDArray[np.int64]]  # all that each column can become

MOST_WORK = 250_000  # in turns of five dice and three rolls, which is about a second
_CARDS_PER_CHUNK = 2048
_WAYS_AT_ONCE = 4  # to play a turn, in a vector of doubles


class EndgameValues(ColumnValues):
    """Solves every card whose columns are among `states`."""

    def __init__(self, rules: Rules, states: States) -> None:
        self._values = np.zeros(prod(map(len, states)))
        new_later = partial(Endgame, column_rules(rules), states, self._values)
        super().__init__(rules, new_later, exact=True)
        self._cards, self.nbytes = new_later(), self._values.nbytes
        solve = partial(self._cards.solve, ColumnTurn(self._cards, True))
        layers = [[chunk] for chunk in chunks(0, len(self._values), _CARDS_PER_CHUNK)]
        run_solve(layers, lambda: solve, "Solving the endgame", "cards")

    def covers(self, card: ColumnCard) -> bool:
        return card.rules == self.rules and self._cards.covers(card.column_states)


def endgame_states(card: ColumnCard, most_work: int = MOST_WORK) -> States | None:
    """Return None if the cards that can follow are more work than this. It is soon known."""
    rules, sizes, ways = card.rules, [], 1.0
    for column, entries in zip(rules.columns.values(), card.sheet, strict=True):
        open_boxes = entries.count(None)
        sizes.append(2**open_boxes if column.order == "free" else open_boxes + 1)
        if open_boxes and ANY not in column.takes:
            ways += open_boxes / 2 if ANNOUNCED in column.takes else 1  # on average
    most_cards = int(most_work / work_a_cell(rules) / max(1, ways / _WAYS_AT_ONCE))
    if prod(sizes) > most_cards:
        return None
    states, game = {}, rules.derived(column_rules)
    for at in sorted(range(len(sizes)), key=sizes.__getitem__):  # the entries add to each size
        found = column_states(game, card.column_states, at, most_cards * sizes[at] // prod(sizes))
        if found is None:
            return None
        states[at], sizes[at] = found, len(found)
    return [states[at] for at in range(len(sizes))]
