"""The owner of all that outlives a call: the open tables."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from contextvars import ContextVar
from typing import TYPE_CHECKING

from yahtzee_solver.engine.average.source import ValueSource
from yahtzee_solver.engine.average.values import AVERAGES, WITH_MORE_BONUS, Values
from yahtzee_solver.engine.budget import Budget
from yahtzee_solver.engine.cache import TableCache
from yahtzee_solver.engine.files.folder import TableFolder
from yahtzee_solver.engine.monitor import setting
from yahtzee_solver.engine.target.source import TargetSource
from yahtzee_solver.game.state import State
from yahtzee_solver.lazy import NO_FORK, cached_property
from yahtzee_solver.rules.rules import Rules

if TYPE_CHECKING:
    from yahtzee_solver.engine.columns.source import ColumnSource
    from yahtzee_solver.engine.win.source import DuelSource


class Engine:
    """Holds tables within a budget. The package's functions use the current one: see `in_use`.

    `may_store` says for which rules a newly solved table is written to the folder of tables.
    Without `has_files`, nothing is read or written, and h5py is never imported.
    """

    def __init__(
        self,
        may_store: Callable[[Rules], bool] = lambda rules: True,
        *,
        has_files: bool = True,
        budget: Budget | None = None,
    ) -> None:
        self.budget = budget or Budget()
        self.cache, self._folder = TableCache(self.budget), TableFolder(has_files, may_store)
        self.values = ValueSource(AVERAGES, self.cache, self._folder)
        self.values_with_more_bonus = ValueSource(WITH_MORE_BONUS, self.cache, self._folder)
        self.targets = TargetSource(self.cache, self._folder)

    @cached_property
    def duels(self) -> "DuelSource":
        with NO_FORK:  # most commands start without it
            from yahtzee_solver.engine.win.source import DuelSource

        return DuelSource(self.cache, self._folder)

    @cached_property
    def columns(self) -> "ColumnSource":
        with NO_FORK:
            from yahtzee_solver.engine.columns.source import ColumnSource

        return ColumnSource(self.cache, self._folder)

    def in_use(self) -> AbstractContextManager["Engine"]:
        """Make this the current engine, for this thread or task."""
        return setting(_current, self)


def in_memory() -> AbstractContextManager[Engine]:
    """Return a context in which no table is stored, and after which those solved in it are freed.

    It holds for this thread, and not for a player's `workers`.
    """
    return Engine(may_store=lambda rules: False).in_use()


def optimal_values(state: State) -> Values:
    return current_engine().values.covering(state)


_current = ContextVar("engine", default=Engine())  # noqa: B039
current_engine = _current.get
