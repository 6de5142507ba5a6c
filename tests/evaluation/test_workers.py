import concurrent.futures
import importlib
import os
import pickle
import shutil
import subprocess
import sys
import threading
import time
from concurrent.futures import Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack
from unittest.mock import Mock, patch

import numpy as np
import pytest
from distributed import Client, KilledWorker

import yahtzee_solver as ys
from yahtzee_solver.evaluation.workers import Workers

STATE = ys.State(open=["fours", "sixes", "chance"], upper=39)
FAR_BOT = """
import pathlib, threading
import far_settings
import yahtzee_solver as ys

LOCK = threading.Lock()  # so the loaded module cannot be pickled

def play(card, dice, rolls_left, extra=0):
    import far_late
    with LOCK:
        if rolls_left:
            return ys.Keep([face for face in dice if face >= far_settings.LOW + extra])
    return ys.Score(card.open[0])

class Bot:
    def __init__(self, extra):
        self.extra = extra

    def __call__(self, *position):
        return play(*position, self.extra)

def stuck(*position):
    import far_late
    raise far_late.Stuck

def reader():
    pathlib.Path(__file__).with_name("far_late.py").read_text()
    return play
"""
on_dask = pytest.mark.filterwarnings("ignore::ResourceWarning", "ignore::DeprecationWarning")


def results(**where):
    here = os.getpid()
    is_remote = "workers" in where or (
        where and not isinstance(where["executor"], ThreadPoolExecutor)
    )

    def closure(state, dice, rolls_left):
        assert (os.getpid() != here) == bool(is_remote)
        return ys.players.greedy(state, dice, rolls_left)

    graded = ys.grade(closure, 30, "official", **where)
    return (
        ys.simulate("random", 30, **where).scores.tolist(),
        ys.simulate(ys.best_action, 30, **where).scores.tolist(),
        (graded.mean, graded.stderr, graded.mistakes),
        ys.score_distribution(STATE, closure, **where).pmf.tolist(),
    )


@pytest.mark.slow
def test_local_processes_and_threads_change_nothing():
    with ThreadPoolExecutor(3) as threads:
        assert results() == results(workers=2) == results(executor=threads)


def test_no_more_tasks_are_in_flight_than_asked():
    tasks = iter([(number,) for number in range(10)])
    with ThreadPoolExecutor(1) as threads, Workers([], None, threads) as pool:
        assert next(pool.map(lambda _, number: number, tasks, in_flight=3)) == 0
    assert next(tasks) == (3,)


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    """A scheduler that cannot import the package, and a worker, both in an empty folder."""
    if sys.platform == "win32":
        pytest.skip("under Wine, Dask's scheduler never finishes setting its clock")
    folder = tmp_path_factory.mktemp("cluster")
    common = ["--host", "127.0.0.1", "--scheduler-file", "address.json", "--no-dashboard"]
    common += ["--dashboard-address", "127.0.0.1:0"]
    block = "import sys; sys.modules['yahtzee_solver'] = None"
    commands = [
        ["-c", f"{block}; from dask.cli import run_cli; run_cli()", "scheduler", "--port", "0"],
        ["-m", "dask", "worker", "--no-nanny", "--nthreads", "2", "--local-directory", "."],
    ]
    with ExitStack() as stack:
        for command in commands:
            process = subprocess.Popen([sys.executable, *command, *common], cwd=folder)
            stack.callback(process.wait)
            stack.callback(process.kill)
        deadline = time.monotonic() + 120
        while not (folder / "address.json").exists():
            assert time.monotonic() < deadline
            time.sleep(0.05)
        client = stack.enter_context(Client(scheduler_file=str(folder / "address.json")))
        client.wait_for_workers(1, timeout=120)
        yield client.get_executor()


class Hiding(Executor):
    """Takes a folder away once the first task is handed over, as if the workers were far off."""

    def __init__(self, executor, folder):
        self.executor, self.folder = executor, folder

    def submit(self, *task):
        shutil.rmtree(self.folder, ignore_errors=True)
        return self.executor.submit(*task)


@pytest.fixture
def home(tmp_path, monkeypatch):
    folder = tmp_path / "my bots (2)"
    folder.mkdir()
    (folder / "far_bot.py").write_text(FAR_BOT)
    (folder / "far_settings.py").write_text("LOW = 2")
    (folder / "far_late.py").write_text("class Stuck(Exception): ...")
    monkeypatch.syspath_prepend(folder)
    yield folder
    for module in ("far_bot", "far_settings", "far_late"):
        sys.modules.pop(module, None)


@pytest.mark.slow
@on_dask
def test_a_dask_cluster(cluster):
    assert results(executor=cluster) == results()
    with pytest.raises(ys.PlayerError, match="first_game=0"):
        ys.simulate(lambda *_: None, 5, executor=cluster)


