"""Every decision of a player's games, labelled with the optimum's values."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from math import ceil
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.average.batch import label
from yahtzee_solver.engine.engine import optimal_values
from yahtzee_solver.engine.games import Games, batch_arrays, columns_of, move_at_random
from yahtzee_solver.engine.progress import progress_bar
from yahtzee_solver.engine.ties import without_ties
from yahtzee_solver.errors import TooLargeError, YahtzeeError, quoted
from yahtzee_solver.evaluation.play import parts_of, play_part
from yahtzee_solver.evaluation.runs import Run
from yahtzee_solver.evaluation.workers import Workers
from yahtzee_solver.game.action_columns import column_count
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.players.contestant import Contestant, PlayerLike
from yahtzee_solver.rules.rules import RulesLike

MAX_LOG_BYTES = 4 * 10**9
_BYTES_BESIDE_VALUES = 130  # a row's, with six dice
# A piece is a Parquet row group, and the writer keeps a note of each until the file ends.
_MOST_ROWS_A_PIECE = 2**17
_FLAT_NAMES = {"dice": "die", "values": "value"}

Arrays = dict[str, NDArray[Any]]


class Decisions(Arrays):
    """A dict of columns, each with one row a decision, as pandas, Polars and Arrow take it.

    `log["dice"]` and `log["values"]` are the columns `die_N` and `value_N` as one 2-D array each.
    """

    def __init__(self, arrays: Arrays) -> None:
        self._wide = {name: arrays[name] for name in _FLAT_NAMES if name in arrays}
        self._parts: dict[str, tuple[str, NDArray[Any]]] = {}  # with the name of their whole
        for name, array in arrays.items():
            if name in self._wide:
                for at, flat in enumerate(array.T):
                    self[part := f"{_FLAT_NAMES[name]}_{at}"] = flat
                    self._parts[part] = name, flat
            else:
                self[name] = array

    def __missing__(self, name: str) -> NDArray[Any]:
        return self._wide[name]

    def __contains__(self, name: object) -> bool:
        return super().__contains__(name) or name in self._wide

    def get(self, name: str, default: Any = None) -> Any:
        return self[name] if name in self else default  # noqa: SIM401

    def copy(self) -> "Decisions":
        return _rebuilt(*self.__reduce__()[1])

    def __reduce__(self) -> tuple[Any, ...]:
        others = {name: self[name] for name in self if not self._whole_of(name)}
        return _rebuilt, (list(self), self._wide, others)

    def __repr__(self) -> str:
        return f"<{len(self['dice']):,} decisions: {', '.join(map(str, _arrays(self)))}>"

    def _whole_of(self, name: str) -> str | None:
        """Name the 2-D array that this column is a part of, unless the user has replaced it."""
        whole, flat = self._parts.get(name, (None, None))
        return whole if flat is self[name] else None


def _rebuilt(names: list[str], wide: Arrays, others: Arrays) -> Decisions:
    log = Decisions(wide)
    columns = {**log, **others}
    log.clear()
    log.update((name, columns[name]) for name in names)
    return log


def _arrays(log: Decisions) -> Arrays:
    """Return the columns, with the 2-D arrays in place of their parts."""
    names = (log._whole_of(key) or key for key in log)
    return {name: log[name] for name in names}


def decisions(
    player: PlayerLike,
    games: int = 10_000,
    rules: "RulesLike | None" = None,
    seed: int | None = 1,
    *,
    random_share: float = 0.0,
    values: bool = True,
    start: Scorecard | str | None = None,
    first_game: int = 0,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = False,
) -> Decisions:
    """Play the games that `simulate` would, and return every decision as NumPy columns.

    A share `random_share` of the moves are drawn from the legal ones instead, so that the games
    leave the player's usual path. `values=False` leaves out the value of every action.
    """
    rules = Contestant(player).rules_or(rules, start)
    run = straying(Run.checked(rules, seed, first_game, games, start), random_share)
    most_rows = run.games * (len(run.turns) * run.rules.rolls + run.start.spare)
    size = most_rows * (_BYTES_BESIDE_VALUES + 8 * column_count(run.rules) * bool(values))
    if size > MAX_LOG_BYTES:
        raise TooLargeError(
            f"{run.games:,} games could take {size / 1e9:,.1f} GB, over the limit of "
            f"{MAX_LOG_BYTES / 1e9:g} GB: take them in parts with first_game, or use yahtzee export"
        )
    whole: Arrays = {}
    rows = 0
    for piece in decision_pieces(player, run, values, workers, executor, progress):
        end = rows + len(piece["game"])
        for name, array in _arrays(piece).items():
            if name not in whole:  # the rows that stay unused are never given memory
                whole[name] = np.empty((most_rows, *array.shape[1:]), array.dtype)
            whole[name][rows:end] = array
        rows = end
    return Decisions({name: array[:rows] for name, array in whole.items()})


def straying(run: Run, share: float) -> Run:
    run.rules.refuse_columns("log of decisions")
    if isinstance(share, bool) or not isinstance(share, Real) or not 0 <= float(share) <= 1:
        raise YahtzeeError(f"the share of random moves is {quoted(share)}, expected 0 to 1")
    return replace(run, random_share=float(share))


def decision_pieces(
    player: PlayerLike,
    run: Run,
    values: bool,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = False,
) -> Iterator[Decisions]:
    """Yield the log in order, some whole games at a time."""
    players = [Contestant(player)]
    with (
        Workers(players, workers, executor) as pool,
        progress_bar(progress, run.games, players[0].name, "games") as advance,
    ):
        optimal_values(run.start)  # solve here, or refuse here, and not in every worker
        tasks = ((part,) for part in parts_of(players, run, record=True))
        for part, made in pool.map(_decisions_made, tasks, in_flight=2 * (workers or 16)):
            starts = np.flatnonzero(np.diff(made["number"], prepend=-1))
            games = ceil(part.games / ceil(len(made) / _MOST_ROWS_A_PIECE))
            for piece in np.split(made, starts[games::games]):
                yield _labelled(part, piece, values)
            advance(part.games)


def _decisions_made(players: Sequence[Contestant], run: Run) -> tuple[Run, Games]:
    made = play_part(players, run, record=True)[0].decisions
    assert made is not None
    return run, made.take(np.argsort(made["number"], kind="stable"))


def _labelled(run: Run, made: Games, with_values: bool) -> Decisions:
    rules, table = run.rules, optimal_values(run.start)
    arrays = filled, upper, yahtzee_50, dice, rolls_left, spare = batch_arrays(rules, made)
    values, best = label(table, arrays)
    action, rows, score = columns_of(rules, made), np.arange(len(made)), made["score"]
    after_roll, after_move = score + values[rows, best], score + values[rows, action]
    before_roll = np.roll(after_move, 1)
    before_roll[np.diff(made["number"], prepend=-1) != 0] = run.start.total + table.at(run.start)
    loss = after_roll - after_move
    log = {
        "game": made["number"].astype(np.int64) + run.first,
        "turn": made["turn"].astype(np.int64) + 1,
        "score": score.astype(np.int64),
        "filled": filled,
        "upper": upper,
        "yahtzee_50": yahtzee_50,
        "dice": dice,
        "rolls_left": rolls_left,
        **({"spare": spare} if rules.has_spare_rolls else {}),
        "action": action,
        "random": move_at_random(rules, run.seed, run.first, run.random_share, made),
        "best": best,
        "loss": without_ties(loss),
        "luck": after_roll - before_roll,
    }
    return Decisions(log | {"values": values} if with_values else log)
