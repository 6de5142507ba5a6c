"""The target tables that are kept, within a memory budget."""

import os
import warnings
from contextlib import nullcontext
from pathlib import Path
from threading import Event

from yahtzee_solver._native.needs import NeedIndex
from yahtzee_solver.engine.backward import Effort
from yahtzee_solver.engine.files.folder import stored_path
from yahtzee_solver.engine.target.file import SUFFIX, read_targets
from yahtzee_solver.engine.target.size import budget_bytes, check_before_planning, check_budget
from yahtzee_solver.engine.target.table import Bounds, TargetTable, solve_targets
from yahtzee_solver.engine.threads import ProcessLock
from yahtzee_solver.errors import TableError, TableWarning, TooLargeError
from yahtzee_solver.game.state import State

_MOST_TABLES = 32
_MOST_BOUNDS = 2
# About half a second of solving. Less waits for no other solve and reads no file.
_LONG_SOLVE_CHANCES = 4_000_000


class _NotCoveredError(Exception):
    """The stored table cannot answer this question, so it is not worth reading."""


class TargetCache:
    def __init__(self, stop: Event) -> None:
        self.tables: list[TargetTable] = []  # the most recently used last
        self._bounds: list[Bounds] = []
        self._stop = stop
        self._lock, self._long_solve_lock = ProcessLock(), ProcessLock()

    def kept(self, state: State, need: int) -> TargetTable | None:
        with self._lock:
            for place in reversed(range(len(self.tables))):
                if self.tables[place].covers(state, need):
                    self.tables.append(self.tables.pop(place))
                    return self.tables[-1]
        return None

    def covering(self, state: State, need: int, effort: Effort) -> TargetTable:
        """Return a table for the question: a kept one, the stored one, or a new one."""
        if table := self.kept(state, need):
            return table
        solved_need, needs = self._plan_with_headroom(state, need, effort)
        is_long = needs.size > _LONG_SOLVE_CHANCES
        with self._long_solve_lock if is_long else nullcontext():
            table = self.kept(state, need)  # another thread may have just solved it
            if table is None and is_long:
                table = self._stored(state, need)
            if table is None:
                self._make_room(needs.nbytes)
                table = solve_targets(state, solved_need, needs, effort._replace(stop=self._stop))
                self._keep(table)
        return table

    def is_long(self, state: State, need: int) -> bool:
        if self.kept(state, need):
            return False
        return self._plan_with_headroom(state, need, Effort())[1].size > _LONG_SOLVE_CHANCES

    def points_range(self, state: State, need: int, effort: Effort) -> tuple[int, int]:
        """Return what is certain and what is possible, unless `need` is plainly over the budget."""
        return self._bounds_for(state, need, effort).at(state)

    def plan(self, state: State, need: int, effort: Effort) -> NeedIndex:
        """Return the index of a question's chances, or raise `TooLargeError`."""
        needs = self._bounds_for(state, need, effort).index(state, need)
        check_budget(state, need, needs.nbytes)
        return needs

    def load(self, path: str | Path, question: tuple[State, int] | None = None) -> TargetTable:
        """Read a target table, and keep it."""

        def plan_for_file(root: State, need: int) -> NeedIndex:
            try:
                needs = self.plan(root, need, Effort())
            except TooLargeError as error:
                raise TableError(f"cannot load {path}: {error}") from None
            if question:
                state, asked = question
                if root.rules != state.rules or not needs.covers(state.cell, asked):
                    raise _NotCoveredError
            self._make_room(needs.nbytes)
            return needs

        table = read_targets(path, plan_for_file)
        self._keep(table)
        return table

    def _stored(self, state: State, need: int) -> TargetTable | None:
        path = stored_path(state.rules, SUFFIX)
        try:
            return self.load(path, (state, need)) if os.path.isfile(path) else None
        except _NotCoveredError:
            return None
        except TableError as error:
            advice = "Solving this question instead; `yahtzee build --targets` writes a new file"
            warnings.warn(f"{error}. {advice}", TableWarning, stacklevel=5)
            return None

    def _bounds_for(self, state: State, need: int, effort: Effort) -> Bounds:
        for bounds in self._bounds:
            if (bounds.rules, bounds.filled) == (state.rules, state.cell[0]):
                return bounds
        check_before_planning(state, need)
        bounds = Bounds(state, Effort(effort.threads, effort.progress and None, self._stop))
        self._bounds = [bounds, *self._bounds[: _MOST_BOUNDS - 1]]
        return bounds

    def _plan_with_headroom(self, state: State, need: int, effort: Effort) -> tuple[int, NeedIndex]:
        """Someone who asks again for more is likely to go on, as in a loop over rising needs."""
        bounds = self._bounds_for(state, need, effort)
        possible = bounds.at(state)[1]
        if need > possible:  # the bounds alone say that it is lost
            return 0, self.plan(state, 0, effort)
        with self._lock:
            asked = [
                t.need for t in self.tables if t.root.cell == state.cell and t.covers(state, 0)
            ]
        larger = min(2 * max(asked, default=0), possible)
        if larger > need and (needs := bounds.index(state, larger)).nbytes <= budget_bytes():
            return larger, needs
        return need, self.plan(state, need, effort)

    def _keep(self, table: TargetTable) -> None:
        with self._lock:
            self.tables[:] = [old for old in self.tables if not table.covers(old.root, old.need)]
            self._make_room(table.needs.nbytes)
            self.tables.append(table)

    def _make_room(self, size: int) -> None:
        """Drop the tables that have gone unused for longest."""
        room = budget_bytes() - size
        with self._lock:
            while self.tables and (
                len(self.tables) >= _MOST_TABLES or sum(t.needs.nbytes for t in self.tables) > room
            ):
                del self.tables[0]
