"""Solves on behalf of requests: queued, shared, and dropped when nobody waits for them.

A request's work first runs at once. If it comes to a solve that is more than brief, it is broken
off and run again in the queue for solves of its kind. Requests that need the same table wait
for that run, and then find the table open.
"""

import asyncio
from collections.abc import Callable
from typing import Any, TypeVar

from anyio import to_thread
from fastapi import Request

from yahtzee_solver.engine.engine import Engine
from yahtzee_solver.engine.monitor import Solve, SolveMonitor
from yahtzee_solver.engine.work import Duration
from yahtzee_solver.errors import StoppedError

MAX_QUEUED = 16  # in each queue
# After a move, the page drops its question and asks the next, which needs the same table.
_GRACE_SECONDS = 0.5

_Reply = TypeVar("_Reply")


class _MustQueueError(Exception):
    """Its argument is the solve."""


class _Run(SolveMonitor):
    """One run of a request's work, which may make solves as long as the one that it queued for."""

    task: "asyncio.Task[Any]"  # once it is queued

    def __init__(self, queues: "SolveQueues", solve: Solve | None = None) -> None:
        self._queues, self._longest = queues, solve.duration if solve else Duration.BRIEF
        self.solve = solve  # the latest, which other requests may come to need too
        self.waiting = 0
        self.has_begun = self.is_dropped = False
        self.progress: dict[str, object] | None = None

    def before_solve(self, solve: Solve) -> None:
        self._check_wanted()
        if solve.duration > self._longest:
            raise _MustQueueError(solve)
        self.solve = solve

    def during_solve(self, title: str, share_done: float) -> None:
        self._check_wanted()
        self.progress = {"title": title, "done": share_done}

    def __call__(self, work: Callable[[], _Reply]) -> _Reply:
        self._check_wanted()
        try:
            with self._queues.engine.in_use(), self.in_use():
                return work()
        except (StoppedError, _MustQueueError) as error:
            broken_off = type(error)(*error.args)
        raise broken_off  # the first one's traceback would keep a half-solved table alive

    def _check_wanted(self) -> None:
        if self.is_dropped or self._queues.is_stopping:
            raise StoppedError("the server has stopped this work")


class SolveQueues:
    """Its state belongs to the server's event loop. Any thread may set `is_stopping`."""

    def __init__(self) -> None:
        # House rules are solved in memory, so that requests cannot fill the disk.
        self.engine = Engine(may_store=lambda rules: rules.preset is not None)
        self.is_stopping = False
        self._runs: dict[_Run, str] = {}  # with the queue that each is in
        self._turns = {queue: asyncio.Lock() for queue in ("long", "built-in", "house rules")}

    async def progress(self) -> dict[str, object]:
        """List the running `solves`, with their `title` and share `done`, and the `queued`."""
        running = [run.progress for run in self._runs if run.progress]
        return {"solves": running, "queued": len(self._runs) - len(running)}

    async def run(self, request: Request, work: Callable[[], _Reply]) -> _Reply:
        solve: Solve | None = None
        while True:
            try:
                if solve is None:
                    return await to_thread.run_sync(_Run(self), work)
                shared = next((run for run in self._runs if run.solve == solve), None)
                run = shared or self._queued(solve, work)
                await self._wait(request, run)
                if not shared:
                    return run.task.result()  # type: ignore[no-any-return]
                solve = None
            except _MustQueueError as error:
                [solve] = error.args

    def _queued(self, solve: Solve, work: Callable[[], object]) -> _Run:
        queue = _queue_for(solve)
        if list(self._runs.values()).count(queue) >= MAX_QUEUED:
            raise StoppedError("the server is busy solving other games; try again in a moment")
        run = _Run(self, solve)
        self._runs[run] = queue

        async def in_turn() -> object:
            async with self._turns[queue]:
                run.has_begun = True
                return await asyncio.to_thread(run, work)

        def finish(task: "asyncio.Task[object]") -> None:
            self._runs.pop(run, None)
            if not task.cancelled():
                task.exception()  # or asyncio logs one that no request is left to take

        run.task = asyncio.create_task(in_turn())
        run.task.add_done_callback(finish)
        return run

    async def _wait(self, request: Request, run: _Run) -> None:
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
            asyncio.get_running_loop().call_later(grace, self._drop_if_unwanted, run)

    def _drop_if_unwanted(self, run: _Run) -> None:
        if not run.waiting:
            run.is_dropped = True
            self._runs.pop(run, None)
            if not run.has_begun:  # else its thread must end before the next one has its turn
                run.task.cancel()


def _queue_for(solve: Solve) -> str:
    """House rules are endless, and a built-in game's first advice must not wait for them."""
    if solve.duration is Duration.LONG:
        return "long"
    return "built-in" if solve.rules.preset else "house rules"


async def _disconnection(request: Request) -> None:
    while (await request.receive())["type"] != "http.disconnect":
        pass
