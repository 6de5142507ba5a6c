"""How the solves of this thread or task are run, and who is told of them."""

from collections.abc import Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple, TypeVar

from yahtzee_solver.engine.threads import checked_threads
from yahtzee_solver.engine.work import Duration
from yahtzee_solver.rules.rules import Rules

_Value = TypeVar("_Value")


class Solve(NamedTuple):
    """Names one solve, so that requests which need the same table can share it."""

    rules: Rules
    table: Hashable
    duration: Duration

    @staticmethod
    def of(rules: Rules, table: Hashable, cells: float) -> "Solve":
        return Solve(rules, table, Duration.of(rules, cells))


class LongWait(NamedTuple):
    """A solve of more than about a second, in parts that a person can be told."""

    rules: Rules
    contents: str
    nbytes: int
    build_flag: str | None  # of a `yahtzee build` that would save it. "" for the plain command
    stored_in: Path | None = None
    verb: str = "solving"


class SolveMonitor:
    """Is told of each solve. A server's subclass queues them, and stops one by raising."""

    def before_solve(self, solve: Solve) -> None:
        """Called before the solve takes any lock."""

    def before_long_wait(self, wait: LongWait) -> None:
        """Called once it is sure that the table is neither open nor stored."""

    def during_solve(self, title: str, share_done: float) -> None:
        """Called after each small part."""

    def in_use(self) -> AbstractContextManager["SolveMonitor"]:
        return setting(_monitor, self)


class SolveOptions(NamedTuple):
    threads: int | None = None
    progress: bool | None = None

    def in_use(self) -> AbstractContextManager["SolveOptions"]:
        if self.threads is not None:
            checked_threads(self.threads)
        return setting(_options, self)


@contextmanager
def setting(variable: ContextVar[_Value], value: _Value) -> Iterator[_Value]:
    token = variable.set(value)
    try:
        yield value
    finally:
        variable.reset(token)


_monitor = ContextVar("monitor", default=SolveMonitor())  # noqa: B039
_options = ContextVar("options", default=SolveOptions())  # noqa: B039
current_monitor, current_options = _monitor.get, _options.get
