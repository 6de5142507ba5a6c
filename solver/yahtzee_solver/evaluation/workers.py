"""Running a player's tasks here, in local processes, or on any executor, with results in order."""

import concurrent.futures
import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, Self, TypeVar
from uuid import UUID, uuid4

from yahtzee_solver.errors import PlayerError, YahtzeeError, quoted, whole_number
from yahtzee_solver.players.contestant import Contestant

MAX_WORKERS = 256
# Enough to keep a cluster busy, while the results that wait their turn stay small.
_TASKS_IN_FLIGHT = 512

_Result = TypeVar("_Result")


class Workers:
    """A context manager. It stops the processes that it started, but not a caller's executor."""

    def __init__(
        self, players: Sequence[Contestant], workers: int | None, executor: Executor | None
    ) -> None:
        if workers is not None and executor is not None:
            raise YahtzeeError("found both workers and executor, expected one of them")
        if executor is not None and (isinstance(executor, type) or not hasattr(executor, "submit")):
            raise YahtzeeError(f"executor is {quoted(executor)}, expected an Executor")
        if isinstance(executor, getattr(concurrent.futures, "InterpreterPoolExecutor", ())):
            raise YahtzeeError(
                "NumPy cannot load in the interpreters of an InterpreterPoolExecutor: "
                "use workers=N, or a ProcessPoolExecutor"
            )
        count = whole_number(1 if workers is None else workers, "workers", 1, MAX_WORKERS)
        self.players = players
        self._executor = executor
        self._pool: Any = None
        self._in_flight = _TASKS_IN_FLIGHT if executor else 4 * count
        if count > 1 or not (executor is None or isinstance(executor, ThreadPoolExecutor)):
            pickle.dumps(players)  # fail now, and clearly
        if count > 1:
            # Unlike multiprocessing, loky neither forks threads nor runs the main script again.
            from loky import ProcessPoolExecutor

            self._executor = self._pool = ProcessPoolExecutor(count)

    def map(
        self,
        function: Callable[..., _Result],
        tasks: Iterable[tuple[object, ...]],
        in_flight: int | None = None,
    ) -> Iterator[_Result]:
        """Yield `function(players, *task)` for each task.

        `in_flight` lowers the number of tasks that run or wait at once, for results that are big.
        """
        if self._executor is None:
            yield from (_run(function, self.players, *task) for task in tasks)
            return
        limit = self._in_flight if in_flight is None else min(in_flight, self._in_flight)
        waiting: deque[Future[_Result]] = deque()
        try:
            for task in tasks:
                waiting.append(self._executor.submit(_Task(function, self.players, task)))
                if len(waiting) >= limit:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        except ModuleNotFoundError as error:
            if error.name != "yahtzee_solver":
                raise
            raise YahtzeeError(
                "found a worker without yahtzee-solver, expected it on each"
            ) from error
        except Exception as error:
            # Dask's error is known by its name, since Dask need not be installed.
            if not (isinstance(error, BrokenExecutor) or type(error).__name__ == "KilledWorker"):
                raise
            problem = str(error).partition("\n")[0]
            names = " and ".join(player.name for player in self.players)
            raise PlayerError(f"a worker for {names} died: {problem}") from error
        finally:
            if self._pool is None:
                for future in waiting:
                    future.cancel()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *details: object) -> None:
        if self._pool is not None:
            self._pool.shutdown(kill_workers=kind is not None)


@dataclass(repr=False, eq=False)
class _Task(Generic[_Result]):
    """Pickled, it is bytes and standard functions, so a scheduler does not need the package."""

    function: Callable[..., _Result]
    players: Sequence[Contestant]
    arguments: tuple[object, ...]
    token: UUID = field(default_factory=uuid4)

    __name__ = "yahtzee"  # on Dask's dashboard

    def __dask_tokenize__(self) -> str:
        """Dask gives tasks that look alike one result, but a player's files may have changed."""
        return self.token.hex

    def __call__(self) -> _Result:
        return _run(self.function, self.players, *self.arguments)

    def __reduce__(self) -> tuple[object, ...]:
        import cloudpickle

        call = _RunWhenLoaded((self.function, self.players, *self.arguments))
        return partial, (pickle.loads, cloudpickle.dumps(call))


@dataclass
class _RunWhenLoaded:
    """Loading its pickle runs the task, and gives the result."""

    arguments: tuple[object, ...]

    def __reduce__(self) -> tuple[object, ...]:
        return _run, self.arguments


def _run(function: Callable[..., _Result], players: Sequence[Contestant], *task: object) -> _Result:
    with ExitStack() as stack:
        for player in players:
            stack.enter_context(player.own_imports)
        return function(players, *task)
