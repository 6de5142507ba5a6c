"""What is common to every way of playing seeded games: which games, and what came of them."""

import os
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.games import Counts, Games
from yahtzee_solver.errors import whole_number
from yahtzee_solver.rules.rules import Rules, RulesLike

MAX_GAMES = 10**9


@dataclass(frozen=True)
class Run:
    """Games `first` to `first + games - 1` of a seed."""

    rules: Rules
    seed: int
    first: int
    games: int

    @staticmethod
    def checked(rules: RulesLike, seed: int | None, first: int, games: int) -> "Run":
        if seed is None:
            seed = int.from_bytes(os.urandom(4))
        return Run(
            Rules.load(rules),
            whole_number(seed, "the seed", 0, 2**64 - 1),
            whole_number(first, "the first game", 0, 2**62),
            whole_number(games, "the number of games", 1, MAX_GAMES),
        )

    def split(self, size: int) -> list["Run"]:
        return [
            replace(self, first=self.first + start, games=min(size, self.games - start))
            for start in range(0, self.games, size)
        ]

    def how_to_replay(self, game: int | None) -> str:
        """Word the call that plays one of these games again, or all of them."""
        first, games = (self.first, self.games) if game is None else (self.first + game, 1)
        name = self.rules.preset
        return (
            f". Replay it with simulate(player, games={games}, "
            f"rules={repr(name) if name else 'rules'}, seed={self.seed}, first_game={first})"
        )


class Played(NamedTuple):
    scores: NDArray[np.int32]
    counts: Counts
    games_with_yahtzee_bonus: int
    decisions: Games | None = None
