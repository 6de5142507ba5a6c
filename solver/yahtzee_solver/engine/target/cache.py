"""The target tables that are kept, within a memory budget."""

import os
import warnings
from contextlib import nullcontext
from pathlib import Path

from yahtzee_solver._native.needs import NeedIndex
from yahtzee_solver.engine.backward import Effort
from yahtzee_solver.engine.files.folder import stored_path
from yahtzee_solver.engine.monitor import Length, announce
from yahtzee_solver.engine.shelf import Shelf, budget_bytes
from yahtzee_solver.engine.target.file import SUFFIX, read_targets
from yahtzee_solver.engine.target.size import check_before_planning, check_budget, points_ceiling
from yahtzee_solver.engine.target.table import Bounds, TargetTable, solve_targets
from yahtzee_solver.errors import TableError, TableWarning, TooLargeError
from yahtzee_solver.game.state import State

_MOST_BOUNDS = 2


class _NotCoveredError(Exception):
    """The stored table cannot answer this question, so it is not worth reading."""


class TargetCache:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        self._bounds: list[Bounds] = []

    @property
    def tables(self) -> list[TargetTable]:
        return [table for table in self._shelf.tables[:] if isinstance(table, TargetTable)]

    def kept(self, state: State, need: int) -> TargetTable | None:
        return self._shelf.find(TargetTable, lambda table: table.covers(state, need))

    def with_every_need(self, state: State) -> TargetTable | None:
        """Return a kept table that has the state's whole curve."""
        return self._shelf.find(
            TargetTable,
            lambda t: t.root.rules == state.rules and t.needs.covers_every_need(state.cell),
        )

    def for_every_need(self, state: State, effort: Effort) -> TargetTable:
        if table := self.with_every_need(state):
            return table
        _, possible = self.points_range(state, points_ceiling(state), effort)
        return self.covering(state, possible, effort)

    def covering(self, state: State, need: int, effort: Effort) -> TargetTable:
        """Return a table for the question: a kept one, the stored one, or a new one."""
        if table := self.kept(state, need):
            return table
        solved_need, needs = self._plan_with_headroom(state, need, effort)
        length = announce(state.rules, (state.cell, solved_need), needs.size)
        is_long = length is Length.LONG  # a shorter one waits for no other, and reads no file
        with self._shelf.long_solve if is_long else nullcontext():
            table = self.kept(state, need)  # another thread may have just solved it
            if table is None and is_long:
                table = self._stored(state, need)
            if table is None:
                self._shelf.make_room(needs.nbytes)
                table = solve_targets(state, solved_need, needs, effort)
                self._keep(table)
        return table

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
            self._shelf.make_room(needs.nbytes)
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
        bounds = Bounds(state, Effort(effort.threads, effort.progress and None))
        self._bounds = [bounds, *self._bounds[: _MOST_BOUNDS - 1]]
        return bounds

    def _plan_with_headroom(self, state: State, need: int, effort: Effort) -> tuple[int, NeedIndex]:
        """Someone who asks again for more is likely to go on, as in a loop over rising needs."""
        bounds = self._bounds_for(state, need, effort)
        possible = bounds.at(state)[1]
        if need > possible:  # the bounds alone say that it is lost
            return 0, self.plan(state, 0, effort)
        asked = [t.need for t in self.tables if t.root.cell == state.cell and t.covers(state, 0)]
        larger = min(2 * max(asked, default=0), possible)
        if larger > need and (needs := bounds.index(state, larger)).nbytes <= budget_bytes():
            return larger, needs
        return need, self.plan(state, need, effort)

    def _keep(self, table: TargetTable) -> None:
        self._shelf.keep(table, replaces=lambda old: table.covers(old.root, old.need))
