"""This checkout beside the last release, from the git history. Each is built afresh.

To skip both builds, set YAHTZEE_RELEASE_BUILD to a checkout of the release that has been built.
"""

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

RELEASE = "8c046b0"
ROOT = Path(__file__).parents[2]
REPEATS = 21
FEWER_REPEATS = 5  # of work that takes over two seconds


def run() -> None:
    measure.heading(f"Beside release 1.2.0 ({RELEASE})")
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        folders = Path(scratch, "ours"), Path(scratch, "release")
        built = os.environ.get("YAHTZEE_RELEASE_BUILD")
        sites = _built_already(Path(built)) if built else _built_afresh(*folders)
        workers = [stack.enter_context(_start(*pair)) for pair in zip(sites, folders, strict=True)]
        names, _ = (_answer(worker).split(",") for worker in workers)
        for name in names:
            pairs: list[list[float]] = []
            while len(pairs) < (FEWER_REPEATS if pairs and min(pairs[0]) > 2 else REPEATS):
                order = -1 if len(pairs) % 2 else 1
                pairs.append([float(_answer(worker, name)) for worker in workers[::order]][::order])
            _compare(name, pairs)


def _compare(work: str, pairs: list[list[float]]) -> None:
    """Judge by the median ratio, and show the middle half of the ratios as its noise."""
    ratios = sorted(before / now for now, before in pairs)
    low, high = ratios[len(pairs) // 4], ratios[-1 - len(pairs) // 4]
    time = measure.duration(median(now for now, _ in pairs))
    figures = f"{time}: {median(ratios):.2f}x, half within {low:.2f} to {high:.2f}"
    measure.check(work, figures, median(ratios), least=1)


def _built_already(release: Path) -> tuple[Path, Path]:
    site = release.expanduser().resolve() / "solver"
    if not any(site.glob("yahtzee_solver/_native/*.so")):  # or this checkout would race itself
        sys.exit(f"YAHTZEE_RELEASE_BUILD is {release}, expected a checkout that has been built")
    return ROOT / "solver", site


def _built_afresh(ours: Path, theirs: Path) -> tuple[Path, Path]:
    ignored = shutil.ignore_patterns(".*", "build", "*.h5", "*.so", "*.egg-info")
    shutil.copytree(ROOT, ours / "source", ignore=ignored)
    archive = theirs.with_suffix(".tar")
    subprocess.run(["git", "archive", "--output", archive, RELEASE], cwd=ROOT, check=True)
    shutil.unpack_archive(archive, theirs / "source")
    measure.speed_up("compile and install", _install(ours), _install(theirs), 1, "release")
    return ours / "site", theirs / "site"


def _install(folder: Path) -> float:
    started = perf_counter()
    pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-deps", "--target"]
    subprocess.run([*pip, folder / "site", folder / "source"], check=True, capture_output=True)
    return perf_counter() - started


def _start(site: Path, folder: Path) -> subprocess.Popen[str]:
    """Tables go where an installed package keeps them, so that finding that place is timed too."""
    settings = {name: os.environ[name] for name in os.environ if name != "YAHTZEE_TABLES"}
    settings |= {"PYTHONPATH": str(site), "XDG_CACHE_HOME": str(folder)}
    if site.name == "solver":  # a checkout would keep them in its own data/
        settings["YAHTZEE_TABLES"] = str(folder)
    program = [sys.executable, str(Path(__file__).with_name("workloads.py"))]
    pipe = subprocess.PIPE
    return subprocess.Popen(program, stdin=pipe, stdout=pipe, text=True, env=settings)


def _answer(worker: subprocess.Popen[str], question: str | None = None) -> str:
    assert worker.stdin is not None
    assert worker.stdout is not None
    if question:
        print(question, file=worker.stdin, flush=True)
    return worker.stdout.readline().strip()
