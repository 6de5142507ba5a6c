import gc
import io
import os
import sys
from collections import Counter

import pytest
from filelock import FileLock
from hypothesis import settings
from threadpoolctl import threadpool_limits

import yahtzee_solver as ys
from yahtzee_solver.cli import main
from yahtzee_solver.engine.engine import Engine
from yahtzee_solver.engine.kernels import AVAILABLE_KERNELS

QUICK_CASES = 2  # of a sweep

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
threadpool_limits(1)  # the workers fill the processors already
gc.set_threshold(100_000)  # the twins' caches are large, and hold no garbage


@pytest.hookimpl(tryfirst=True)  # before -m chooses
def pytest_collection_modifyitems(items):
    cases = Counter()
    for item in items:
        if item.get_closest_marker("sweep"):
            cases[item.function] += 1
            if cases[item.function] > QUICK_CASES:
                item.add_marker(pytest.mark.slow)
        if {"browser", "window"} & {*item.fixturenames} or item.get_closest_marker("site"):
            item.add_marker(pytest.mark.page)
        if item.get_closest_marker("posix") and os.name != "posix":
            item.add_marker(pytest.mark.skip("it needs POSIX"))


@pytest.fixture(scope="session", autouse=True)
def shared_tables(tmp_path_factory, worker_id):
    """The workers of one run share their tables, and no test touches the user's own."""
    own = tmp_path_factory.getbasetemp()
    os.environ["YAHTZEE_TABLES"] = str((own if worker_id == "master" else own.parent) / "tables")


@pytest.fixture(scope="session")
def maxi_yatzy_file(shared_tables):
    """It takes a minute, so one worker solves it for all."""
    path = ys.table_path("maxi-yatzy")
    with FileLock(path.parent.with_name("maxi-yatzy.lock")):
        if not path.exists():
            ys.solve("maxi-yatzy").save(path)
    return path


@pytest.fixture
def empty_store(tmp_path, monkeypatch):
    monkeypatch.setenv("YAHTZEE_TABLES", str(tmp_path / "tables"))
    return tmp_path / "tables"


@pytest.fixture
def engine():
    """An engine that has no table open."""
    with Engine().in_use() as engine:
        yield engine


@pytest.fixture
def terminal(monkeypatch):
    """Call it to make standard error a terminal that remembers what it showed."""

    class Terminal(io.StringIO):
        def isatty(self):
            return True

    def attach():
        monkeypatch.setattr(sys, "stderr", Terminal())
        return sys.stderr

    return attach


@pytest.fixture(params=AVAILABLE_KERNELS)
def kernel(request, monkeypatch):
    monkeypatch.setenv("YAHTZEE_KERNEL", request.param)
    return request.param


@pytest.fixture
def command(capsys):
    """Run `yahtzee` and return its output."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        output = capsys.readouterr()
        assert status == 0, output.err
        return output.out

    return run


@pytest.fixture
def refusal(capsys):
    """Run `yahtzee` with bad input and return its one line of complaint."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        output = capsys.readouterr()
        assert (status, output.out, output.err.count("\n")) == (2, "", 1), output
        return output.err

    return run
