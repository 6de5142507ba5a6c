"""What is common to every way of playing seeded games: which games, and what came of them."""

import os
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.errors import whole_number
from yahtzee_solver.game.boxes import UPPER_BOXES
from yahtzee_solver.game.rules import Rules, RulesLike, matching_built_in

MAX_GAMES = 10**9

# One move: the game's place in its run, the turn, the position, and the action's number.
DECISION = np.dtype(
    [
        ("game", np.int32),
        ("turn", np.uint8),
        ("key", np.int32),
        ("roll", np.uint8),
        ("rolls_left", np.uint8),
        ("action", np.uint16),
    ]
)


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
        name = matching_built_in(self.rules)
        return (
            f". Replay it with simulate(player, games={games}, "
            f"rules={repr(name) if name else 'rules'}, seed={self.seed}, first_game={first})"
        )


class Played(NamedTuple):
    """`counts` is (2, boxes + 1): each box's points and zeros, then upper and Yahtzee bonuses."""

    scores: NDArray[np.int32]
    counts: NDArray[np.int64]
    games_with_yahtzee_bonus: int
    decisions: NDArray[Any] | None = None

    @staticmethod
    def from_cards(
        rules: Rules,
        entries: NDArray[np.int32],
        yahtzee_bonuses: NDArray[np.int32],
        decisions: NDArray[Any] | None,
    ) -> "Played":
        upper_bonuses = entries[:, :UPPER_BOXES].sum(axis=1) >= rules.upper_threshold
        bonuses = rules.upper_bonus * upper_bonuses + rules.yahtzee_bonus * yahtzee_bonuses
        counts = [
            [*entries.sum(axis=0), upper_bonuses.sum()],
            [*(entries == 0).sum(axis=0), yahtzee_bonuses.sum()],
        ]
        scores = (entries.sum(axis=1) + bonuses).astype(np.int32)
        with_bonus = int(np.count_nonzero(yahtzee_bonuses))
        return Played(scores, np.array(counts, np.int64), with_bonus, decisions)
