"""Playing by a table of values, without a call to Python for each move."""

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver._native.games import PACKING, TableGames
from yahtzee_solver.engine.average.values import Values
from yahtzee_solver.engine.games import Counts, Games, counts_of
from yahtzee_solver.game.scorecard import Scorecard

_BONUS_SHIFT, _GAME_SHIFT, _GAME_MASK = PACKING
MOST_GAMES = _GAME_MASK + 1


def play_games(
    values: Values, start: Scorecard, seed: int, first: int, count: int
) -> tuple[NDArray[np.int32], Counts, int]:
    """Return the scores, the counts, and how many of the games had a Yahtzee bonus."""
    counts = counts_of([start]) * count
    kernel = TableGames(values.policy(), seed, first, counts)
    games = np.arange(0, count << _GAME_SHIFT, 1 << _GAME_SHIFT, dtype=np.uint64)
    games |= kernel.packed(start.cell) | (start.extra_yahtzees > 0) << _BONUS_SHIFT | start.total
    for turn in range(len(start.filled), len(values.rules.boxes)):
        games.sort()
        kernel.play_turn(games, turn)
    # Back into the order of the games' numbers, in place, since copies would set the peak memory.
    games &= (MOST_GAMES << _GAME_SHIFT) - 1
    games.sort()
    games &= (1 << _GAME_SHIFT) - 1
    with_yahtzee_bonus = int(np.count_nonzero(games >= 1 << _BONUS_SHIFT))
    games &= (1 << _BONUS_SHIFT) - 1
    return games.astype(np.int32), counts, with_yahtzee_bonus


def policies(values: Values, states: Games) -> NDArray[np.uint16]:
    """Return the best actions as (state, rolls left, roll)."""
    rules = values.rules
    actions = np.empty((len(states), rules.rolls, len(rules.lattice.rolls)), np.uint16)
    values.policy().write(states, actions)
    return actions
