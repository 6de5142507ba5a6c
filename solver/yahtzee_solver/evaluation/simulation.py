"""Seeded games for any player."""

from concurrent.futures import Executor
from dataclasses import dataclass, field
from math import nan, sqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.evaluation.distribution import Distribution
from yahtzee_solver.evaluation.play import play_run
from yahtzee_solver.evaluation.runs import Played, Run
from yahtzee_solver.evaluation.workers import Workers
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.players.contestant import Contestant, PlayerLike
from yahtzee_solver.rules.rules import RulesLike
from yahtzee_solver.rules.scoring import most_lost


@dataclass(frozen=True, eq=False, repr=False)
class Simulation(Distribution):
    """The distribution that some games gave. `scores` holds them in the order of their numbers."""

    player: str
    seed: int
    first_game: int
    scores: NDArray[np.int32]
    start: Scorecard | None = None
    column_means: dict[str, float] = field(default_factory=dict)

    @property
    def games(self) -> int:
        return len(self.scores)

    @property
    def stderr(self) -> float:
        """The standard error of the mean; NaN for one game."""
        return self.std / sqrt(self.games - 1) if self.games > 1 else nan


def simulate(
    player: PlayerLike,
    games: int = 10_000,
    rules: "RulesLike | None" = None,
    seed: int | None = 1,
    *,
    start: Scorecard | str | None = None,
    first_game: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = False,
) -> Simulation:
    """Play seeded games, the same ones for any number of `workers` or any `executor`.

    `player(card, dice, rolls_left)` gets a `Scorecard` and sorted dice, and returns a `Keep` or a
    `Score`; it may also be a name. A seed of None draws a new one. An illegal move or an exception
    raises `PlayerError`, which names the position and the `first_game` that replays it.

    Every game begins with the card `start`, whose points count. The rules default to its own, and
    then to basic.
    """
    contestant = Contestant(player)
    run = Run.checked(contestant.rules_or(rules, start), seed, first_game, games, start)
    tally = Tally(run)
    play_run(run, Workers([contestant], workers, executor), progress, tally.add)
    return tally.result(contestant.name)


class Tally:
    """Adds up a run's games as they come, keeping nothing of each but its score."""

    def __init__(self, run: Run) -> None:
        self._run = run
        self._scores = np.empty(run.games, np.int32)
        self._histogram = np.zeros(0, np.int64)
        times = sum(column.times for column in run.rules.columns.values()) or 1
        self._lift = most_lost(run.rules, run.rules.all_filled) * times
        self._counts: Any = 0
        self._games = self._games_with_yahtzee_bonus = 0

    def add(self, played: Played) -> None:
        self._scores[self._games : self._games + len(played.scores)] = played.scores
        self._games += len(played.scores)
        histogram = np.bincount(played.scores + self._lift, minlength=len(self._histogram))
        histogram[: len(self._histogram)] += self._histogram
        self._histogram = histogram
        self._counts = self._counts + played.counts
        self._games_with_yahtzee_bonus += played.games_with_yahtzee_bonus

    def result(self, player: str) -> Simulation:
        rules = self._run.rules
        by_box, by_column = np.hsplit(self._counts / self._games, [len(rules.boxes) + 1])
        (*means, upper_bonuses), (*zeros, yahtzee_bonuses) = by_box.tolist()
        return Simulation(
            rules=rules,
            pmf=self._histogram / self._games,
            pmf_start=-self._lift,
            box_means=dict(zip(rules.boxes, means, strict=True)),
            box_zero_rates=dict(zip(rules.boxes, zeros, strict=True)),
            upper_bonus_rate=upper_bonuses if rules.upper_bonus else 0.0,
            yahtzee_bonus_rate=self._games_with_yahtzee_bonus / self._games,
            yahtzee_bonus_mean=yahtzee_bonuses * rules.yahtzee_bonus,
            player=player,
            seed=self._run.seed,
            first_game=self._run.first,
            scores=self._scores,
            start=self._run.start,
            column_means=dict(zip(rules.columns, by_column[0].tolist(), strict=True)),
        )
