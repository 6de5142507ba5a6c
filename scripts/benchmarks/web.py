"""The page's requests, against a real `yahtzee serve` on this computer."""

import json
import random
import re
import subprocess
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from http.client import HTTPConnection
from statistics import median
from time import perf_counter

import yahtzee_solver as ys

from . import measure

GAMES = 5
TARGET = 250
ABANDONED = 45
SERVE = "yahtzee_solver", "serve", "--port=0"


def run() -> None:
    measure.heading("The page: a request's round trip on loopback, official rules")
    with listening(*SERVE) as port:
        _one_at_a_time(HTTPConnection("127.0.0.1", port))
        _under_load(port)


@contextmanager
def listening(module: str, *options: str) -> Iterator[int]:
    """Run a server that begins by printing its address, and yield its port."""
    command, quiet = [sys.executable, "-u", "-m", module, *options], subprocess.DEVNULL
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=quiet, text=True) as server:
        try:
            assert server.stdout is not None
            yield int(re.findall(r":(\d+)/", server.stdout.readline())[0])
        finally:
            server.kill()


def _send(connection: HTTPConnection, route: str, **body: object) -> None:
    headers = {"Content-Type": "application/json"}
    connection.request("POST", f"/api/{route}", json.dumps(body), headers)


def _seconds(connection: HTTPConnection, route: str, **body: object) -> float:
    started = perf_counter()
    _send(connection, route, **body)
    response = connection.getresponse()
    if response.read().startswith(b'{"error"'):
        sys.exit(f"/api/{route} failed with status {response.status}")
    return perf_counter() - started


def _report(work: str, times: list[float], most: float | None = None) -> None:
    slowest = f"; slowest {measure.duration(max(times))} of {len(times)}"
    measure.milliseconds(work, median(times), most, slowest)


def _one_at_a_time(connection: HTTPConnection) -> None:
    seconds = partial(_seconds, connection)
    alone = optimal_records(ys.Game(ys.Scorecard("official")), GAMES)
    table = optimal_records(ys.Match(list("ABCD"), "official"), 2)
    _report("advice", [seconds("advice", record=record) for record in alone], most=10)
    goals: list[tuple[str, dict[str, str], dict[str, int]]] = [
        (f"target {TARGET}", alone, {"target": TARGET}),
        ("four players, to win", table, {"win": True}),
    ]
    for name, records, goal in goals:
        first = seconds("advice", record=next(iter(records)), **goal)
        measure.line(f"first advice, {name}", f"{measure.duration(first)}, on all threads")
        later = [seconds("advice", record=record, **goal) for record in records]
        _report(f"later advice, {name}", later, most=10)
        _report("a move", [seconds("move", record=r, move=move) for r, move in records.items()])
    _report("the four players' chances", [seconds("chances", record=record) for record in table])


def _under_load(port: int) -> None:
    def new_game(bonus: int) -> dict[str, str]:
        return {"house_rules": f"base = 'yatzy'\nupper_bonus = {bonus}"}

    def start(bonus: int) -> float:
        return _seconds(HTTPConnection("127.0.0.1", port), "new", **new_game(bonus))

    one = start(1)
    with ThreadPoolExecutor(8) as pool:
        eight = max(pool.map(start, [2] * 8))
    measure.ratio("eight equal games of new house rules", eight, one, "one alone", most=2)

    for bonus in range(ABANDONED):
        abandoned = HTTPConnection("127.0.0.1", port)
        _send(abandoned, "new", **new_game(100 + bonus))
        abandoned.close()
    connection = HTTPConnection("127.0.0.1", port)
    slowest = max(_seconds(connection, "advice", record="11666") for _ in range(200))
    measure.milliseconds(f"slowest advice after {ABANDONED} abandoned games", slowest, most=1000)


def optimal_records(start: ys.Game | ys.Match, games: int) -> dict[str, str]:
    """Return the record before each decision of some optimal games, and the move."""
    rng = random.Random(1)
    records = {}
    for _ in range(games):
        game = start
        while not game.is_over:
            kept = game.kept or ()
            dice = [*kept, *rng.choices(range(1, 7), k=5 - len(kept))]
            game = game.roll(dice)
            card = game.cards[str(game.to_move)] if isinstance(game, ys.Match) else game.card
            records[game.to_text()] = move = str(ys.best_action(card, dice, game.rolls_left))
            game = game.play(move)
    return records
