"""The page's requests in a browser's worker, which has no threads, no files and little memory.

The site has two workers. The front one keeps score, so it passes on what would hold it up. The
back one takes that, and is cancelled by ending it.
"""

import gc
import inspect
import json
from collections.abc import Callable, Hashable
from time import monotonic
from typing import Any

import numpy as np

from yahtzee_solver.engine.average.solving import bytes_of, new_store
from yahtzee_solver.engine.average.source import ValueSource
from yahtzee_solver.engine.average.values import AVERAGES, WITH_MORE_BONUS, Values
from yahtzee_solver.engine.budget import Budget
from yahtzee_solver.engine.engine import Engine
from yahtzee_solver.engine.monitor import Solve, SolveMonitor, SolveOptions
from yahtzee_solver.engine.work import LARGE_CELLS, Duration
from yahtzee_solver.errors import TooLargeError, YahtzeeError, quoted
from yahtzee_solver.game.state import State
from yahtzee_solver.notation.text import check_length
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.web.budget import refuse_over_budget
from yahtzee_solver.web.forms import error_reply
from yahtzee_solver.web.requests import REQUESTS, Reply, answer

_BUDGET = Budget(megabytes=80, cells=LARGE_CELLS, may_exceed=False)
_SECONDS_IN_FRONT = 0.5
_SECONDS_BETWEEN_REPORTS = 0.1


class _BrokenOffError(Exception):
    """Its argument is the outcome of the run."""


class Worker(SolveMonitor):
    """Answers requests on a small budget. `report` is told how far a solve has come."""

    def __init__(self, is_front: bool, report: Callable[[float], object]) -> None:
        self._engine = Engine(has_files=False, budget=_BUDGET)
        self._is_front, self._report = is_front, report
        self._supplied: dict[str, memoryview | None] = {}
        self._lacking: dict[str, tuple[ValueSource, State]] = {}
        self._sources: dict[Hashable, ValueSource] = {
            (AVERAGES, 0): self._engine.values,
            (WITH_MORE_BONUS, 0): self._engine.values_with_more_bonus,
        }
        self._began = self._reported = 0.0

    def run(self, name: str, body: str | bytes) -> str:
        """Take JSON, or a file for `load`, and return JSON with one of three keys.

        `reply` ends the request. `table` asks for a call of `supply`, and then for another run.
        `pass_on` is for the back worker, and is equal for requests that need the same solve.
        """
        self._began = monotonic()
        try:
            with self._engine.in_use(), self.in_use(), SolveOptions(1, False).in_use():
                outcome = {"reply": self._reply(name, body)}
        except _BrokenOffError as broken_off:
            outcome = broken_off.args[0]
        if "table" not in outcome:
            self._supplied.clear()
        return json.dumps(outcome)

    def supply(self, name: str, table: memoryview | None) -> None:
        self._supplied[name] = table

    def take_solved(self) -> list[tuple[str, memoryview]]:
        """Return the tables that could not be supplied, and have been solved since."""
        lacking, self._lacking = self._lacking, {}
        return [
            (name, source.covering(start).array.data)
            for name, (source, start) in lacking.items()
            if not source.pending(start)
        ]

    def before_solve(self, solve: Solve) -> None:
        is_slow = solve.duration > Duration.BRIEF or monotonic() > self._began + _SECONDS_IN_FRONT
        if source := self._sources.get(solve.table):
            if solve.duration is Duration.BRIEF or self._open_supplied(source, solve.rules):
                return
            # All advice needs the averages, so they are worth a second or two in front.
            is_slow = solve.duration is Duration.LONG
        if self._is_front and is_slow:
            raise _BrokenOffError({"pass_on": hash(solve)})

    def during_solve(self, title: str, share_done: float) -> None:
        if monotonic() > self._reported + _SECONDS_BETWEEN_REPORTS:
            self._reported = monotonic()
            self._report(share_done)

    def _reply(self, name: str, body: str | bytes) -> Reply:
        for _ in range(2):
            try:
                return answer(name, _read_body(name, body))
            except YahtzeeError as error:
                return error_reply(error)
            except MemoryError:  # the heap has a fixed limit, and gaps between the tables
                self._engine.cache.tables = {}
            gc.collect()
            if self._is_front:
                raise _BrokenOffError({"pass_on": 0})
        return error_reply(TooLargeError("that takes more memory than there is here"))

    def _open_supplied(self, source: ValueSource, rules: Rules) -> bool:
        start, name = State(rules), source.key_of(rules)
        refuse_over_budget(start)
        if name not in self._supplied:
            raise _BrokenOffError({"table": name})
        table, store = self._supplied[name], new_store(rules, 0, whole=False)
        if table is None or table.nbytes != bytes_of(store):
            self._lacking[name] = source, start
            return False
        source.keep(Values(rules, store, np.frombuffer(table), source.kind))
        return True


def _read_body(name: str, body: str | bytes) -> dict[str, Any]:
    check_length(len(body))
    if name not in REQUESTS:
        raise YahtzeeError(f"found the request {quoted(name)}, expected {', '.join(REQUESTS)}")
    keys = {"record": body, "averages": False} if isinstance(body, bytes) else json.loads(body)
    try:
        inspect.signature(REQUESTS[name]).bind(**keys)
    except TypeError as error:
        raise YahtzeeError(f"{name}: {error}") from None
    return keys
