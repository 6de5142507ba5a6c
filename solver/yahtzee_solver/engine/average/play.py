"""Playing by a table of values, without a call to Python for each move."""

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver._native.games import MOST_GAMES as MOST_GAMES
from yahtzee_solver._native.games import TableGames
from yahtzee_solver.engine.average.values import Values
from yahtzee_solver.engine.games import Counts, Games, counts_of
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.game.state import State
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.rules.scoring import spare_in


def play_games(
    values: Values, start: Scorecard, seed: int, first: int, count: int
) -> tuple[NDArray[np.int32], Counts, int]:
    """Return the scores, the counts, and how many of the games had a Yahtzee bonus."""
    scores, counts = np.full(count, start.total, np.int32), counts_of(start) * count
    games = TableGames(values.policy(start), start.cell, seed, first, scores, counts)
    for _ in start.open:
        games.play_turn()
    return scores, counts, count if start.extra_yahtzees else games.with_yahtzee_bonus()


def no_actions(rules: Rules, states: Games) -> NDArray[np.uint16]:
    """Return room for the states' actions, as (state, level, roll)."""
    levels = rules.rolls + spare_in(states["carry"].max(initial=0))
    return np.zeros((len(states), levels, len(rules.lattice.rolls)), np.uint16)


def policies(values: Values, start: State, states: Games) -> NDArray[np.uint16]:
    """Return the best actions in states that follow `start`, as (state, level, roll)."""
    rules = values.rules
    actions = no_actions(rules, states)
    values.policy(start).write(states, actions)
    return actions
