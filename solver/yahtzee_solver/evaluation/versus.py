"""Two players against each other."""

from concurrent.futures import Executor
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.evaluation.grading import standard_error
from yahtzee_solver.evaluation.play import play_run
from yahtzee_solver.evaluation.runs import Played, Run
from yahtzee_solver.evaluation.workers import Workers
from yahtzee_solver.notation.figures import CHANCE
from yahtzee_solver.players.contestant import Contestant, PlayerLike
from yahtzee_solver.rules.rules import Rules, RulesLike
from yahtzee_solver.showing import Tabular


@dataclass(frozen=True, eq=False, repr=False)
class HeadToHead(Tabular):
    """`scores` is (2, games). The first player moves first in the games with an even number."""

    players: tuple[str, str]
    rules: Rules
    seed: int
    first_game: int
    scores: NDArray[np.int32]

    @property
    def games(self) -> int:
        return len(self.scores[0])

    @property
    def win_rate(self) -> float:
        """The first player's share of the wins. A tie counts as half of one."""
        return float(self._wins().mean())

    @property
    def stderr(self) -> float:
        """The standard error of `win_rate`; NaN for one game."""
        return standard_error(self._wins())

    @property
    def tie_rate(self) -> float:
        return float(np.mean(self.scores[0] == self.scores[1]))

    def _wins(self) -> NDArray[np.float64]:
        return np.asarray((np.sign(self.scores[0] - self.scores[1]) + 1) / 2)

    def __repr__(self) -> str:
        rate = CHANCE.with_error(self.win_rate, self.stderr)
        return f"<HeadToHead: {self.players[0]} beats {self.players[1]} in {rate}>"


def head_to_head(
    a: PlayerLike,
    b: PlayerLike,
    games: int = 10_000,
    rules: RulesLike = "basic",
    seed: int | None = 1,
    *,
    first_game: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = False,
) -> HeadToHead:
    """Play seeded games between two players, with dice of their own and the seats alternating.

    The arguments are those of `simulate`. A player with an `against` parameter is given a list of
    the other cards.
    """
    run = Run.checked(rules, seed, first_game, games)
    players = Contestant(a, has_opponent=True), Contestant(b, has_opponent=True)
    scores, done = np.empty((2, run.games), np.int32), 0

    def take(*seats: Played) -> None:
        nonlocal done
        first, done = done, done + len(seats[0].scores)
        scores[:, first:done] = [seat.scores for seat in seats]

    play_run(run, Workers(players, workers, executor), progress, take)
    return HeadToHead((players[0].name, players[1].name), run.rules, run.seed, run.first, scores)
