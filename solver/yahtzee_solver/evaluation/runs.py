"""What is common to every way of playing seeded games: which games, and what came of them."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.games import Counts, Games
from yahtzee_solver.errors import whole_number
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.rules.rules import Rules, RulesLike

MAX_GAMES = 10**9
_SECOND_SEAT = 2**63  # its games' numbers start here, above any of the first seat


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

    def first_of(self, seat: int) -> int:
        """Return the number that seeds this player's dice in the first game."""
        return self.first + seat * _SECOND_SEAT

    def how_to_replay(self, game: int | None, seats: int) -> str:
        """Word the call that plays one of these games again, or all of them."""
        call = "simulate(player" if seats == 1 else "head_to_head(a, b"
        first, games = (self.first, self.games) if game is None else (self.first + game, 1)
        name = self.rules.preset
        return (
            f". Replay it with {call}, games={games}, "
            f"rules={repr(name) if name else 'rules'}, seed={self.seed}, first_game={first})"
        )


class Played(NamedTuple):
    scores: NDArray[np.int32]
    counts: Counts
    games_with_yahtzee_bonus: int
    decisions: Games | None = None

    @staticmethod
    def from_cards(cards: Sequence[Scorecard], decisions: Games | None) -> "Played":
        entries = np.array([card.entries for card in cards], np.int64)
        upper_bonuses = sum(card.upper == card.rules.upper_threshold for card in cards)
        yahtzee_bonuses = [card.extra_yahtzees for card in cards]
        counts = [
            [*entries.sum(axis=0), upper_bonuses],
            [*(entries == 0).sum(axis=0), sum(yahtzee_bonuses)],
        ]
        scores = np.array([card.total for card in cards], np.int32)
        with_bonus = int(np.count_nonzero(yahtzee_bonuses))
        return Played(scores, np.array(counts, np.int64), with_bonus, decisions)
