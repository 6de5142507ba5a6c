"""What is common to every way of playing seeded games: which games, and what came of them."""

import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.games import Counts, Games
from yahtzee_solver.errors import whole_number
from yahtzee_solver.game.record import Decision
from yahtzee_solver.game.scorecard import Scorecard, start_card
from yahtzee_solver.rules.rules import Rules, RulesLike

MAX_GAMES = 10**9
_SECOND_SEAT = 2**63  # its games' numbers start here, above any of the first seat


@dataclass(frozen=True)
class Run:
    """Games `first` to `first + games - 1` of a seed, each from the same card."""

    start: Scorecard
    seed: int
    first: int
    games: int
    random_share: float = 0.0  # of the moves, made at random in the player's place

    @property
    def rules(self) -> Rules:
        return self.start.rules

    @property
    def turns(self) -> range:
        """A turn's number is that of the boxes filled before it."""
        return range(len(self.start.filled), len(self.start.filled) + self.start.turns_left)

    @staticmethod
    def checked(
        rules: "RulesLike | None",
        seed: int | None,
        first: int,
        games: int,
        start: Scorecard | str | None = None,
    ) -> "Run":
        if seed is None:
            seed = int.from_bytes(os.urandom(4))
        return Run(
            start_card(start, rules),
            whole_number(seed, "the seed", 0, 2**64 - 1),
            whole_number(first, "the first game", 0, 2**62),
            whole_number(games, "the number of games", 1, MAX_GAMES),
        )

    def split(self, size: int) -> Iterator["Run"]:
        for done in range(0, self.games, size):
            yield replace(self, first=self.first + done, games=min(size, self.games - done))

    def first_of(self, seat: int) -> int:
        """Return the number that seeds this player's dice in the first game."""
        return self.first + seat * _SECOND_SEAT

    def how_to_replay(self, game: int | None, seats: int) -> str:
        """Word the call that plays one of these games again, or all of them."""
        call = "simulate(player" if seats == 1 else "head_to_head(a, b"
        first, games = (self.first, self.games) if game is None else (self.first + game, 1)
        name = self.rules.preset
        more = ", start=start" if self.start.filled else ""
        if self.random_share:
            call, more = "decisions(player", f"{more}, random_share={self.random_share}"
        return (
            f". Replay it with {call}, games={games}, "
            f"rules={repr(name) if name else 'rules'}, seed={self.seed}, first_game={first}{more})"
        )


class Played(NamedTuple):
    scores: NDArray[np.int32]
    counts: Counts
    games_with_yahtzee_bonus: int
    decisions: Games | None = None
    # With columns, one of these stands in for the decisions.
    moves: Sequence[Sequence[Decision]] = ()
    luck: NDArray[np.float64] | None = None
