"""The page's requests, against a real `yahtzee serve` on this computer."""

import json
import random
import re
import subprocess
import sys
from http.client import HTTPConnection
from statistics import median
from time import perf_counter

import yahtzee_solver as ys

from . import measure

GAMES = 5
TARGET = 250


def run() -> None:
    measure.heading("The page: a request's round trip on loopback, official rules")
    serve = [sys.executable, "-m", "yahtzee_solver", "serve", "--port", "0"]
    quiet = subprocess.DEVNULL
    with subprocess.Popen(serve, stdout=subprocess.PIPE, stderr=quiet, text=True) as server:
        try:
            assert server.stdout is not None
            port = int(re.findall(r":(\d+)/", server.stdout.readline())[0])
            _time_requests(HTTPConnection("127.0.0.1", port))
        finally:
            server.kill()


def _time_requests(connection: HTTPConnection) -> None:
    def seconds(route: str, **body: object) -> float:
        started = perf_counter()
        headers = {"Content-Type": "application/json"}
        connection.request("POST", f"/api/{route}", json.dumps(body), headers)
        response = connection.getresponse()
        if response.read().startswith(b'{"error"'):
            sys.exit(f"/api/{route} failed with status {response.status}")
        return perf_counter() - started

    def report(work: str, times: list[float]) -> None:
        figures = f"{measure.duration(median(times))}; slowest {measure.duration(max(times))}"
        goal = measure.verdict(1000 * max(times), most=50)
        measure.line(work, f"{figures} of {len(times)}", goal)

    records = _records()
    report("advice", [seconds("advice", record=record) for record in records])
    report("a move", [seconds("move", record=r, move=m) for r, m in records.items()])
    first = seconds("advice", record=next(iter(records)), target=TARGET)
    measure.line(f"first advice for target {TARGET}, all threads", measure.duration(first))
    report("later advice for it", [seconds("advice", record=r, target=TARGET) for r in records])


def _records() -> dict[str, str]:
    """Return the record before each decision of some optimal games, and the move."""
    rng = random.Random(1)
    records = {}
    for _ in range(GAMES):
        game = ys.Game(ys.Scorecard("official"))
        while not game.is_over:
            kept = game.kept or ()
            dice = [*kept, *rng.choices(range(1, 7), k=5 - len(kept))]
            game = game.roll(dice)
            records[game.to_text()] = move = str(ys.best_action(game.card, dice, game.rolls_left))
            game = game.play(move)
    return records
