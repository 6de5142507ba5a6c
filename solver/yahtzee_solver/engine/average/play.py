"""Playing by a table of values, without a call to Python for each move."""

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver._native.games import MOST_GAMES as MOST_GAMES
from yahtzee_solver._native.games import TableGames
from yahtzee_solver.engine.average.values import Values
from yahtzee_solver.engine.games import Counts, Games, counts_of
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.game.state import State


def play_games(
    values: Values, start: Scorecard, seed: int, first: int, count: int
) -> tuple[NDArray[np.int32], Counts, int]:
    """Return the scores, the counts, and how many of the games had a Yahtzee bonus."""
    scores, counts = np.full(count, start.total, np.int32), counts_of(start) * count
    games = TableGames(values.policy(start), start.cell, seed, first, scores, counts)
    for _ in start.open:
        games.play_turn()
    return scores, counts, count if start.extra_yahtzees else games.with_yahtzee_bonus()


def policies(values: Values, start: State, states: Games) -> NDArray[np.uint16]:
    """Return the best actions in states that follow `start`, as (state, rolls left, roll)."""
    rules = values.rules
    actions = np.empty((len(states), rules.rolls, len(rules.lattice.rolls)), np.uint16)
    values.policy(start).write(states, actions)
    return actions
