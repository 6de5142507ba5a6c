"""Solving a whole table."""

import os
from functools import partial
from unittest.mock import patch

import yahtzee_solver as ys
from yahtzee_solver.engine.kernels import AVAILABLE_KERNELS

from . import measure, peer


def run() -> None:
    measure.heading("Solving")
    times = {}
    for rules in peer.VARIANTS:
        theirs = peer.built(rules).build_seconds
        one, two = measure.seconds(
            partial(ys.solve, rules, threads=1), partial(ys.solve, rules, threads=2), repeats=21
        )
        measure.speed_up(f"solve {rules}", one, theirs, least=40)
        measure.speed_up(f"solve {rules}, two threads", two, one, least=1.7, other="one thread")
        times[rules] = one

    in_memory = measure.afresh(partial(ys.expected_remaining, ys.State()), has_files=False)
    (time,) = measure.seconds(in_memory, repeats=21)
    theirs = peer.built("basic").build_seconds
    measure.speed_up("solve basic in memory, reachable subtotals", time, theirs, least=40)

    house = ys.Rules.load("basic").with_box(
        "evens", lambda dice: sum(d for d in dice if d % 2 == 0)
    )
    (time,) = measure.seconds(partial(ys.solve, house, threads=1), repeats=11)
    more = f": {time / 2 / times['basic']:.2f} of basic's time a state"
    measure.milliseconds("solve basic with a box of one's own", time, more=more)
    for kernel in AVAILABLE_KERNELS:
        with patch.dict(os.environ, YAHTZEE_KERNEL=kernel):
            (time,) = measure.seconds(partial(ys.solve, threads=1), repeats=11)
        measure.line(f"solve basic, {kernel} kernel", measure.duration(time))
    for rules in peer.VARIANTS:
        build = measure.command("build", "--rules", rules)
        measure.memory(f"peak memory of a build, {rules}", build, most=150)
