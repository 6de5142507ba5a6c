"""How good a player is, how sure that is, and where it loses its points."""

import os
from collections.abc import Callable
from concurrent.futures import Executor
from dataclasses import dataclass
from functools import partial
from math import nan, sqrt
from typing import Any, cast

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.games import Games
from yahtzee_solver.engine.goal import Goal
from yahtzee_solver.engine.lookups import read_goal
from yahtzee_solver.errors import YahtzeeError, quoted, whole_number
from yahtzee_solver.evaluation.column_mistakes import ColumnLedger
from yahtzee_solver.evaluation.column_play import check_player, goal_of_run
from yahtzee_solver.evaluation.deferred_field import DeferredField
from yahtzee_solver.evaluation.habits import Habit
from yahtzee_solver.evaluation.mistakes import Ledger, Mistake
from yahtzee_solver.evaluation.play import play_run
from yahtzee_solver.evaluation.runs import Played, Run
from yahtzee_solver.evaluation.simulation import Simulation, Tally
from yahtzee_solver.evaluation.workers import Workers
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.lazy import cached_property
from yahtzee_solver.notation.figures import POINTS
from yahtzee_solver.players.contestant import Contestant, PlayerLike
from yahtzee_solver.rules.rules import RulesLike
from yahtzee_solver.showing import Charted, presented

_MOST_MISTAKES = 10**6
_FEWEST_GAMES_TO_FIT = 10


@dataclass(frozen=True, eq=False, repr=False)
class Grade(Charted):
    """A player's mean score with most of the luck removed. Losses are in points per game.

    `estimates` holds one figure per game, whose mean is `mean`. The habits add up to `loss`, and so
    does each of the three breakdowns, which count turns and rolls from 1. With a `target`, means
    and losses are chances of reaching it. The habits are worked out when they are first read.

    With columns there are no habits. Unless the start is an endgame, `optimum` is then the mean of
    our best play on the same games, and `exact` is false.
    """

    simulation: Simulation
    optimum: float
    estimates: NDArray[np.float64]
    optimal_share: float
    loss_by_turn: dict[int, float]
    loss_by_roll: dict[int, float]
    loss_by_kind: dict[str, float]
    mistakes: list[Mistake]
    target: int | None = None
    habits: DeferredField[list[Habit]] = DeferredField(list)  # noqa: RUF009

    @cached_property
    def goal(self) -> Goal:
        return read_goal(self.start, target=self.target)

    @property
    def exact(self) -> bool:
        """Whether `optimum` is the true one."""
        return self.goal.exact

    @property
    def player(self) -> str:
        return self.simulation.player

    @property
    def start(self) -> Scorecard:
        return self.simulation.start or Scorecard(self.simulation.rules)

    @property
    def loss(self) -> float:
        lost = float(np.mean(self.optimum - self.estimates))
        return lost if self.optimal_share < 1 else 0.0  # and not a rounding error

    @property
    def mean(self) -> float:
        return self.optimum - self.loss

    @property
    def stderr(self) -> float:
        return standard_error(self.optimum - self.estimates)

    @property
    def raw_mean(self) -> float:
        return float(self.goal.final_outcomes(self.simulation.scores).mean())

    @property
    def raw_stderr(self) -> float:
        return standard_error(self.goal.final_outcomes(self.simulation.scores))

    def difference(self, other: "Grade") -> tuple[float, float]:
        """Return this mean minus the other's, and its standard error, pairing game with game."""
        if not isinstance(other, Grade):
            raise YahtzeeError(f"found {quoted(other)}, expected a Grade")
        ours, theirs = (
            (run.start, run.seed, run.first_game, run.games)
            for run in (self.simulation, other.simulation)
        )
        if ours != theirs or self.target != other.target:
            raise YahtzeeError(
                "grades can be compared only on the same rules, seed and games, "
                "from the same card and for the same goal"
            )
        return self.mean - other.mean, standard_error(self.estimates - other.estimates)

    def report(self, path: str | os.PathLike[str]) -> None:
        """Write one self-contained HTML page. Without the `plot` extra, it has no charts."""
        presented("report", "write_report", [self], path)

    def __getstate__(self) -> dict[str, object]:
        """Find the habits here, since another process may lack the tables."""
        return vars(self) | {"habits": self.habits}

    def __repr__(self) -> str:
        return f"<Grade of {self.player}: {POINTS.with_error(self.mean, self.stderr)}>"


