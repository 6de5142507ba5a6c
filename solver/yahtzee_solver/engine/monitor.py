"""Who is told of the solves in this thread or task. A server queues, follows and stops them."""

from collections.abc import Hashable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import IntEnum
from typing import NamedTuple

from yahtzee_solver.rules.rules import Rules

_MOST_CELLS_IF_BRIEF = 100_000
_MOST_CELLS_IF_SHORT = 4_000_000


class Length(IntEnum):
    """How long a solve takes. It is counted, never timed."""

    BRIEF = 0  # hundredths of a second
    SHORT = 1  # up to about a second
    LONG = 2


class Solve(NamedTuple):
    """Equal solves have the same result."""

    rules: Rules
    table: Hashable
    length: Length


def announce(rules: Rules, table: Hashable, cells: int) -> Length:
    """Tell the monitor of a solve, before any lock is taken for it."""
    work = cells * work_a_cell(rules)
    length = Length((work > _MOST_CELLS_IF_BRIEF) + (work > _MOST_CELLS_IF_SHORT))
    current_monitor().before_solve(Solve(rules, table, length))
    return length


def work_a_cell(rules: Rules) -> float:
    """Against five dice and three rolls."""
    return max(1, len(rules.lattice.nodes) / 462 * rules.rolls / 3)


class SolveMonitor:
    """This one lets every solve run. A subclass stops one by raising."""

    def before_solve(self, solve: Solve) -> None:
        """Called while no lock is held."""

    def during_solve(self, title: str, share_done: float) -> None:
        """Called after each small part."""

    @contextmanager
    def in_use(self) -> Iterator[None]:
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)


_current = ContextVar("monitor", default=SolveMonitor())  # noqa: B039
current_monitor = _current.get
