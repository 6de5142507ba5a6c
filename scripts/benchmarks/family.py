"""The other games of the family, and above all Maxi Yatzy."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

import yahtzee_solver as ys

from . import lookup, measure

DATA = Path(__file__).parents[2] / "data"
OTHER_EDITION = DATA / "maxi-yatzy-84.toml"


def run() -> None:
    measure.heading("Other games")
    for rules in ("kniffel", "classic-yacht", "generala", "forced-yatzy"):
        (time,) = measure.seconds(partial(ys.solve, rules, threads=1), repeats=11)
        most = 10 if rules == "forced-yatzy" else None
        measure.milliseconds(f"solve {rules}", time, most)
    _solve_beside("yatzy", "kismet", most=2, repeats=5)
    _solve_beside("official", "bonus-roll", most=3, repeats=5)
    _solve_beside("yatzy", str(DATA / "yatzy-saved.toml"), most=12, repeats=3)
    solve = _solve_beside("yatzy", "maxi-yatzy", most=150)
    why = partial(ys.explain, ys.State("maxi-yatzy"), "123456")
    (time,) = measure.seconds(measure.afresh(why, has_files=False), repeats=1)
    measure.ratio("the first advice with Why, maxi-yatzy", time, solve, "its solve", most=1.2)
    late = ys.State("maxi-yatzy", open=ys.Rules.load("maxi-yatzy").boxes[::2], upper=36)
    (time,) = measure.seconds(measure.afresh(lambda: ys.expected_remaining(late), None), repeats=5)
    measure.line("ten boxes open, no table stored, all threads", measure.duration(time))
    for rules in ("maxi-yatzy", str(OTHER_EDITION)):
        _build(rules, decimals=10, most_memory=1000, most_on_disk=300)
    lookup.time_command("advise, maxi-yatzy stored", ["123456", "--rules", "maxi-yatzy"], most=2)
    _refusals()


def run_maxi_yatzy_saved() -> None:
    """Solves the whole game three times, which takes minutes each."""
    rules = "maxi-yatzy-saved"
    measure.heading("Maxi Yatzy with saved rolls")
    alone = _solve_beside("yatzy", rules, most=600)
    (shared,) = measure.seconds(partial(ys.solve, rules, threads=2), repeats=1)
    measure.speed_up("on two threads", shared, alone, least=1.8, other="one thread")
    _build(rules, decimals=3, most_memory=4000, most_on_disk=4000)
    lookup.time_command(f"advise, {rules} stored", ["123456", "--rules", rules], most=2)


def _solve_beside(plain: str, rules: str, most: float, repeats: int = 1) -> float:
    solve = partial(ys.solve, rules, threads=1)
    return measure.beside_a_solve(f"solve {Path(rules).stem}", solve, plain, most, repeats)


def _build(rules: str, decimals: int, most_memory: float, most_on_disk: float) -> None:
    build = measure.command("build", "--rules", rules)
    measure.memory(f"peak memory of a build, {Path(rules).stem}", build, most_memory)
    measure.line(
        f"its optimum, to {decimals} decimals",
        f"{ys.expected_remaining(ys.State(rules)):.{decimals}f}",
    )
    size = ys.table_path(rules).stat().st_size / 1e6
    measure.check("its file", f"{size:.0f} MB", size, most=most_on_disk)


def _refusals() -> None:
    rules = ys.Rules.load()
    for name in "abcde":
        rules = rules.with_box(name, lambda dice: sum(dice) ** 3 % 1001)
    for ask in (partial(ys.best_chance, need=3000), partial(ys.score_distribution)):
        (time,) = measure.seconds(partial(_refused, ask, ys.State(rules)), repeats=3)
        measure.milliseconds(f"refuse {ask.func.__name__}, 18 rich boxes", time, most=1000)


def _refused(ask: Callable[[ys.State], object], state: ys.State) -> None:
    try:
        ask(state)
    except ys.YahtzeeError:
        return
    raise SystemExit("The question was meant to be too large.")
