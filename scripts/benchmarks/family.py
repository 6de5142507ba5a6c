"""The other games of the family, and above all Maxi Yatzy."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import yahtzee_solver as ys
from yahtzee_solver.engine.engine import Engine

from . import lookups, measure

OTHER_EDITION = Path(__file__).parents[2] / "data" / "maxi-yatzy-84.toml"


def run() -> None:
    measure.heading("Other games")
    for rules in ("kniffel", "classic-yacht", "generala", "forced-yatzy"):
        (time,) = measure.seconds(partial(ys.solve, rules, threads=1), repeats=11)
        goal = measure.verdict(1000 * time, most=10) if rules == "forced-yatzy" else ""
        measure.line(f"solve {rules}", measure.duration(time), goal)

    yatzy = partial(measure.seconds, partial(ys.solve, "yatzy", threads=1), repeats=5)
    (before,) = yatzy()
    (maxi,) = measure.seconds(partial(ys.solve, "maxi-yatzy", threads=1), repeats=1)
    ratio = 2 * maxi / (before + yatzy()[0])
    figures = f"{measure.duration(maxi)}: {ratio:.0f} times yatzy"
    measure.line("solve maxi-yatzy", figures, measure.verdict(ratio, most=150))

    late = ys.State("maxi-yatzy", open=ys.Rules.load("maxi-yatzy").boxes[::2], upper=36)
    (time,) = measure.seconds(partial(_with_nothing_open, late), repeats=5)
    measure.line("ten boxes open, no table stored, all threads", measure.duration(time))
    for rules in ("maxi-yatzy", str(OTHER_EDITION)):
        measure.memory(f"peak memory of a build, {Path(rules).stem}", measure.build(rules), 1000)
        optimum = ys.expected_remaining(ys.State(rules))
        measure.line("its optimum", f"{optimum:.10f}")
        size = ys.table_path(rules).stat().st_size / 1e6
        measure.line("its file", f"{size:.0f} MB", measure.verdict(size, most=300))
    lookups.time_command("advise, maxi-yatzy stored", ["123456", "--rules", "maxi-yatzy"], most=2)
    _refusals()


def _with_nothing_open(state: ys.State) -> None:
    with Engine().in_use():
        ys.expected_remaining(state)


def _refusals() -> None:
    rules = ys.Rules.load()
    for name in "abcde":
        rules = rules.with_box(name, lambda dice: sum(dice) ** 3 % 1001)
    for ask in (partial(ys.best_chance, need=3000), partial(ys.score_distribution)):
        (time,) = measure.seconds(partial(_refused, ask, ys.State(rules)), repeats=3)
        work = f"refuse {ask.func.__name__}, 18 rich boxes"
        measure.line(work, measure.duration(time), measure.verdict(time, most=1))


def _refused(ask: Callable[[ys.State], object], state: ys.State) -> None:
    try:
        ask(state)
    except ys.YahtzeeError:
        return
    raise SystemExit("The question was meant to be too large.")
