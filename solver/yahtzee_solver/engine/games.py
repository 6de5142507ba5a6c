"""Arrays of games, and the kernels that roll and step them."""

from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver._native import games as native
from yahtzee_solver.engine.kernels import rule_tables
from yahtzee_solver.game.state import State
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.rules.scoring import Cell

# A row is a game in play, a position to ask a player about, or a decision that was made.
GAME = np.dtype(
    [
        (field, np.intc)
        for field in (
            *("filled", "upper", "yahtzee_50"),
            "number",  # the game's place in its run
            "turn",
            "rolls_left",
            "roll",  # its index in the lattice
            "action",  # numbered as in kernels.py; before a roll, the dice that are held
            "entry",  # what the last box was filled with
            "score",
            "yahtzee_bonuses",
        )
    ]
)

Games: TypeAlias = NDArray[np.void]
# Shaped (2, boxes + 1): each box's points and zeros, and then the upper and the Yahtzee bonuses.
Counts: TypeAlias = NDArray[np.int64]


def new_games(rules: Rules, count: int) -> Games:
    games = np.zeros(count, GAME)
    games["number"], games["rolls_left"] = np.arange(count), rules.rolls - 1
    return games


def no_counts(rules: Rules) -> Counts:
    return np.zeros((2, len(rules.boxes) + 1), np.int64)


def dice_of_games(rules: Rules, seed: int) -> Callable[[int], Callable[[int, int, int], int]]:
    """Return, for a game's number, its roll from the turn, the rolls left and the held node."""
    tables = rule_tables(rules)
    return lambda game: native.GameDice(tables, seed, game).roll


def roll_games(rules: Rules, seed: int, first: int, games: Games) -> None:
    native.roll_games(rule_tables(rules), seed, first, games)


def read_columns(rules: Rules, games: Games, columns: NDArray[Any]) -> int | None:
    """Set each game's action from a column for its sorted dice. Return the first illegal row."""
    row = native.read_columns(rule_tables(rules), games, columns.astype(np.int64))
    return None if row < 0 else row


def step_games(rules: Rules, games: Games, counts: Counts) -> None:
    native.step_games(rule_tables(rules), games, counts)


def cell_of(game: Any) -> Cell:
    return int(game["filled"]), int(game["upper"]), bool(game["yahtzee_50"])


def state_of(rules: Rules, game: Any) -> State:
    return State.at(rules, cell_of(game))


def batch_arrays(rules: Rules, games: Games) -> tuple[Any, Any, Any, Any, Any]:
    """Return `filled`, `upper`, `yahtzee_50`, `dice` and `rolls_left`, as batches take them."""
    filled, upper, left = (
        games[name].astype(np.int64) for name in ("filled", "upper", "rolls_left")
    )
    dice = rules.derived(_faces).take(games["roll"], axis=0)
    return filled, upper, games["yahtzee_50"] > 0, dice, left


def _faces(rules: Rules) -> NDArray[np.int64]:
    return np.array(rules.lattice.rolls, np.int64)
