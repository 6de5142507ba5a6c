"""The quick estimate of the chance of winning: the wait for it, and how near it comes."""

import os
import pickle
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from functools import partial
from statistics import median

import numpy as np

import yahtzee_solver as ys
from yahtzee_solver.engine.engine import Engine
from yahtzee_solver.notation.dice import Dice

from . import measure
from .winning import Cards, rolled

MATCHES = 100
FEWEST_OPEN = 8
REPEATS = 5

_FIRST_QUESTION = """
import pickle, sys, time, yahtzee_solver as ys
cards = pickle.load(sys.stdin.buffer)
started = time.perf_counter()
odds = ys.win_chance(*cards, quick=True, threads=1)
print(time.perf_counter() - started, odds.exact)
"""


def run() -> None:
    measure.heading("The quick estimate")
    _waits("official", is_stored=False, most=5)
    _waits("maxi-yatzy", is_stored=True, most=15)
    with Engine().in_use():
        _accuracy("official")


def _waits(rules: str, is_stored: bool, most: float) -> None:
    """Each turn of one match is the first question of a new process."""
    ys.get_table(rules)
    ask = partial(_first_question, is_stored=is_stored)
    turns = _match(rules, np.random.default_rng(1), fewest_open=1)
    times = {cards: ask(cards) for cards, position in turns if position is None}
    slowest = max((cards for cards in times if not times[cards][1]), key=times.__getitem__)
    solve = partial(measure.seconds, partial(ys.solve, "official", threads=1), repeats=3)
    pairs = [(ask(slowest)[0], *solve()) for _ in range(REPEATS)]
    time, unit = map(median, zip(*pairs, strict=True))
    work = f"the slowest, {rules}, {'table' if is_stored else 'nothing'} stored"
    measure.ratio(work, time, unit, "solving official", most)
    exact = max(time for time, is_exact in times.values() if is_exact)
    measure.line("the slowest exact chance of that match", measure.duration(exact))


def _first_question(cards: Cards, is_stored: bool) -> tuple[float, bool]:
    """Return the time, and whether the answer was exact."""
    with tempfile.TemporaryDirectory() as empty:
        settings = None if is_stored else os.environ | {"YAHTZEE_TABLES": empty}
        program, given = [sys.executable, "-c", _FIRST_QUESTION], pickle.dumps(cards)
        done = subprocess.run(program, input=given, env=settings, capture_output=True, check=True)
    time, is_exact = done.stdout.split()
    return float(time), is_exact == b"True"


def _accuracy(rules: str) -> None:
    """A game's loss is one player's, by the thorough estimate, until too few boxes are open."""
    rng, errors, losses = np.random.default_rng(1), [], np.zeros((MATCHES, 2))
    for lost in losses:
        for (mine, theirs), position in _match(rules, rng, FEWEST_OPEN):
            if position is None:
                quick, thorough = (
                    ys.win_chance(mine, theirs, exact=False, quick=quick) for quick in (True, False)
                )
                errors.append(100 * abs(quick.chance - thorough.chance))
                continue
            ranked = ys.rank_actions(mine, *position, against=theirs, exact=False)
            loss_of = {row.action: 100 * row.loss / 2 for row in ranked}
            move = ys.best_action(mine, *position, against=theirs, exact=False, quick=True)
            lost += loss_of[move], loss_of[ys.best_action(mine, *position)]
    error = float(np.mean(errors))
    figures = f"mean {error:.2f}, worst {max(errors):.2f} in a hundred"
    work = f"off the thorough one, {FEWEST_OPEN} or more open"
    measure.check(work, figures, error, most=0.8)
    means, spread = losses.mean(axis=0), losses.std(axis=0, ddof=1) / MATCHES**0.5
    shown = [f"{mean:.3f}% +/- {error:.3f}%" for mean, error in zip(means, spread, strict=True)]
    measure.check("its moves give away", shown[0], means[0], most=0.15)
    measure.line("the best-average moves give away", shown[1])


def _match(
    rules: str, rng: np.random.Generator, fewest_open: int
) -> Iterator[tuple[Cards, tuple[Dice, int] | None]]:
    """Play for the average. Yield the mover's card and the other, before each turn and move."""
    game = waiting = ys.Game(ys.Scorecard(rules))
    while len(game.card.open) >= fewest_open:
        if game.kept is None:
            yield (game.card, waiting.card), None
        game = rolled(game, rng)
        position = game.dice or (), game.rolls_left
        yield (game.card, waiting.card), position
        game = game.play(ys.best_action(game.card, *position))
        if game.kept is None:
            game, waiting = waiting, game
