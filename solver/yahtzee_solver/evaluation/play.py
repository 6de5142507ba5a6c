"""Three ways to play a run's games: one by one, in step as arrays, or wholly in the kernel.

Each seats one player or two. The seats alternate, and each player has dice of their own.
"""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine import games as arrays
from yahtzee_solver.engine.average.play import MOST_GAMES, play_games
from yahtzee_solver.engine.games import Games
from yahtzee_solver.engine.progress import progress_bar
from yahtzee_solver.evaluation import column_play
from yahtzee_solver.evaluation.batched import against_arrays, ask_batched, one_at_a_time
from yahtzee_solver.evaluation.runs import Played, Run
from yahtzee_solver.evaluation.workers import Workers
from yahtzee_solver.players.contestant import Contestant

# How a run is split depends on nothing but the run, so any number of workers gives one result.
_BATCHED_GAMES = 4096
_TASKS_WANTED = 128
_MOST_GAMES_ONE_BY_ONE = 500
_MOST_GAMES_WITH_COLUMNS = 100


def play_run(
    run: Run, workers: Workers, progress: bool, take: Callable[..., object], record: bool = False
) -> None:
    """Call `take` with each player's games, in order, some at a time. `record` keeps the moves."""
    players = workers.players
    title = " against ".join(player.name for player in players)
    with workers, progress_bar(progress, run.games, title, "games") as advance:
        _prepare(players, run)
        tasks = ((part, record) for part in parts_of(players, run, record))
        for played in workers.map(play_part, tasks):
            take(*played)
            advance(len(played[0].scores))
            del played  # or it would add to the peak while the next games are played


def _prepare(players: Sequence[Contestant], run: Run) -> None:
    """Solve here, or refuse here, what every worker would otherwise start on at once."""
    for player in players:
        column_play.check_player(player, run.rules)
    for player in players:
        if not run.rules.columns:
            player.values(run.start)
            if goal := player.winning(run.rules):
                _ = goal.for_many_games
        elif player.is_optimal:
            column_play.goal_of_run(run)


