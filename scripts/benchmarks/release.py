"""This checkout beside the last release, from the git history. Each is built afresh."""

import os
import shutil
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path
from statistics import median
from time import perf_counter

from . import measure

RELEASE = "2e580ad"
REPEATS = 21
ROOT = Path(__file__).parents[2]


def run() -> None:
    measure.heading(f"Beside release 1.1.0 ({RELEASE})")
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        ours, theirs = Path(scratch, "ours"), Path(scratch, "release")
        ignored = shutil.ignore_patterns(".*", "build", "*.h5", "*.so", "*.egg-info")
        shutil.copytree(ROOT, ours / "source", ignore=ignored)
        archive = Path(scratch, "release.tar")
        subprocess.run(["git", "archive", "--output", archive, RELEASE], cwd=ROOT, check=True)
        shutil.unpack_archive(archive, theirs / "source")
        measure.speed_up("compile and install", _install(ours), _install(theirs), 1, "release")

        workers = [stack.enter_context(_start(folder)) for folder in (ours, theirs)]
        names, _ = (_answer(worker).split(",") for worker in workers)
        for name in names:
            times = [[float(_answer(worker, name)) for worker in workers] for _ in range(REPEATS)]
            now, before = map(median, zip(*times, strict=True))
            measure.speed_up(name, now, before, 1, "release")


def _install(folder: Path) -> float:
    started = perf_counter()
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target"]
    subprocess.run([*pip, folder / "site", folder / "source"], check=True, capture_output=True)
    return perf_counter() - started


def _start(folder: Path) -> subprocess.Popen[str]:
    """Tables go where an installed package keeps them, so that finding that place is timed too."""
    settings = {name: os.environ[name] for name in os.environ if name != "YAHTZEE_TABLES"}
    settings |= {"PYTHONPATH": str(folder / "site"), "XDG_CACHE_HOME": str(folder)}
    program = [sys.executable, str(Path(__file__).with_name("workloads.py"))]
    pipe = subprocess.PIPE
    return subprocess.Popen(program, stdin=pipe, stdout=pipe, text=True, env=settings)


def _answer(worker: subprocess.Popen[str], question: str | None = None) -> str:
    assert worker.stdin is not None
    assert worker.stdout is not None
    if question:
        print(question, file=worker.stdin, flush=True)
    return worker.stdout.readline().strip()
