"""What comes after a turn on a card with columns, and the moves that are best by it."""

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver._native import column_games
from yahtzee_solver._native.column_turn import ColumnTurn
from yahtzee_solver._native.columns import ColumnRules, Later
from yahtzee_solver.engine.cache import OpenTable
from yahtzee_solver.engine.kernels import ActionNumbers, chosen_kernel, new_rule_tables
from yahtzee_solver.game.actions import Action
from yahtzee_solver.game.column_card import ColumnCard
from yahtzee_solver.game.state import checked_rolls_left
from yahtzee_solver.notation.dice import Dice, DiceLike
from yahtzee_solver.rules.column_scoring import never_struck, spread_boxes
from yahtzee_solver.rules.columns import ORDERS, TAKES
from yahtzee_solver.rules.rules import Rules

# The roll, the rolls left, whether it was a whole throw, and the announced box or -1.
Position: TypeAlias = tuple[int, int, bool, int]


class ColumnValues(OpenTable):
    """`new_later` makes one thread's kernel for the points to come after a turn."""

    def __init__(self, rules: Rules, new_later: Callable[[], Later], exact: bool) -> None:
        self.rules, self.exact, self._new_later = rules, exact, new_later
        self._turn = ColumnTurn(new_later(), exact)
        self._actions = rules.derived(ActionNumbers).actions

    def at(self, card: ColumnCard) -> float:
        """Return the card's value before its turn's first roll."""
        return self._turn.value(card.column_states)

    def best_at(self, card: ColumnCard, position: Position) -> Action:
        return self._actions[self._turn.best_action(card.column_states, *position)]

    def action_values(self, card: ColumnCard, position: Position) -> dict[int, float]:
        return self._turn.action_values(card.column_states, *position)

    def play(
        self, start: ColumnCard, seed: int, first: int, games: int, luck: NDArray[np.float64] | None
    ) -> NDArray[np.int16]:
        """Return the final sheets, as `sheets_of` does. Each game's luck is added to `luck`."""
        sheets = sheets_of([start]).repeat(games, axis=0)
        turn = ColumnTurn(self._new_later(), self.exact)
        column_games.play(turn, start.column_states, seed, first, sheets, luck)
        return sheets


def nothing_later(rules: Rules) -> ColumnValues:
    """Return the values of a single turn. Get this through `rules.derived`."""
    return ColumnValues(rules, partial(Later, column_rules(rules)), exact=True)


def sheets_of(cards: list[ColumnCard]) -> NDArray[np.int16]:
    """Return (card, column, box), with 0 if it is open. The last box counts Yahtzee bonuses."""
    columns = [zip(card.sheet, card.bonuses, strict=True) for card in cards]
    rows = [[[entry or 0 for entry in (*some, count)] for some, count in each] for each in columns]
    return np.array(rows, np.int16)


def seeded_roll(card: ColumnCard, seed: int, game: int, rolls_left: int) -> Dice:
    """Return the sorted dice that come next in this game, with those that the card has kept."""
    rules, lattice = card.rules, card.rules.lattice
    turn = len(rules.columns) * len(rules.boxes) - card.turns_left
    held = lattice.node_index[card.kept or ()]
    return lattice.rolls[
        column_games.throw(rules.derived(column_rules), seed, game, turn, rolls_left, held)
    ]


def column_rules(rules: Rules) -> ColumnRules:
    """Return a new copy of the rules for the kernels."""
    columns = [
        (ORDERS.index(column.order), column.times, sum(1 << TAKES.index(t) for t in column.takes))
        for column in rules.columns.values()
    ]
    spread = [*(1 << box for box in spread_boxes(rules)), 0, 0, 0][:3]
    tables = new_rule_tables(rules, chosen_kernel())
    return ColumnRules(tables, columns, spread, rules.last_turn_rolls, never_struck(rules))


def checked_position(card: ColumnCard, dice: DiceLike, rolls_left: int | None) -> Position:
    rules, roll = card.rules, card.rules.sorted_roll(dice)
    rolls_left = checked_rolls_left(card, rolls_left)
    announced = rules.names.index(card.announced) if card.announced else -1
    is_whole = card.is_whole_throw(roll, rolls_left)
    return rules.lattice.roll_index[roll], rolls_left, is_whole, announced
