"""The tables that are open, within one memory budget, and the one way that a table is solved."""

import os
from collections import Counter
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import TypeVar
from weakref import WeakValueDictionary

from yahtzee_solver.engine.monitor import Solve, current_monitor
from yahtzee_solver.engine.threads import ProcessLock
from yahtzee_solver.engine.work import is_large
from yahtzee_solver.errors import YahtzeeError, quoted
from yahtzee_solver.rules.rules import Rules

DEFAULT_BUDGET_MB = 1000
# However small a table is, it keeps its rules alive and lengthens every search.
_LEAST_SHARE = 0.01


def budget_bytes() -> int:
    given = os.environ.get("YAHTZEE_TARGET_MB") or str(DEFAULT_BUDGET_MB)
    if not (given.strip().isdecimal() and len(given) < 10):
        raise YahtzeeError(f"YAHTZEE_TARGET_MB is {quoted(given)}, expected a whole number of MB")
    return int(given) * 10**6


def counted_bytes(nbytes: int, budget: int) -> int:
    return max(nbytes, int(budget * _LEAST_SHARE))


class OpenTable:
    rules: Rules
    last_used = 0
    # Every answer needs the averages, so the latest of each kind for its rules come on top.
    kind_of_averages: str | None = None
    most_on_top = 1

    @property
    def nbytes(self) -> int:
        raise NotImplementedError


_Table = TypeVar("_Table", bound=OpenTable)


class TableCache:
    def __init__(self) -> None:
        self.tables: dict[
            Hashable, OpenTable
        ] = {}  # replaced, never changed, so reads take no lock
        self.clock = 0  # it moves on when a table is found or kept
        self._lock, self._long_solve = ProcessLock(), ProcessLock()
        self._other_solves: WeakValueDictionary[Solve, ProcessLock] = WeakValueDictionary()

    def find(self, kind: type[_Table], fits: Callable[[_Table], object]) -> _Table | None:
        for table in reversed(self.tables.values()):
            if isinstance(table, kind) and fits(table):
                table.last_used = self.clock = self.clock + 1
                return table
        return None

    def keep(
        self,
        table: _Table,
        key: Hashable = None,
        replaces: Callable[[_Table], bool] = lambda old: False,
    ) -> _Table:
        with self._lock:
            self.tables = {
                name: old
                for name, old in self.tables.items()
                if name != key and not (isinstance(old, type(table)) and replaces(old))
            }
            self.make_room(table.rules, 0 if table.kind_of_averages else table.nbytes)
            table.last_used = self.clock = self.clock + 1
            self.tables = {**self.tables, key or table: table}
        return table

    def make_room(self, rules: Rules, size: int) -> None:
        """Close the tables that have gone unused for longest."""
        budget = DEFAULT_BUDGET_MB * 10**6
        with suppress(YahtzeeError):  # a question that depends on the budget has said so
            budget = budget_bytes()
        room, kept = budget - size, set()
        on_top: Counter[Hashable] = Counter()
        with self._lock:
            for table in sorted(self.tables.values(), key=lambda table: -table.last_used):
                kind = table.kind_of_averages, is_large(table.rules), table.most_on_top
                # A small game does not push out what took a minute to solve.
                is_wanted = table.rules == rules or is_large(table.rules) > is_large(rules)
                if table.kind_of_averages and is_wanted and on_top[kind] < table.most_on_top:
                    on_top[kind] += 1
                elif (room := room - counted_bytes(table.nbytes, budget)) < 0:
                    continue
                kept.add(table)
            self.tables = {key: table for key, table in self.tables.items() if table in kept}

    def solved(
        self,
        solve: Solve,
        find: Callable[[], _Table | None],
        make: Callable[[], _Table],
        alone: bool = False,
    ) -> _Table:
        """Wait for this solve's turn, and make the table unless it can be found by then.

        Those that are `alone` run one at a time, so that together they fit the budget.
        """
        current_monitor().before_solve(solve)
        with self._lock:
            own_lock = self._other_solves.setdefault(solve, ProcessLock())
        with self._long_solve if alone else own_lock:
            return find() or make()