def parts_of(players: Sequence[Contestant], run: Run, record: bool) -> Iterator[Run]:
    if run.rules.columns:
        return run.split(min(-(-run.games // _TASKS_WANTED), _MOST_GAMES_WITH_COLUMNS))
    if all(player.follows_table for player in players) and not record:
        return run.split(MOST_GAMES)
    if all(player.takes_arrays for player in players):
        return run.split(_BATCHED_GAMES)
    return run.split(min(-(-run.games // _TASKS_WANTED), _MOST_GAMES_ONE_BY_ONE))


def play_part(players: Sequence[Contestant], run: Run, record: bool) -> list[Played]:
    if run.rules.columns:
        return _with_columns(players, run, record)
    tables = [player.values(run.start) for player in players]
    if all(tables) and not record:
        return [
            Played(*play_games(values, run.start, run.seed, run.first_of(seat), run.games))
            for seat, values in enumerate(filter(None, tables))
        ]
    return (_in_step if all(p.takes_arrays for p in players) else _one_by_one)(players, run, record)


def _with_columns(players: Sequence[Contestant], run: Run, record: bool) -> list[Played]:
    if all(player.is_optimal for player in players):
        return [column_play.play_in_kernel(run, seat, record) for seat in range(len(players))]
    seats = [column_play.ColumnSeat(run, seat, record) for seat in range(len(players))]
    ours = any(player.is_optimal for player in players) and column_play.goal_of_run(run)
    functions = [ours.best_action if ours and p.is_optimal else p.function for p in players]
    _take_turns(players, functions, run, seats, askers=seats)
    return [seat.played() for seat in seats]


def _one_by_one(players: Sequence[Contestant], run: Run, record: bool) -> list[Played]:
    asker, seats = arrays.new_asker(run.rules), range(len(players))
    games = [arrays.new_games(run.start, run.games) for _ in seats]
    counts = [arrays.counts_of(run.start) * run.games for _ in seats]
    log = bytearray() if record else None
    kernels = [
        arrays.Seat(asker, games[s], counts[s], run.seed, run.first_of(s), run.random_share, log)
        for s in seats
    ]
    functions = [one_at_a_time(p) if p.is_batched else p.function for p in players]
    _take_turns(players, functions, run, kernels, [asker] * len(players))
    return [_played(games[seat], counts[seat], log) for seat in seats]


def _take_turns(
    players: Sequence[Contestant], functions: list[Any], run: Run, seats: Any, askers: Any
) -> None:
    """Play the games one by one. An error names the `position` that the asker last gave."""
    places, turns = range(len(players)), len(run.turns)
    rounds, turns_at_once = (turns, 1) if players[1:] else (1, turns)
    for game in range(run.games):
        cards, deciders = [run.start] * len(seats), list(functions)
        for seat in places:
            if players[seat].takes_rng:
                rng = np.random.default_rng([run.seed, run.first_of(seat) + game])
                deciders[seat] = partial(functions[seat], rng=rng)
        for seat in [*(places[::-1] if (run.first + game) % 2 else places)] * rounds:
            decide = deciders[seat]
            if players[seat].takes_against:
                decide = partial(decide, against=[cards[1 - seat]])
            try:
                cards[seat] = seats[seat].play_turns(decide, cards[seat], game, turns_at_once)
            except (Exception, SystemExit) as error:
                replay = run.how_to_replay(game, len(seats))
                raise players[seat].failure(error, *askers[seat].position, replay) from error


def _played(games: Games, counts: arrays.Counts, log: bytearray | None) -> Played:
    decisions = np.frombuffer(log, arrays.GAME) if log else None
    with_bonus = int(np.count_nonzero(games["yahtzee_bonuses"]))
    return Played(games["score"].astype(np.int32), counts, with_bonus, decisions)


def _in_step(players: Sequence[Contestant], run: Run, record: bool) -> list[Played]:
    seats = [_Seat(player, run, seat, len(players), record) for seat, player in enumerate(players)]
    everyone = np.arange(run.games)
    order = [(seats[0], everyone)]
    if len(seats) > 1:
        goes_first = (everyone + run.first % 2) % 2 == 0
        early, late = everyone[goes_first], everyone[~goes_first]
        order = [(seats[0], early), (seats[1], everyone), (seats[0], late)]
    for turn in run.turns:
        for seat, rows in order:
            seat.play_turn(turn, rows, seats[seat is seats[0] and len(seats) > 1].games)
    return [seat.played() for seat in seats]


class _Seat:
    """One player's games, as an array."""

    def __init__(self, player: Contestant, run: Run, seat: int, seats: int, record: bool) -> None:
        self.games = arrays.new_games(run.start, run.games)
        self._player, self._run, self._seats = player, run, seats
        self._dice = run.seed, run.first_of(seat)
        self._counts = arrays.counts_of(run.start) * run.games
        self._log = bytearray() if record else None
        self._winning = player.winning(run.rules)
        self._keywords: dict[str, object] = {}
        if player.takes_rng:
            self._keywords["rng"] = np.random.default_rng(list(self._dice))

    def play_turn(self, turn: int, rows: NDArray[Any], opponents: Games) -> None:
        rules = self._run.rules
        while len(rows):
            games, others = self.games.take(rows), opponents.take(rows if self._seats > 1 else [])
            if self._winning:
                self._winning.play_turns(*self._dice, games, others, self._counts)
            else:
                arrays.roll_games(rules, *self._dice, games)
                if self._player.takes_against:
                    self._keywords["against"] = against_arrays(games, others)
                ask_batched(
                    self._player, rules, games, partial(self._replay, rows), **self._keywords
                )
                if self._run.random_share:
                    arrays.move_at_random(rules, *self._dice, self._run.random_share, games)
                if self._log is not None:
                    self._log += games.tobytes()
                arrays.step_games(rules, games, self._counts)
            self.games.put(rows, games)
            rows = rows[games["turn"] == turn]

    def played(self) -> Played:
        return _played(self.games, self._counts, self._log)

    def _replay(self, rows: NDArray[Any], row: int | None) -> str:
        """The games of a batch share one generator, so with one only the whole batch repeats."""
        game = None if row is None or self._player.takes_rng else int(rows[row])
        return self._run.how_to_replay(game, self._seats)
