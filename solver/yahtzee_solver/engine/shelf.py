"""The tables of chances that are kept, within one memory budget."""

import os
from collections.abc import Callable
from typing import Protocol, TypeVar

from yahtzee_solver.engine.threads import ProcessLock
from yahtzee_solver.errors import YahtzeeError, quoted

DEFAULT_BUDGET_MB = 1000
_MOST_TABLES = 32


class Sized(Protocol):
    @property
    def nbytes(self) -> int: ...


_Table = TypeVar("_Table", bound=Sized)


def budget_bytes() -> int:
    given = os.environ.get("YAHTZEE_TARGET_MB") or str(DEFAULT_BUDGET_MB)
    if not (given.strip().isdecimal() and len(given) < 10):
        raise YahtzeeError(f"YAHTZEE_TARGET_MB is {quoted(given)}, expected a whole number of MB")
    return int(given) * 10**6


class Shelf:
    def __init__(self) -> None:
        self.tables: list[Sized] = []  # the most recently used last
        self.long_solve = ProcessLock()  # one at a time, so that together they fit the budget
        self._lock = ProcessLock()

    def find(self, kind: type[_Table], fits: Callable[[_Table], bool]) -> _Table | None:
        with self._lock:
            for place, table in reversed(list(enumerate(self.tables))):
                if isinstance(table, kind) and fits(table):
                    self.tables.append(self.tables.pop(place))
                    return table
        return None

    def keep(self, table: _Table, replaces: Callable[[_Table], bool] = lambda old: False) -> _Table:
        with self._lock:
            self.tables[:] = [
                old for old in self.tables if not (isinstance(old, type(table)) and replaces(old))
            ]
            self.make_room(table.nbytes)
            self.tables.append(table)
        return table

    def make_room(self, size: int) -> None:
        """Drop the tables that have gone unused for longest."""
        room = budget_bytes() - size
        with self._lock:
            while self.tables and (
                len(self.tables) >= _MOST_TABLES or sum(t.nbytes for t in self.tables) > room
            ):
                del self.tables[0]
