"""Solving a whole table."""

import os
from functools import partial
from unittest.mock import patch

import yahtzee_solver as ys
from yahtzee_solver.engine.kernels import available_kernels

from . import measure, peer

# 394,239 states, 6,500 vector loads for each 8 of them, two loads a cycle at 2 GHz.
FLOOR_SECONDS = 394_239 / 8 * 6_500 / 2 / 2e9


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

    house = ys.Rules.load("basic").with_box(
        "evens", lambda dice: sum(d for d in dice if d % 2 == 0)
    )
    (time,) = measure.seconds(partial(ys.solve, house, threads=1), repeats=11)
    measure.line(
        "solve basic with a box of one's own",
        f"{measure.duration(time)}: {time / 2 / times['basic']:.2f} of basic's time a state",
    )
    for kernel in available_kernels():
        with patch.dict(os.environ, YAHTZEE_KERNEL=kernel):
            (time,) = measure.seconds(partial(ys.solve, threads=1), repeats=11)
        floor = f"{time / FLOOR_SECONDS:.2f} times the {measure.duration(FLOOR_SECONDS)} floor"
        measure.line(f"solve basic, {kernel} kernel", f"{measure.duration(time)}: {floor}")
    for rules in peer.VARIANTS:
        build = f"from yahtzee_solver.cli import main; main(['build', '--rules', '{rules}'])"
        measure.memory(f"peak memory of a build, {rules}", build, most=150)
