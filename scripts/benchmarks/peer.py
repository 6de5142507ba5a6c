"""yatzy-solver, the program that this one is checked and timed against."""

from functools import cache
from typing import Any, NamedTuple

import yatzy_solver

import yahtzee_solver as ys

from . import measure

VARIANTS = {
    "basic": "american+no-bonus",
    "official": "american+forced-joker",
    "yatzy": "yatzy-scandinavian",
}
TOLERANCE = 1e-9


class Peer(NamedTuple):
    solver: Any
    build_seconds: float


@cache
def built(rules: str) -> Peer:
    """Build its table, timed, and check that both programs start from the same value."""
    variant = yatzy_solver.Variant(VARIANTS[rules])
    solvers = []
    (seconds,) = measure.seconds(
        lambda: solvers.append(yatzy_solver.Solver.build(variant)), repeats=3
    )
    theirs = solvers[0].state_value("upper 0 | filled -")
    ours = ys.expected_remaining(ys.State(rules))
    measure.require(abs(ours - theirs) < TOLERANCE, f"the start value of {rules}")
    return Peer(solvers[0], seconds)


def beside_its_build(work: str, time: float, rules: str, most: float) -> None:
    measure.ratio(work, time, built(rules).build_seconds, "the peer's build", most)
