"""Arrays of games, and the kernels that roll and step them."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver._native import games as native
from yahtzee_solver._native.asking import Asker
from yahtzee_solver._native.asking import Seat as Seat
from yahtzee_solver.engine.kernels import ActionNumbers, rule_tables
from yahtzee_solver.game.action_columns import action_in_column, column_count, keep_columns
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.game.state import State
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.rules.scoring import Cell, has_upper_bonus, holds_50, pack_carry, spare_in

# A row is a game in play, a position to ask a player about, or a decision that was made.
GAME = np.dtype(
    [
        (field, np.intc)
        for field in (
            *Cell._fields,
            "number",  # the game's place in its run
            "turn",
            "rolls_left",
            "roll",  # its index in the lattice
            "action",  # numbered as in kernels.py; before a roll, the dice that are held
            "entry",  # what the last box was filled with
            "score",
            "yahtzee_bonuses",
            "spent",  # of the spare rolls, in this turn
        )
    ]
)

Games: TypeAlias = NDArray[np.void]
# Shaped (2, boxes + 1): each box's points and zeros, and then the upper and the Yahtzee bonuses.
Counts: TypeAlias = NDArray[np.int64]


def new_games(start: Scorecard, count: int) -> Games:
    games = np.zeros(count, GAME)
    games["filled"], games["upper"], games["carry"] = start.cell
    games["number"], games["rolls_left"] = np.arange(count), start.rules.rolls - 1
    games["turn"], games["score"] = len(start.filled), start.total
    games["yahtzee_bonuses"] = start.extra_yahtzees
    return games


def no_counts(rules: Rules) -> Counts:
    return np.zeros((2, len(rules.boxes) + 1), np.int64)


def counts_of(card: Scorecard) -> Counts:
    points = [*(entry or 0 for entry in card.entries), has_upper_bonus(card.rules, card.upper)]
    zeros = [*(entry == 0 for entry in card.entries), card.extra_yahtzees]
    return np.array([points, zeros], np.int64)


def new_asker(rules: Rules) -> Asker:
    return Asker(rule_tables(rules), rules.derived(ActionNumbers))


def roll_games(rules: Rules, seed: int, first: int, games: Games) -> None:
    native.roll_games(rule_tables(rules), seed, first, games)


def read_columns(rules: Rules, games: Games, columns: NDArray[Any]) -> int | None:
    """Set each game's action from a column for its sorted dice. Return the first illegal row."""
    row = native.read_columns(rule_tables(rules), games, columns.astype(np.int64))
    return None if row < 0 else row


def move_at_random(
    rules: Rules, seed: int, first: int, share: float, games: Games
) -> NDArray[np.bool_]:
    """Replace a share of the actions with any legal one, and return which. It is repeatable."""
    is_random = np.empty(len(games), np.uint8)
    native.move_at_random(rule_tables(rules), seed, first, share, games, is_random)
    return is_random.view(np.bool_)


def step_games(rules: Rules, games: Games, counts: Counts) -> None:
    native.step_games(rule_tables(rules), games, counts)


def cell_of(game: Any) -> Cell:
    return Cell(int(game["filled"]), int(game["upper"]), int(game["carry"]))


def state_of(rules: Rules, game: Any) -> State:
    return State.at(rules, cell_of(game))


def state_before(rules: Rules, games: Games) -> State:
    """Return a state whose filled boxes all the games have, so that its values cover them."""
    filled = np.bitwise_and.reduce(games["filled"], initial=rules.all_filled)
    return State.at(rules, Cell(int(filled), 0, 0))


def batch_arrays(rules: Rules, games: Games) -> tuple[Any, ...]:
    """Return `filled`, `upper`, `yahtzee_50`, `dice`, `rolls_left` and `spare`, for a batch."""
    numbers = games["filled"], games["upper"], games["rolls_left"], spare_in(games["carry"])
    filled, upper, left, spare = (each.astype(np.int64) for each in numbers)
    dice = rules.derived(_faces).take(games["roll"], axis=0)
    return filled, upper, holds_50(games["carry"]), dice, left, spare


def games_from_arrays(rules: Rules, arrays: Sequence[NDArray[Any]]) -> Games:
    """The reverse of `batch_arrays`, for arrays that are in range and dice that are sorted."""
    games = np.zeros(len(arrays[0]), GAME)
    games["filled"], games["upper"], yahtzee_50, dice, games["rolls_left"], spare = arrays
    games["carry"] = pack_carry(yahtzee_50.astype(np.intc), spare.astype(np.intc))
    digits = 10 ** np.arange(rules.dice)[::-1]
    games["roll"] = np.searchsorted(rules.derived(_faces) @ digits, dice @ digits)
    return games


def columns_of(rules: Rules, games: Games) -> NDArray[np.int64]:
    """Return the column of each game's action, for its sorted dice."""
    return np.asarray(rules.derived(_columns)[games["roll"], games["action"]], np.int64)


def _columns(rules: Rules) -> NDArray[np.int8]:
    """By roll and action. Of the columns that keep the same dice, the lowest is written last."""
    numbers = rules.derived(ActionNumbers)
    columns = np.zeros((len(rules.lattice.rolls), len(numbers.actions)), np.int8)
    columns[:, numbers.first_box :] = range(keep_columns(rules), column_count(rules))
    for roll, dice in enumerate(rules.lattice.rolls):
        for column in reversed(range(keep_columns(rules))):
            columns[roll, numbers.number_of(action_in_column(column, dice, rules))] = column
    return columns


def _faces(rules: Rules) -> NDArray[np.int64]:
    return np.array(rules.lattice.rolls, np.int64)
