"""Timing, peak memory, and the lines of the report."""

import platform
import re
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from math import inf
from pathlib import Path
from statistics import median
from time import perf_counter

import numpy as np

import yahtzee_solver as ys
from yahtzee_solver.engine.engine import Engine
from yahtzee_solver.engine.kernels import chosen_kernel
from yahtzee_solver.engine.monitor import SolveOptions
from yahtzee_solver.engine.threads import checked_threads

Job = Callable[[], object]

# ru_maxrss would do, but Linux carries it over from the parent.
_PRINT_PEAK = """
import pathlib, re, resource
status = pathlib.Path("/proc/self/status")
if status.exists():
    print(int(re.search(r"VmHWM:\\s*(\\d+)", status.read_text())[1]) * 1024)
else:
    print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss)
"""


def machine() -> str:
    info = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", info.read_text()) if info.exists() else None
    return (
        f"{named[1] if named else platform.machine()}, {checked_threads(None)} processors, "
        f"kernel {chosen_kernel()}, Python {platform.python_version()}, NumPy {np.__version__}\n"
        "Times are medians, on one thread unless the line says otherwise."
    )


def seconds(*jobs: Job, repeats: int) -> list[float]:
    """Return each job's median time. The jobs take turns, so that drift hits them alike."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(repeats):
        for job, taken in zip(jobs, times, strict=True):
            started = perf_counter()
            job()
            taken.append(perf_counter() - started)
    return [median(taken) for taken in times]


def afresh(job: Job, threads: int | None = 1, has_files: bool = True) -> Job:
    """Return the job as one that starts with no table open."""

    def run() -> None:
        with Engine(has_files=has_files).in_use(), SolveOptions(threads, False).in_use():
            job()

    return run


def peak_megabytes(code: str) -> float:
    """Run the code in a new interpreter, with the package as `ys`, and return its peak memory."""
    program = f"import numpy as np, yahtzee_solver as ys\n{code}\n{_PRINT_PEAK}"
    output = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    return int(output.stdout.split()[-1]) / 1e6


def command(*arguments: object) -> str:
    """Return the code that runs `yahtzee`."""
    return f"from yahtzee_solver.cli import main; main({[*map(str, arguments)]})"


def duration(time: float) -> str:
    for unit, scale in (("s", 1), ("ms", 1e3), ("us", 1e6)):
        if time * scale >= 1:
            return f"{time * scale:.3g} {unit}"
    return f"{time * 1e9:.3g} ns"


def heading(title: str) -> None:
    print(f"\n{title}\n{'-' * len(title)}", flush=True)


def line(work: str, figures: str, goal: str = "") -> None:
    print(f"{work:<46}{figures:<52}{goal}".rstrip(), flush=True)


def check(work: str, figures: str, found: float, *, least: float = 0, most: float = inf) -> None:
    """Report a figure that has a goal, and whether that is met."""
    goal = f"at least {least:g}" if least else f"at most {most:.4g}"
    is_met = found >= least if least else found <= most
    line(work, figures, f"{goal}: {'met' if is_met else 'MISSED'}")


def milliseconds(work: str, time: float, most: float | None = None, more: str = "") -> None:
    """Report a time, and any `more` words."""
    if most is None:
        line(work, duration(time) + more)
    else:
        check(work, duration(time) + more, 1000 * time, most=most)


def speed_up(work: str, ours: float, theirs: float, least: float, other: str = "peer") -> None:
    figures = f"{duration(ours)}, {other} {duration(theirs)}: {theirs / ours:.3g}x"
    check(work, figures, theirs / ours, least=least)


def ratio(work: str, time: float, unit: float, unit_name: str, most: float) -> None:
    """Report a time as a multiple of another."""
    figures = f"{duration(time)}: {time / unit:.3g} of {unit_name}, {duration(unit)}"
    check(work, figures, time / unit, most=most)


def beside_a_solve(work: str, job: Job, rules: str, most: float, repeats: int = 1) -> float:
    """Report and return a job's time. The solve is timed before and after it, against drift."""
    yardstick = partial(seconds, partial(ys.solve, rules, threads=1), repeats=5)
    (before,), (time,), (after,) = yardstick(), seconds(job, repeats=repeats), yardstick()
    ratio(work, time, (before + after) / 2, f"solving {rules}", most)
    return time


def memory(work: str, code: str, most: float) -> None:
    peak = peak_megabytes(code)
    check(work, f"{peak:.0f} MB", peak, most=most)


def require(agrees: bool, what: str) -> None:
    if not agrees:
        sys.exit(f"The two programs disagree on {what}, so there is nothing to compare.")