def grade(
    player: PlayerLike,
    games: int = 1_000,
    rules: "RulesLike | None" = None,
    seed: int | None = 1,
    *,
    first_game: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = False,
    target: int | None = None,
    start: Scorecard | str | None = None,
    mistakes: int = 10,
) -> Grade:
    """Play the games that `simulate` would, and compare every decision with the best one.

    That is the best for the average score, or for the chance of a final total of `target`.
    With a `start` card, scores and the optimum include its points.
    `mistakes` is how many pairs of moves to list. Every habit is listed.
    """
    contestant = Contestant(player)
    run = Run.checked(contestant.rules_or(rules, start), seed, first_game, games, start)
    mistakes = whole_number(mistakes, "the number of mistakes", 0, _MOST_MISTAKES)
    goal = read_goal(run.start, target=target)
    if run.rules.columns:
        check_player(contestant, run.rules)
        pool = Workers([contestant], workers, executor)
        return _grade_with_columns(run, pool, progress, mistakes)
    optimum = goal.outcome(run.start.total, goal.value(run.start))
    ledger, pool = Ledger(run.rules, goal), Workers([contestant], workers, executor)
    simulation, loss = _judged(
        run, pool, progress, lambda part: ledger.add(cast(Games, part.decisions), len(part.scores))
    )
    adjusted = without_luck(loss, luck=goal.final_outcomes(simulation.scores) - optimum + loss)
    scale = float(adjusted.mean() / loss.sum()) if loss.any() else 0.0
    parts = _breakdown(ledger, run, scale, mistakes)
    habits = partial(ledger.habits.advised, scale)
    return Grade(simulation, optimum, optimum - adjusted, *parts, target=target, habits=habits)


def _grade_with_columns(run: Run, workers: Workers, progress: bool, mistakes: int) -> Grade:
    """A learnt value is no mean, so our own player's is measured, on the same games."""
    goal = goal_of_run(run)
    ledger = ColumnLedger(run.rules, goal)

    def estimates_of(pool: Workers) -> tuple[Simulation, NDArray[Any]]:
        simulation, luck = _judged(run, pool, progress, ledger.add)
        return simulation, -without_luck(luck - simulation.scores, luck)

    simulation, estimates = estimates_of(workers)
    if goal.exact:
        optimum = run.start.total + goal.value(run.start)
    elif workers.players[0].is_optimal:
        optimum = float(estimates.mean())
    else:
        optimum = float(estimates_of(Workers([Contestant("optimal")], None, None))[1].mean())
    lost = ledger.by_turn.sum()
    scale = float(optimum - estimates.mean()) / lost if lost else 0.0
    return Grade(simulation, optimum, estimates, *_breakdown(ledger, run, scale, mistakes))


def _judged(
    run: Run, workers: Workers, progress: bool, judge: Callable[[Played], NDArray[np.float64]]
) -> tuple[Simulation, NDArray[np.float64]]:
    """Play the games, and return them with the figure that `judge` gives each."""
    tally, figures = Tally(run), []

    def take(played: Played) -> None:
        tally.add(played)
        figures.append(judge(played))

    play_run(run, workers, progress, take, record=True)
    return tally.result(workers.players[0].name), np.concatenate(figures)


def _breakdown(
    ledger: Ledger | ColumnLedger, run: Run, scale: float, mistakes: int
) -> tuple[float, dict[int, float], dict[int, float], dict[str, float], list[Mistake]]:
    """Return the fields of a `Grade` from `optimal_share` to `mistakes`."""
    return (
        1 - ledger.mistakes_made / max(ledger.decisions, 1),
        {turn + 1: float(ledger.by_turn[turn] * scale) for turn in run.turns},
        dict(enumerate((ledger.by_roll * scale).tolist(), 1)),
        dict(zip(ledger.kinds, (ledger.by_kind * scale).tolist(), strict=True)),
        ledger.costliest(scale, mistakes),
    )


def without_luck(loss: NDArray[np.float64], luck: NDArray[np.float64]) -> NDArray[np.float64]:
    """Remove from each game's loss the part that its luck predicts.

    Luck has mean 0, so any weight leaves the mean unbiased, provided that the weight does not
    depend on that game. So each game's weight is the least-squares slope of all the other games.
    """
    others = len(loss) - 1
    if len(loss) < _FEWEST_GAMES_TO_FIT:
        return loss
    products = np.sum(loss * luck) - loss * luck
    covariance = products - (loss.sum() - loss) * (luck.sum() - luck) / others
    variance = np.sum(luck**2) - luck**2 - (luck.sum() - luck) ** 2 / others
    weight = np.divide(covariance, variance, out=np.zeros_like(loss), where=variance > 1e-9)
    return np.asarray(loss - weight * luck)


def standard_error(values: NDArray[Any]) -> float:
    return float(values.std(ddof=1)) / sqrt(len(values)) if len(values) > 1 else nan
