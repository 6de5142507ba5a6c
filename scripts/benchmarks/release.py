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
FEWER_REPEATS = {
    "the first chance of winning": 3,
    "all targets of official": 3,
    "solve maxi-yatzy": 3,
    "the exact mean of greedy": 1,
}


def run() -> None:
    measure.heading(f"Beside release 1.2.0 ({RELEASE})")
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        folders = Path(scratch, "ours"), Path(scratch, "release")
        built = os.environ.get("YAHTZEE_RELEASE_BUILD")
        sites = _built_already(Path(built)) if built else _built_afresh(*folders)
        workers = [stack.enter_context(_start(*pair)) for pair in zip(sites, folders, strict=True)]
        names, _ = (_answer(worker).split(",") for worker in workers)
        for name in names:
            rounds = range(FEWER_REPEATS.get(name, REPEATS))
            times = [[float(_answer(worker, name)) for worker in workers] for _ in rounds]
            now, before = map(median, zip(*times, strict=True))
            measure.speed_up(name, now, before, 1, "release")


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
