"""The page's requests in a browser's worker, which has no threads, no files and little memory.

The site has two workers. The front one keeps score, so it passes on what would hold it up. The
back one takes that, and is cancelled by ending it.
"""

import gc
import json
from collections.abc import Callable, Hashable
from functools import partial
from time import monotonic
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.average.solving import bytes_of, new_store
from yahtzee_solver.engine.average.source import ValueSource
from yahtzee_solver.engine.average.values import AVERAGES, WITH_MORE_BONUS, Values
from yahtzee_solver.engine.budget import Budget
from yahtzee_solver.engine.columns import learning
from yahtzee_solver.engine.columns.learning import LearntValues
from yahtzee_solver.engine.engine import Engine
from yahtzee_solver.engine.monitor import Solve, SolveMonitor, SolveOptions
from yahtzee_solver.engine.work import LARGE_CELLS, Duration
from yahtzee_solver.errors import TooLargeError, YahtzeeError
from yahtzee_solver.game.state import State
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.web.bodies import read_body
from yahtzee_solver.web.budget import refuse_over_budget
from yahtzee_solver.web.forms import error_reply
from yahtzee_solver.web.requests import Reply, answer

_BUDGET = Budget(megabytes=80, cells=LARGE_CELLS, may_exceed=False)
_WEIGHT_STEP = 2.0**-14
_SECONDS_IN_FRONT = 0.5
_SECONDS_BETWEEN_REPORTS = 0.1


def learnt_name(rules: Rules) -> str:
    return f"learnt-{rules.digest[:16]}"


def pack_weights(weights: NDArray[np.float32]) -> memoryview:
    """Round the weights, and sort their bytes by place, so that they compress well."""
    steps = np.rint(weights / _WEIGHT_STEP).astype("<i4")
    folded = steps << 1 ^ steps >> 31  # the sign goes into the lowest bit
    return memoryview(folded.view(np.uint8).reshape(-1, 4).T.tobytes())


def _unpacked(table: bytearray) -> NDArray[np.float32]:
    folded = np.frombuffer(table, np.uint8).reshape(4, -1).T.ravel().view("<i4")
    return np.array((folded >> 1 ^ -(folded & 1)) * _WEIGHT_STEP, np.float32)


class _BrokenOffError(Exception):
    """Its argument is the outcome of the run."""


class Worker(SolveMonitor):
    """Answers requests on a small budget. `report` is told how far a solve has come."""

    def __init__(self, is_front: bool, report: Callable[[float], object]) -> None:
        self._engine = Engine(has_files=False, budget=_BUDGET)
        self._is_front, self._report = is_front, report
        self._supplied: dict[str, Any] = {}
        self._lacking: dict[str, Callable[[], memoryview | None]] = {}
        self._sources: dict[Hashable, ValueSource] = {
            (AVERAGES, 0): self._engine.values,
            (WITH_MORE_BONUS, 0): self._engine.values_with_more_bonus,
        }
        self._began = self._reported = 0.0

    def run(self, name: str, body: str | bytes) -> str:
        """Take JSON, or a file for `load`, and return JSON with one of four keys.

        `reply` ends the request. `table` asks for a call of `supply`, and then for another run.
        `pass_on` is for the back worker, and is equal for requests that need the same solve.
        `ran_out` asks for a new worker, and is the reply if a new one can do no better.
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

    def supply(self, name: str, table: Any) -> None:
        """Take the browser's ArrayBuffer of a table, or None if it has none."""
        self._supplied[name] = table

    def take_solved(self) -> list[tuple[str, memoryview]]:
        """Return the tables that could not be supplied, and have been solved since."""
        lacking, self._lacking = self._lacking, {}
        return [(name, table) for name, solved in lacking.items() if (table := solved())]

    def before_solve(self, solve: Solve) -> None:
        is_slow = solve.duration > Duration.BRIEF or monotonic() > self._began + _SECONDS_IN_FRONT
        if solve.table is LearntValues and self._open_learnt(solve.rules):
            return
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
        try:
            return answer(name, read_body(name, body))
        except YahtzeeError as error:
            return error_reply(error)
        except MemoryError:  # the heap has a fixed limit, and gaps that only a new one is free of
            self._engine.cache.tables = {}
        gc.collect()
        refusal = error_reply(TooLargeError("that takes more memory than there is here"))
        raise _BrokenOffError({"pass_on": 0} if self._is_front else {"ran_out": refusal})

    def _open_learnt(self, rules: Rules) -> bool:
        name = learnt_name(rules)
        if (table := self._copy_of(name, learning.learnt_bytes(rules))) is None:
            find = partial(self._engine.cache.find, LearntValues, lambda v: v.rules == rules)
            self._lacking[name] = lambda: pack_weights(new.weights) if (new := find()) else None
            return False
        self._engine.columns.keep(LearntValues(rules, _unpacked(table), 0, 0))
        return True

    def _open_supplied(self, source: ValueSource, rules: Rules) -> bool:
        start, name = State(rules), source.key_of(rules)
        refuse_over_budget(start)
        store = new_store(rules, 0, whole=False)
        if (table := self._copy_of(name, bytes_of(store))) is None:
            self._lacking[name] = lambda: (
                None if source.pending(start) else source.covering(start).array.data
            )
            return False
        source.keep(Values(rules, store, np.frombuffer(table), source.kind))
        return True

    def _copy_of(self, name: str, nbytes: int) -> bytearray | None:
        """Return the supplied table if it has this size. The run ends if none was asked for yet."""
        if name not in self._supplied:
            raise _BrokenOffError({"table": name})
        if (table := self._supplied[name]) is None or table.byteLength != nbytes:
            return None
        # Not `to_memoryview`: when the heap is full, that writes the table over Python itself.
        table.assign_to(copy := bytearray(nbytes))
        return copy
