"""Simulation, exact distributions and grading."""

from functools import partial
from time import perf_counter

import yahtzee_solver as ys
from yahtzee_solver.notation.dice import Dice
from yahtzee_solver.players.loading import BUILT_IN

from . import measure, peer

MILLION = 1_000_000


def run() -> None:
    measure.heading("Players")
    _optimal_games()
    _trivial_player()
    for rules in ("basic", "official"):
        (time,) = measure.seconds(partial(ys.score_distribution, ys.State(rules)), repeats=5)
        peer.beside_its_build(f"exact distribution, {rules}", time, rules, most=1 / 3)
        code = f"ys.score_distribution(ys.State('{rules}'))"
        measure.memory(f"peak memory of that, {rules}", code, most=1000)
    measure.heading("The built-in players, basic: games saved by grade; exact mean and its time")
    for name in BUILT_IN:
        measure.line(name, f"{_games_saved(name)}{'' if name == 'random' else _exact_mean(name)}")


def _optimal_games() -> None:
    their_games = 10_000
    ours, theirs, tenfold = measure.seconds(
        partial(ys.simulate, "optimal", MILLION),
        partial(peer.built("basic").solver.simulate, their_games),
        partial(ys.simulate, "optimal", 10 * MILLION),
        repeats=3,
    )
    measure.speed_up("an optimal game, of a million", ours / MILLION, theirs / their_games, 100)
    measure.ratio("ten times the games", tenfold, ours, "a million", most=10)
    one, ten = (measure.peak_megabytes(f"ys.simulate('optimal', {n * MILLION})") for n in (1, 10))
    measure.check("peak memory, a million games", f"{one:.0f} MB", one, most=400)
    figures = f"{ten - one:.0f} MB more, for 40 MB of scores"
    measure.check("peak memory, ten million", figures, ten - one, most=40)


def _trivial_player() -> None:
    def first_open_box(card: ys.State, dice: Dice, rolls_left: int) -> ys.Action:
        return ys.Score(card.open[0])

    def first_legal(situation: str, legal: list[str], score: int) -> str:
        return legal[0]

    games = 10_000
    ours, theirs = measure.seconds(
        partial(ys.simulate, first_open_box, games),
        partial(peer.built("basic").solver.simulate, games, policy=first_legal),
        repeats=5,
    )
    measure.speed_up("a game of a trivial Python player", ours / games, theirs / games, least=2)


def _games_saved(name: str) -> str:
    found = ys.grade(name, 5_000)
    if found.stderr == 0:
        return "no error at all"
    return f"{(found.raw_stderr / found.stderr) ** 2:.3g} times fewer"


def _exact_mean(name: str) -> str:
    started = perf_counter()
    mean = ys.score_distribution(ys.State(), name, progress=False).mean
    return f"; {mean:.4f} in {measure.duration(perf_counter() - started)}"
