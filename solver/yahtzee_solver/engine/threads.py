"""Spreading chunks of kernel work over threads, with progress and Ctrl-C left in Python.

The threads last for one job only: a pool that outlived it would be dead in a forked child.
"""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from threading import RLock
from typing import TypeAlias

from yahtzee_solver.errors import whole_number

MAX_THREADS = 256

Chunk: TypeAlias = tuple[int, int]
Worker: TypeAlias = Callable[[int, int], object]


class ProcessLock:
    """A re-entrant lock that a forked child gets afresh, so it never waits for a missing thread."""

    def __init__(self) -> None:
        self._by_process = {os.getpid(): RLock()}

    def __enter__(self) -> None:
        process = os.getpid()
        (self._by_process.get(process) or self._by_process.setdefault(process, RLock())).acquire()

    def __exit__(self, *exception: object) -> None:
        self._by_process[os.getpid()].release()


def checked_threads(threads: int | None) -> int:
    """Return the number of threads, which by default is that of the usable processors."""
    if threads is not None:
        return whole_number(threads, "the number of threads", 1, MAX_THREADS)
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return min(usable or 1, MAX_THREADS)


def chunks(start: int, stop: int, size: int) -> list[Chunk]:
    return [(first, min(first + size, stop)) for first in range(start, stop, size)]


def run_layers(
    layers: Iterable[Sequence[Chunk]],
    workers: Sequence[Worker],
    advance: Callable[[int], object] = lambda done: None,
) -> None:
    """Run each layer's chunks on one thread per worker, and finish a layer before the next.

    The calling thread is the first worker, and the only one that calls `advance`.
    """
    own, *others = workers
    if not others:
        for layer in layers:
            for start, stop in layer:
                own(start, stop)
                advance(stop - start)
        return

    waiting: deque[Chunk] = deque()
    finished: deque[int] = deque()

    def drain(worker: Worker) -> None:
        for start, stop in _taken_from(waiting):
            worker(start, stop)
            finished.append(stop - start)
            if worker is own:
                report()

    def report() -> None:
        while finished:
            advance(finished.popleft())

    with ThreadPoolExecutor(len(others)) as pool:
        try:
            for layer in layers:
                waiting.extend(layer)
                helpers = [pool.submit(drain, worker) for worker in others[: len(layer) - 1]]
                drain(own)
                for helper in helpers:
                    helper.result()
                report()
        finally:
            waiting.clear()  # after Ctrl-C, each helper stops at the end of its chunk


def _taken_from(waiting: deque[Chunk]) -> Iterator[Chunk]:
    while True:
        try:
            yield waiting.popleft()
        except IndexError:
            return
