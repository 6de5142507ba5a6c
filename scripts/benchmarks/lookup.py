"""Single and batch look-ups on positions from real games, and the command as a whole."""

import compileall
import random
import subprocess
import sys
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import yahtzee_solver as ys

from . import measure, peer

GAMES = 2_600  # about 100,000 decisions
FIELDS = ("filled", "upper", "armed", "dice", "rolls_left")


def run() -> None:
    for rules in ("basic", "official"):
        solver = peer.built(rules).solver
        situations = _situations(solver)
        named = solver.variant.situation_arrays(situations)
        theirs = [named[field] for field in FIELDS]
        ours = [theirs[0], np.minimum(theirs[1], 63), *theirs[2:]]
        table = ys.get_table(rules)
        measure.heading(
            f"Look-ups, {rules}: {len(situations):,} shuffled positions from real games"
        )
        _check_agreement(table, ours, solver, theirs)
        _single(table, ours, solver, situations)
        _batch(table, ours, solver, theirs)
    measure.heading("The command, as a whole process")
    time_command("yahtzee advise, table cached", ["11666"], most=1.6)


def _situations(solver: Any) -> list[str]:
    seen: list[str] = []

    def optimal(situation: str, legal: list[str], score: int) -> Any:
        seen.append(situation)
        return solver.best_action(situation)

    solver.simulate(GAMES, seed=1, policy=optimal)
    random.Random(1).shuffle(seen)
    return seen


def _check_agreement(table: ys.Table, ours: list[Any], solver: Any, theirs: list[Any]) -> None:
    variant = solver.variant
    by_code = variant.dense(*solver.option_values_batch(*theirs))
    codes: dict[tuple[int, ...], list[int]] = {}
    for dice in set(map(tuple, ours[3].tolist())):
        keeps = ([str(dice[die]) for die in range(5) if k >> die & 1] for k in range(31))
        codes[dice] = [variant.action_code(f"keep {' '.join(keep) or '-'}") for keep in keeps]
        codes[dice] += range(len(table.rules.boxes))
    expected = np.take_along_axis(by_code, np.array([codes[tuple(d)] for d in ours[3].tolist()]), 1)
    found = np.delete(table.action_values(*ours), 31, axis=1)  # the peer never keeps all five
    legal = np.isfinite(found)
    measure.require(np.array_equal(legal, np.isfinite(expected)), "which actions are legal")
    gap = np.abs(found[legal] - expected[legal]).max()
    measure.require(gap < peer.TOLERANCE, "an action's value")
    measure.line("agreement", f"{legal.sum():,} action values, at most {gap:.1e} apart")


def _single(table: ys.Table, arrays: list[Any], solver: Any, situations: list[str]) -> None:
    states = ys.states_from_arrays(arrays[0], arrays[1], arrays[2], table.rules)
    positions = list(zip(states, arrays[3].tolist(), arrays[4].tolist(), strict=True))
    ours, theirs = measure.seconds(
        lambda: [ys.best_action(state, dice, left) for state, dice, left in positions],
        lambda: [solver.best_action(situation) for situation in situations],
        repeats=5,
    )
    measure.speed_up("one best_action", ours / len(states), theirs / len(states), least=2)


def _batch(table: ys.Table, arrays: list[Any], solver: Any, their_arrays: list[Any]) -> None:
    rows = len(arrays[0])
    larger = [np.concatenate([array] * 10) for array in arrays]
    ours, theirs, tenfold, threaded = measure.seconds(
        partial(table.action_values, *arrays, threads=1),
        partial(solver.option_values_batch, *their_arrays),
        partial(table.action_values, *larger, threads=1),
        partial(table.action_values, *larger, threads=2),
        repeats=5,
    )
    measure.speed_up("all action values, a position", ours / rows, theirs / rows, least=15)
    measure.line("ten times the batch", f"{measure.duration(tenfold)}: {tenfold / ours:.1f} times")
    measure.line("the same on two threads", f"{measure.duration(threaded)}")
    for size in (rows, 10 * rows):
        setup = (
            f"table = ys.get_table('{table.rules.name}'); zeros = np.ones({size}, np.int8) - 1; "
            f"dice = np.ones(({size}, 5), np.int8)"
        )
        call = "table.action_values(zeros, zeros, zeros, dice, zeros + 2, threads=1)"
        added = measure.peak_megabytes(f"{setup}; {call}") - measure.peak_megabytes(setup)
        output = size * (32 + len(table.rules.boxes)) * 8 / 1e6
        measure.line(f"memory, {size:,} rows", f"{added:.0f} MB, for an output of {output:.0f} MB")


def time_command(work: str, arguments: list[str], most: float) -> None:
    compileall.compile_dir(Path(ys.__file__).parent, quiet=1)  # as pip does on install
    quietly = partial(subprocess.run, check=True, capture_output=True)
    ours, floor = measure.seconds(
        partial(quietly, [Path(sys.executable).with_name("yahtzee"), "advise", *arguments]),
        partial(quietly, [sys.executable, "-c", "import numpy, h5py"]),
        repeats=41,
    )
    measure.ratio(work, ours, floor, "importing NumPy and h5py", most)
