"""Rows of games that never run out, as an environment needs them."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver._native.episodes import begin_episodes, step_episodes
from yahtzee_solver.engine.games import GAME, Games
from yahtzee_solver.engine.kernels import rule_tables
from yahtzee_solver.rules.rules import Rules

# Ends an episode whose agent ignores the mask, which could otherwise go on for ever.
MAX_ILLEGAL_IN_A_ROW = 1000

EPISODE = np.dtype(
    [
        ("seed", np.uint64),
        ("number", np.uint64),  # of its game. Of n rows, row r plays games r, r + n and so on
        ("illegal_in_a_row", np.intc),
        ("has_ended", np.intc),  # so the next step only begins the next game
    ]
)


class Stepped(NamedTuple):
    moves: Games  # the positions before the step, with the actions where `moved`
    earned: NDArray[np.int64]
    totals: NDArray[np.int64]
    terminated: NDArray[np.bool_]
    truncated: NDArray[np.bool_]
    illegal: NDArray[np.bool_]
    moved: NDArray[np.bool_]


class Episodes:
    def __init__(self, rules: Rules, count: int) -> None:
        self._rules, self._rows = rules, np.zeros(count, EPISODE)
        self._starts, self.games = np.zeros((2, count), GAME)

    def begin(self, chosen: NDArray[np.bool_], starts: Games, seed: int | None) -> None:
        """Put the chosen rows at the first games of a seed, or without one at their next games."""
        rows = self._rows[chosen]
        if seed is None:
            rows["number"][rows["has_ended"] == 0] += len(self._rows)
        else:
            rows["seed"], rows["number"] = seed, np.flatnonzero(chosen)
        self._starts[chosen] = games = starts[chosen]
        begin_episodes(rule_tables(self._rules), rows, games)
        self._rows[chosen], self.games[chosen] = rows, games

    def reseed(self, seed: int) -> None:
        """Take the rolls to come from another seed, and leave the positions as they are."""
        self._rows["seed"], self._rows["number"] = seed, np.arange(len(self._rows))

    def step(self, columns: NDArray[Any]) -> Stepped:
        count = len(self._rows)
        outputs = np.empty(count, GAME), np.empty((2, count), np.int64), np.empty((4, count), "u1")
        moves, points, flags = outputs
        inputs = self._rows, self._starts, self.games, np.ascontiguousarray(columns, np.int64)
        step_episodes(rule_tables(self._rules), MAX_ILLEGAL_IN_A_ROW, *inputs, *outputs)
        return Stepped(moves, *points, *flags.view(np.bool_))
