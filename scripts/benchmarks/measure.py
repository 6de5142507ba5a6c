"""Timing, peak memory, and the lines of the report."""

import platform
import re
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from statistics import median
from time import perf_counter

import numpy as np

from yahtzee_solver.engine.kernels import chosen_kernel
from yahtzee_solver.engine.threads import checked_threads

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


def seconds(*jobs: Callable[[], object], repeats: int) -> list[float]:
    """Return each job's median time. The jobs take turns, so that drift hits them alike."""
    times: list[list[float]] = [[] for _ in jobs]
    for _ in range(repeats):
        for job, taken in zip(jobs, times, strict=True):
            started = perf_counter()
            job()
            taken.append(perf_counter() - started)
    return [median(taken) for taken in times]


def peak_megabytes(code: str) -> float:
    """Run the code in a new interpreter, with the package as `ys`, and return its peak memory."""
    program = f"import numpy as np, yahtzee_solver as ys\n{code}\n{_PRINT_PEAK}"
    output = subprocess.run([sys.executable, "-c", program], capture_output=True, check=True)
    return int(output.stdout.split()[-1]) / 1e6


def build(rules: str) -> str:
    return f"from yahtzee_solver.cli import main; main(['build', '--rules', {rules!r}])"


def duration(time: float) -> str:
    for unit, scale in (("s", 1), ("ms", 1e3)):
        if time * scale >= 1:
            return f"{time * scale:.3g} {unit}"
    return f"{time * 1e6:.3g} us"


def heading(title: str) -> None:
    print(f"\n{title}\n{'-' * len(title)}", flush=True)


def line(work: str, figures: str, goal: str = "") -> None:
    print(f"{work:<46}{figures:<52}{goal}".rstrip(), flush=True)


def verdict(found: float, *, least: float | None = None, most: float | None = None) -> str:
    if least is not None:
        return f"at least {least:g}: {'met' if found >= least else 'MISSED'}"
    assert most is not None
    return f"at most {most:.4g}: {'met' if found <= most else 'MISSED'}"


def speed_up(work: str, ours: float, theirs: float, least: float, other: str = "peer") -> None:
    figures = f"{duration(ours)}, {other} {duration(theirs)}: {theirs / ours:.3g}x"
    line(work, figures, verdict(theirs / ours, least=least))


def share_of_build(work: str, ours: float, build: float, most: float) -> None:
    figures = f"{duration(ours)}: {ours / build:.3g} of the peer's {duration(build)} build"
    line(work, figures, verdict(ours / build, most=most))


def memory(work: str, code: str, most: float) -> None:
    peak = peak_megabytes(code)
    line(work, f"{peak:.0f} MB", verdict(peak, most=most))


def require(agrees: bool, what: str) -> None:
    if not agrees:
        sys.exit(f"The two programs disagree on {what}, so there is nothing to compare.")
