"""Strategies to learn by heart: the means that the search reaches, and its time."""

from time import perf_counter

import yahtzee_solver as ys
from yahtzee_solver.rules.presets import PLAIN_PRESETS

from . import measure

# With the default and at most five steps for scoring, 14 keep rules make a page of 20 rules.
LEAST_MEANS = {4: 242, 8: 244.5, 14: 246.5}


def run() -> None:
    measure.heading("Strategies")
    ys.get_table("official")
    started = perf_counter()
    strategy = ys.find_strategy("official")
    found = perf_counter()
    measure.line("the mean of 8 keep rules, official", f"{strategy.mean:.2f}")
    times = {"finding them": (found - started, 400), "that mean": (perf_counter() - found, 40)}
    (unit,) = measure.seconds(lambda: ys.solve("official", threads=1), repeats=5)
    for work, (time, most) in times.items():
        figures = f"{measure.duration(time)}: {time / unit:.0f} solves of official"
        measure.line(work, figures, measure.verdict(time / unit, most=most))

    for keeps, least in LEAST_MEANS.items():
        mean = ys.find_strategy("free-joker", keeps).mean
        goal = measure.verdict(mean, least=least)
        measure.line(f"{keeps} keep rules, free-joker", f"{mean:.2f}", goal)


def run_presets() -> None:
    """A search for each five-dice game without spare rolls."""
    measure.heading("Strategies of 8 keep rules")
    for rules in map(ys.Rules.load, PLAIN_PRESETS):
        if rules.dice == 5 and not rules.has_spare_rolls:
            mean = ys.find_strategy(rules).mean
            share = 100 * mean / ys.expected_remaining(ys.State(rules))
            figures = f"{mean:.2f}: {share:.1f}% of the optimum"
            measure.line(rules.name, figures, measure.verdict(share, least=94))
