"""Strategies to learn by heart: the means that the search reaches, and its time."""

import yahtzee_solver as ys
from yahtzee_solver.rules.presets import PLAIN_PRESETS
from yahtzee_solver.strategy.log import decisions, losses_of

from . import measure

# By the most keep rules and conditions. The longest still prints on one page.
LEAST_MEANS = {(4, 7): 243, (8, 10): 245.5, (22, 40): 248.5}
_GAMES = 200_000


def run() -> None:
    measure.heading("Strategies")
    ys.get_table("official")
    found: list[ys.Strategy] = []
    measure.beside_a_solve(
        "a search", lambda: found.append(ys.find_strategy("official")), "official", most=400
    )
    measure.beside_a_solve("its exact mean", lambda: found[0].mean, "official", most=40)
    _report(found[0], least=245.5)
    for (keeps, conditions), least in LEAST_MEANS.items():
        _report(ys.find_strategy("official", keeps, conditions=conditions), least)

    shipped = ys.Strategy.load("official")
    _report(shipped, least=245.5)
    made = decisions(shipped, 1, 0, _GAMES)
    losses = losses_of(shipped.rules, made)
    for name, total, limit in [
        ("built in: moves that lose over 5", (losses > 5).sum(), 0.18),
        ("built in: loss in the last turn", losses[made["turn"] == 12].sum(), 0.2),
    ]:
        measure.check(name, f"{total / _GAMES:.3f}", total / _GAMES, most=limit)


def _report(strategy: ys.Strategy, least: float) -> None:
    size = f"{len(strategy.keep_rules) - 1} keep rules, {strategy.conditions} conditions"
    measure.check(size, f"{strategy.mean:.2f}", strategy.mean, least=least)


def run_presets() -> None:
    """A search for each five-dice game without spare rolls."""
    measure.heading("Strategies of 8 keep rules")
    for rules in map(ys.Rules.load, PLAIN_PRESETS):
        if rules.dice == 5 and not rules.has_spare_rolls:
            mean = ys.find_strategy(rules).mean
            share = 100 * mean / ys.expected_remaining(ys.State(rules))
            figures = f"{mean:.2f}: {share:.1f}% of the optimum"
            measure.check(rules.name, figures, share, least=94)
