"""Solves on behalf of requests: queued, shared, and dropped when nobody waits for them.

A request's work first runs at once. If it comes to a solve that is more than brief, it is broken
off and run again in the queue for solves of that length. Requests that need the same table wait
for that run, and then find the table open.
"""

import asyncio
from collections.abc import Callable, Hashable
from typing import Any, TypeVar

from anyio import to_thread
from fastapi import Request

from yahtzee_solver.engine.engine import Engine
from yahtzee_solver.engine.watch import Length, Watch
from yahtzee_solver.errors import StoppedError

MAX_QUEUED = 16  # of each length
# After a move, the page drops its question and asks the next, which needs the same table.
_GRACE_SECONDS = 0.5

_Reply = TypeVar("_Reply")


class _MustQueueError(Exception):
    def __init__(self, table: Hashable, length: Length) -> None:
        self.table, self.length = table, length


class _Run(Watch):
    """One run of a request's work, which may make solves up to this length."""

    task: "asyncio.Task[Any]"  # once it is queued

    def __init__(self, solver: "Solver", length: Length) -> None:
        self.length, self._solver = length, solver
        self.waiting = 0
        self.has_begun = self.is_dropped = False
        self.progress: tuple[str, float] | None = None

    def before_solve(self, table: Hashable, length: Length) -> None:
        self._check_wanted()
        if length > self.length:
            raise _MustQueueError(table, length)

    def during_solve(self, title: str, share_done: float) -> None:
        self._check_wanted()
        self.progress = title, share_done

    def __call__(self, work: Callable[[], _Reply]) -> _Reply:
        self._check_wanted()
        with self._solver.engine.in_use(), self.in_use():
            return work()

    def _check_wanted(self) -> None:
        if self.is_dropped or self._solver.is_stopping:
            raise StoppedError("the server has stopped this work")


class Solver:
    """Its state belongs to the server's event loop. Any thread may set `is_stopping`."""

    def __init__(self) -> None:
        # House rules are solved in memory, so that requests cannot fill the disk.
        self.engine = Engine(may_store=lambda rules: rules.preset is not None)
        self.is_stopping = False
        self._runs: dict[Hashable, _Run] = {}
        self._turns = {length: asyncio.Lock() for length in Length}

    def progress(self) -> tuple[list[tuple[str, float]], int]:
        """Return each running solve's title and share done, and how many more are queued."""
        running = [run.progress for run in self._runs.values() if run.progress]
        return running, len(self._runs) - len(running)

    async def answer(self, request: Request, work: Callable[[], _Reply]) -> _Reply:
        need: _MustQueueError | None = None
        while True:
            try:
                if need is None:
                    return await to_thread.run_sync(_Run(self, Length.BRIEF), work)
                shared = self._runs.get(need.table)
                run = shared or self._queued(need, work)
                await self._wait(request, need.table, run)
                if not shared:
                    return run.task.result()  # type: ignore[no-any-return]
                need = None
            except _MustQueueError as error:
                need = error.with_traceback(None)

    def _queued(self, need: _MustQueueError, work: Callable[[], object]) -> _Run:
        if sum(run.length == need.length for run in self._runs.values()) >= MAX_QUEUED:
            raise StoppedError("the server is busy solving other games; try again in a moment")
        run = self._runs[need.table] = _Run(self, need.length)

        async def in_turn() -> object:
            async with self._turns[run.length]:
                run.has_begun = True
                return await asyncio.to_thread(run, work)

        def finish(task: "asyncio.Task[object]") -> None:
            self._forget(need.table, run)
            if not task.cancelled():
                task.exception()  # or asyncio logs one that no request is left to take

        run.task = asyncio.create_task(in_turn())
        run.task.add_done_callback(finish)
        return run

    async def _wait(self, request: Request, table: Hashable, run: _Run) -> None:
        run.waiting += 1
        leaving = asyncio.ensure_future(_disconnection(request))
        try:
            await asyncio.wait([run.task, leaving], return_when=asyncio.FIRST_COMPLETED)
            if not run.task.done():
                raise StoppedError("the client has gone")
        finally:
            leaving.cancel()
            run.waiting -= 1
            grace = _GRACE_SECONDS if run.has_begun else 0
            asyncio.get_running_loop().call_later(grace, self._drop_if_unwanted, table, run)

    def _drop_if_unwanted(self, table: Hashable, run: _Run) -> None:
        if not run.waiting:
            run.is_dropped = True
            self._forget(table, run)
            if not run.has_begun:  # else its thread must end before the next one has its turn
                run.task.cancel()

    def _forget(self, table: Hashable, run: _Run) -> None:
        if self._runs.get(table) is run:
            del self._runs[table]


async def _disconnection(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
