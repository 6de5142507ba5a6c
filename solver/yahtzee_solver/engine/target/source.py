"""Where a target table comes from: it is open, or stored, or solved for the question."""

from functools import partial
from pathlib import Path

from yahtzee_solver._native.needs import NeedIndex
from yahtzee_solver.engine.cache import TableCache
from yahtzee_solver.engine.files.folder import TableFolder
from yahtzee_solver.engine.monitor import LongWait, Solve
from yahtzee_solver.engine.target.file import SUFFIX, read_targets
from yahtzee_solver.engine.target.size import check_before_planning, check_budget, points_ceiling
from yahtzee_solver.engine.target.table import Bounds, TargetTable, solve_targets
from yahtzee_solver.engine.work import Duration, cell_count, cells_a_chance
from yahtzee_solver.errors import TableError, TooLargeError, counted
from yahtzee_solver.game.state import State


class _NotCoveredError(Exception):
    """The stored table cannot answer this question, so it is not worth reading."""


class TargetSource:
    def __init__(self, cache: TableCache, folder: TableFolder) -> None:
        self._cache, self._folder = cache, folder

    def kept(self, state: State, need: int) -> TargetTable | None:
        """Return an open table that answers this question."""
        return self._cache.find(TargetTable, lambda table: table.covers(state, need))

    def with_every_need(self, state: State) -> TargetTable | None:
        """Return an open table that has every need of the state."""
        return self._cache.find(
            TargetTable, lambda t: t.rules == state.rules and t.needs.covers_every_need(state.cell)
        )

    def for_every_need(self, state: State) -> TargetTable:
        return self.with_every_need(state) or self.covering(
            state, self.points_range(state, points_ceiling(state))[1]
        )

    def covering(self, state: State, need: int) -> TargetTable:
        """Return a table that answers this question, or raise `TooLargeError`."""
        if table := self.kept(state, need):
            return table
        solved_need, needs = self._plan_with_headroom(state, need)
        solve = Solve.of(
            state.rules, (state.cell, solved_need), needs.size * cells_a_chance(state.rules)
        )
        is_long = solve.duration is Duration.LONG
        contents = f"the chances of targets with {counted(len(state.open), 'box')} open"
        return self._cache.obtain(
            solve,
            lambda: self.kept(state, need),
            lambda: self._keep(solve_targets(state, solved_need, needs)),
            read=lambda: self._stored(state, need) if is_long else None,
            describe=lambda: LongWait(state.rules, contents, needs.nbytes, "--targets"),
            nbytes=needs.nbytes,
            alone=is_long,
        )

    def points_range(self, state: State, need: int) -> tuple[int, int]:
        """Return what is certain and what is possible, unless `need` is plainly over the budget."""
        return self.bounds(state, need).at(state)

    def plan(self, state: State, need: int) -> NeedIndex:
        """Return the index of a question's chances, or raise `TooLargeError`."""
        needs = self.bounds(state, need).index(state, need)
        check_budget(state, need, needs.nbytes, self._cache.budget.nbytes)
        return needs

    def load(self, path: str | Path, question: tuple[State, int] | None = None) -> TargetTable:
        """Read a target table, and keep it."""

        def plan_for_file(root: State, need: int) -> NeedIndex:
            try:
                needs = self.plan(root, need)
            except TooLargeError as error:
                raise TableError(f"cannot load {path}: {error}") from None
            if question:
                state, asked = question
                if root.rules != state.rules or not needs.covers(state.cell, asked):
                    raise _NotCoveredError
            self._cache.make_room(root.rules, needs.nbytes)
            return needs

        return self._keep(read_targets(path, plan_for_file))

    def _stored(self, state: State, need: int) -> TargetTable | None:
        try:
            return self._folder.read(
                state.rules, SUFFIX, lambda path: self.load(path, (state, need)), "--targets"
            )
        except _NotCoveredError:
            return None

    def bounds(self, state: State, need: int) -> Bounds:
        key = state.rules, state.cell.filled
        find = partial(self._cache.find, Bounds, lambda kept: (kept.rules, kept.filled) == key)
        if bounds := find():
            return bounds
        check_before_planning(state, need, self._cache.budget.nbytes)
        solve = Solve.of(state.rules, (Bounds, key), 2 * cell_count(*key))
        return self._cache.obtain(solve, find, lambda: self._cache.keep(Bounds(state)))

    def _plan_with_headroom(self, state: State, need: int) -> tuple[int, NeedIndex]:
        """Return the need to solve for, and its index. Rising needs get twice the last one."""
        bounds = self.bounds(state, need)
        possible = bounds.at(state)[1]
        if need > possible:  # the bounds alone say that it is lost
            return 0, self.plan(state, 0)
        last = self._cache.find(
            TargetTable, lambda t: t.root.cell == state.cell and t.rules == state.rules
        )
        larger = min(2 * last.need, possible) if last else 0
        budget = self._cache.budget.nbytes
        if larger > need and (needs := bounds.index(state, larger)).nbytes <= budget:
            return larger, needs
        return need, self.plan(state, need)

    def _keep(self, table: TargetTable) -> TargetTable:
        return self._cache.keep(table, replaces=lambda old: table.covers(old.root, old.need))
