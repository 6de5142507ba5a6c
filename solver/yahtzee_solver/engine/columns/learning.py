"""Learning the points to come on a card with columns, by playing, and the file of the result."""

import os
from functools import partial
from math import ceil, sqrt

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver._native.column_games import Lessons
from yahtzee_solver._native.column_turn import ColumnTurn
from yahtzee_solver._native.network import Network
from yahtzee_solver.engine.backward import run_solve
from yahtzee_solver.engine.columns.values import ColumnValues, column_rules
from yahtzee_solver.engine.files.envelope import Array, layout_version, reading, write_file
from yahtzee_solver.engine.files.folder import table_file
from yahtzee_solver.engine.threads import Worker, chunks
from yahtzee_solver.errors import TableError, whole_number
from yahtzee_solver.rules.rules import Rules

FORMAT = "yahtzee-solver learnt table"

_GAMES = 100, 4_000_000  # nothing is learnt before the second round
_ROUND = 64  # games that are played with the same weights
_GAMES_PER_CHUNK = 4
_USUAL_ROLLS = 9_000_000  # in all the games, which is about a minute's work
_MOST_GAMES_A_BOX = 1500  # a smaller game has less to learn
_FIRST_RATE, _FIRST_NOISY_SHARE = 1.1, 0.1  # both fall to 0


class LearntValues(ColumnValues):
    """The weights that cython_ext/columns/network.pyx lays out, and what they were learnt from."""

    exempt_as = FORMAT

    def __init__(self, rules: Rules, weights: NDArray[np.float32], games: int, seed: int) -> None:
        game = column_rules(rules)
        self.weights, self.games, self.seed = Network(game).weights, games, seed
        self.weights[:] = weights  # which aligns them
        super().__init__(rules, partial(Network, game, self.weights), exact=False)
        self.nbytes = self.weights.nbytes


def usual_games(rules: Rules) -> int:
    turns = len(rules.columns) * len(rules.boxes)
    return round(min(_MOST_GAMES_A_BOX * turns, _USUAL_ROLLS // (turns * max(rules.rolls, 3))), -3)


def learnt_bytes(rules: Rules) -> int:
    return Network(column_rules(rules)).weights.nbytes


def learn(rules: Rules, games: int | None = None, seed: int = 1) -> LearntValues:
    """Play so many games, and learn from each round of them while the next is played.

    Which weights play a game depends only on its number, so any number of threads gives one result.
    """
    games = whole_number(usual_games(rules) if games is None else games, "--games", *_GAMES)
    seed, game = whole_number(seed, "the seed", 0, 2**63 - 1), column_rules(rules)
    student, *players = (Network(game) for _ in range(3))
    for network in (student, *players):
        network.draw(seed)
    lessons, rounds = Lessons(student, seed, _ROUND), ceil(games / _ROUND)

    def new_worker() -> Worker:
        turns = [ColumnTurn(Network(game, player.weights), False) for player in players]

        def work(start: int, stop: int) -> None:
            number = start // _ROUND
            left = 1 - number / rounds
            if number and start % _ROUND == 0:
                lessons.teach(number - 1, _FIRST_RATE * sqrt(left))
                players[1 - number % 2].weights[:] = student.weights
            lessons.play(turns[number % 2], start, stop, _FIRST_NOISY_SHARE * left)

        return work

    layers = [chunks(*each, _GAMES_PER_CHUNK) for each in chunks(0, games, _ROUND)]
    run_solve(layers, new_worker, f"Learning {rules.name}", "games")
    return LearntValues(rules, student.weights, games, seed)


def check_replaceable(path: str, rules: Rules, games: int) -> None:
    """Raise `TableError` if the file holds a player of these rules that has learnt for longer."""
    try:
        stored = read_learnt(path)
    except TableError:
        return
    if stored.rules == rules and stored.games > games >= _GAMES[0]:
        raise TableError(
            f"{path} was learnt from {stored.games:,} games, and {games:,} would play worse; "
            "delete it first, or write to another file"
        )


def write_learnt(path: str | os.PathLike[str], values: LearntValues) -> None:
    arrays = {
        "learnt_from": Array(np.array([values.games, values.seed], np.int64), "games and seed"),
        "weights": Array(values.weights, "weight"),
    }
    write_file(path, table_file(FORMAT), layout_version(values.rules), values.rules, arrays)


def read_learnt(path: str | os.PathLike[str]) -> LearntValues:
    with reading(path, FORMAT) as reader:
        if not (rules := reader.rules).columns:
            raise TableError("it is damaged: its rules have no columns")
        games, seed = reader.array("learnt_from", (2,), "<i8").tolist()
        weights = reader.array("weights", (learnt_bytes(rules) // 4,), "<f4")
        if not np.isfinite(weights).all():
            raise TableError("it is damaged: a weight is no number")
    return LearntValues(rules, weights, games, seed)