@on_dask
@pytest.mark.parametrize("form", ["file", "module", "function", "instance", "closure"])
def test_a_player_reaches_workers_that_cannot_see_its_files(form, cluster, home):
    bot = importlib.import_module("far_bot")
    player = {
        "file": f"{home / 'far_bot.py'}:play(extra=3)",
        "module": "far_bot:Bot(extra=3)",
        "function": bot.play,
        "instance": bot.Bot(3),
        "closure": lambda *position: bot.play(*position),
    }[form]
    expected = ys.simulate(player, 4).scores.tolist()
    assert ys.simulate(player, 4, executor=Hiding(cluster, home)).scores.tolist() == expected


@on_dask
def test_a_worker_plays_the_latest_version(cluster, home):
    player, means = f"{home / 'far_bot.py'}:play", []
    for low in (4, 6):
        (home / "far_settings.py").write_text(f"LOW = {low}")
        means.append(ys.simulate(player, 4, executor=cluster).mean)
        assert means[-1] == ys.simulate(f"{player}(extra={low - 4})", 4).mean  # loaded at 4
    assert means[0] != means[1]


@on_dask
@pytest.mark.parametrize(
    ("name", "cause"),
    [("stuck", r"Stuck.*far_bot.py, line \d+"), ("reader()", "far_late.py.*not data files")],
)
def test_failures_on_far_workers(name, cause, cluster, home):
    with pytest.raises(ys.PlayerError, match=cause):
        ys.simulate(f"{home / 'far_bot.py'}:{name}", 1, executor=Hiding(cluster, home))


@on_dask
def test_a_run_that_failed_on_dask_is_tried_afresh(cluster, tmp_path):
    weights = tmp_path / "weights.txt"

    def play(*position):
        return getattr(ys.players, weights.read_text())(*position)

    class Remembering(Executor):
        """Keeps the tasks alive, as the last traceback in a notebook can."""

        def submit(self, task):
            futures.append(cluster.submit(task))
            return futures[-1]

    futures = []
    with pytest.raises(ys.PlayerError, match=r"weights\.txt"):
        ys.simulate(play, 1, executor=Remembering())
    for name in ("greedy", "optimal"):
        weights.write_text(name)
        assert ys.simulate(play, 1, executor=Remembering()).mean == ys.simulate(name, 1).mean


def test_a_worker_that_dask_lost():
    class Dying(Executor):
        def submit(self, task):
            future = Future()
            future.set_exception(KilledWorker("yahtzee-1", Mock(address="there"), 3))
            return future

    with pytest.raises(ys.PlayerError, match="a worker for greedy died: Attempted to run"):
        ys.simulate("greedy", 1, executor=Dying())


def test_a_pool_of_interpreters_is_refused(monkeypatch):
    stand_in = type("Pool", (ThreadPoolExecutor,), {})  # before Python 3.14
    pool = getattr(concurrent.futures, "InterpreterPoolExecutor", stand_in)
    monkeypatch.setattr(concurrent.futures, "InterpreterPoolExecutor", pool, raising=False)
    with pool(1) as executor, pytest.raises(ys.YahtzeeError, match="NumPy cannot load"):
        ys.simulate("greedy", 1, executor=executor)


def test_a_worker_without_the_package():
    class Bare(Executor):
        def submit(self, task):
            pickled = pickle.dumps(task)
            with patch.dict(sys.modules, clear=True, values=without), patch("sys.path", []):
                task, future = pickle.loads(pickled), Future()
                try:
                    task()
                except ImportError as error:
                    future.set_exception(error)
            return future

    without = {name: module for name, module in sys.modules.items() if "yahtzee" not in name}
    with pytest.raises(ys.YahtzeeError, match="worker without yahtzee-solver"):
        ys.simulate("greedy", 1, executor=Bare())


def test_a_batched_player_with_a_generator():
    @ys.batched
    def guesser(*arrays, rng):
        masks = ys.action_masks(*arrays, "basic")
        return np.argmax(masks * rng.random(masks.shape), axis=1)

    alone, shared = (ys.simulate(guesser, 9000, workers=count).scores for count in (1, 2))
    assert np.array_equal(alone, shared)


def test_failures_in_workers():
    lock = threading.Lock()
    for player, cause in [
        (lambda *_: 1 / 0, "ZeroDivisionError.*first_game=0"),
        (lambda *_: os._exit(1), "died"),
        (lambda *_: lock, "cannot be sent"),
    ]:
        with pytest.raises(ys.PlayerError, match=cause):
            ys.simulate(player, 200, workers=2)
