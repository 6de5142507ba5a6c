"""The tables that are open, within one memory budget, and the one way that a table is solved."""

from collections import Counter
from collections.abc import Callable, Hashable
from contextlib import suppress
from typing import TypeVar
from weakref import WeakValueDictionary

from yahtzee_solver.engine.budget import DEFAULT_MEGABYTES, Budget, counted_bytes
from yahtzee_solver.engine.monitor import LongWait, Solve, current_monitor
from yahtzee_solver.engine.threads import ProcessLock
from yahtzee_solver.engine.work import Duration, is_large
from yahtzee_solver.errors import YahtzeeError
from yahtzee_solver.rules.rules import Rules


class OpenTable:
    rules: Rules
    nbytes: int
    last_used = 0
    # Every answer needs averages, so the latest few of each kind do not count against the budget.
    exempt_as: Hashable = None
    exempt_count = 1


_Table = TypeVar("_Table", bound=OpenTable)


class TableCache:
    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.tables: dict[Hashable, OpenTable] = {}  # replaced, never changed: reads take no lock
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
            self.make_room(table.rules, 0 if table.exempt_as else table.nbytes)
            table.last_used = self.clock = self.clock + 1
            self.tables = {**self.tables, key or table: table}
        return table

    def make_room(self, rules: Rules, size: int) -> None:
        """Close the tables that have gone unused for longest, until `size` more bytes fit."""
        budget = DEFAULT_MEGABYTES * 10**6
        with suppress(YahtzeeError):  # a question that depends on the budget has said so
            budget = self.budget.nbytes
        room, kept = budget - size, set()
        exempted: Counter[Hashable] = Counter()
        with self._lock:
            for table in sorted(self.tables.values(), key=lambda table: -table.last_used):
                kind = table.exempt_as, is_large(table.rules), table.exempt_count
                # A small game does not push out what took a minute to solve.
                is_wanted = table.rules == rules or is_large(table.rules) > is_large(rules)
                if table.exempt_as and is_wanted and exempted[kind] < table.exempt_count:
                    exempted[kind] += 1
                elif (room := room - counted_bytes(table.nbytes, budget)) < 0:
                    continue
                kept.add(table)
            self.tables = {key: table for key, table in self.tables.items() if table in kept}

    def obtain(
        self,
        solve: Solve,
        find: Callable[[], _Table | None],
        make: Callable[[], _Table],
        *,
        read: Callable[[], _Table | None] = lambda: None,
        describe: Callable[[], LongWait] | None = None,
        nbytes: int = 0,
        alone: bool = False,
    ) -> _Table:
        """Wait for this solve's turn, and return the table: open, else stored, else solved.

        Those are `find`, `read` and `make`. Before a long solve, the monitor is told what
        `describe` returns. Solves that are `alone` run one at a time, to fit the budget.
        """
        current_monitor().before_solve(solve)
        with self._lock:
            own_lock = self._other_solves.setdefault(solve, ProcessLock())
        with self._long_solve if alone else own_lock:
            if table := find() or read():
                return table
            if describe and solve.duration is Duration.LONG:
                current_monitor().before_long_wait(describe())
            self.make_room(solve.rules, nbytes)
            return make()
