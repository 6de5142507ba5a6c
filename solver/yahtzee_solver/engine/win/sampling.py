"""The quick estimate of the chance of winning, from seeded best-average games of each card.

An opponent's games stand for their final score. Of mine, only the turns after this one count: an
ending is worth the chance of winning with its expected total, plus what those turns added by luck.
"""

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver._native.games import TableGames
from yahtzee_solver.engine.cache import OpenTable
from yahtzee_solver.engine.engine import current_engine, optimal_values
from yahtzee_solver.engine.games import no_counts
from yahtzee_solver.engine.monitor import Solve
from yahtzee_solver.engine.target.size import points_ceiling, points_floor
from yahtzee_solver.engine.turn import Endings, Worths
from yahtzee_solver.engine.win.contest import Contest
from yahtzee_solver.game.state import State

_GAMES = 3000
_GAMES_A_STEP = 10  # my games are taken so many together, in the order of their luck
_LEAST_CHANCE = 1e-4  # so few games can show no less


class Sample(OpenTable):
    """One card's seeded games, shifted to their exact mean, which removes most of their error."""

    def __init__(self, state: State) -> None:
        self.rules, self.cell = state.rules, state.cell
        self.floor, self.ceiling = points_floor(state), points_ceiling(state)
        values, points = optimal_values(state), np.zeros(_GAMES, np.int32)
        games = TableGames(values.policy(state), state.cell, 0, 0, points, no_counts(state.rules))
        games.play_turn()
        expected = games.expected_scores()
        for _ in state.open[1:]:
            games.play_turn()
        luck = np.sort(points - expected).reshape(-1, _GAMES_A_STEP).mean(axis=1)
        self.later_luck: NDArray[np.float64] = luck - luck.mean()
        counts = np.bincount(points - self.floor)
        # Spreading each score half a point either way makes a tie half a win.
        self._shares: NDArray[np.float64] = np.append(0, counts.cumsum()) / _GAMES
        shift = values.at(state) - points.mean() + self.floor
        self._edges: NDArray[np.float64] = np.arange(len(self._shares)) - 0.5 + shift
        self.nbytes = self._shares.nbytes + self._edges.nbytes + self.later_luck.nbytes

    def share_below(self, points: NDArray[np.float64]) -> NDArray[np.float64]:
        return np.interp(points, self._edges, self._shares)


class QuickEstimate:
    def __init__(self, contest: Contest) -> None:
        self._others = [
            (_sample(other) if other.open else None, lead)
            for other, lead in zip(contest.others, contest.leads, strict=True)
        ]
        # Mine comes last, so that its averages are still open when its endings are valued.
        mine = _sample(contest.mine) if contest.mine.open else None
        self._later_luck = mine.later_luck if mine else np.zeros(1)
        self._sure_need = 1 + max((s.ceiling if s else 0) - lead for s, lead in self._others)
        self._sure_need -= mine.floor if mine else 0
        least_need = max((s.floor if s else 0) - lead for s, lead in self._others)
        self._is_lost = (mine.ceiling if mine else 0) < least_need

    def worths(self, state: State, endings: Endings) -> Worths:
        later = optimal_values(state).after(state, endings) if state.open else 0
        expected, places = np.unique(endings.earned + later, return_inverse=True)
        points = expected[:, None] + self._later_luck
        shares = np.ones(points.shape)
        for sample, lead in self._others:
            ahead = points + lead
            shares *= sample.share_below(ahead) if sample else np.clip(ahead + 0.5, 0, 1)
        chances = np.clip(shares.mean(axis=1), _LEAST_CHANCE, 1 - _LEAST_CHANCE)[places]
        return np.where(endings.earned >= self._sure_need, 1, chances * (not self._is_lost))


def _sample(state: State) -> Sample:
    cache, key = current_engine().cache, (state.rules, state.cell)

    def find() -> Sample | None:
        return cache.find(Sample, lambda sample: (sample.rules, sample.cell) == key)

    if sample := find():
        return sample
    optimal_values(state)  # which may be a solve of its own
    solve = Solve.of(state.rules, (Sample, state.cell), _GAMES * len(state.open))
    return cache.obtain(solve, find, lambda: cache.keep(Sample(state)))
