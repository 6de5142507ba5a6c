"""Where a duel's table comes from: it is open, or stored, or solved for the question."""

from contextlib import suppress
from pathlib import Path

from yahtzee_solver._native.duel import DuelIndex
from yahtzee_solver.engine.cache import TableCache
from yahtzee_solver.engine.files.folder import TableFolder
from yahtzee_solver.engine.monitor import LongWait, Solve, current_monitor
from yahtzee_solver.engine.win import size
from yahtzee_solver.engine.win.contest import Contest
from yahtzee_solver.engine.win.file import SUFFIX, read_duel
from yahtzee_solver.engine.win.table import DuelTable, plan_duel, solve_duel
from yahtzee_solver.engine.work import cell_count, cells_a_chance
from yahtzee_solver.errors import TooLargeError
from yahtzee_solver.game.state import State
from yahtzee_solver.rules.rules import Rules

_MOST_REMEMBERED = 256


def from_empty_cards(rules: Rules) -> Contest:
    return Contest(State(rules), (State(rules),), (0,))


class DuelSource:
    def __init__(self, cache: TableCache, folder: TableFolder) -> None:
        self._cache, self._folder = cache, folder
        # With the budget at the time, so that a turn's later rolls need no counting.
        self._too_much_work: set[tuple[Contest, int]] = set()

    def if_little_work(self, duel: Contest, tie: float) -> DuelTable | None:
        """Return the table if it is little work. What is open changes only how soon it comes."""
        rules, budget = duel.mine.rules, self._cache.budget.nbytes
        question = duel, budget
        if question in self._too_much_work or not size.may_be_little_work(duel.mine, *duel.others):
            return None
        # No position that follows such a duel has more cells.
        if table := self._cache.find(
            DuelTable, lambda t: size.is_little_work(rules, t.index, budget) and t.covers(duel, tie)
        ):
            return table
        index = _planned(duel)
        if size.is_little_work(rules, index, budget):
            return self._kept(duel, tie) or self._solved(duel, tie, index)
        if len(self._too_much_work) >= _MOST_REMEMBERED:
            self._too_much_work.clear()
        self._too_much_work.add(question)
        return None

    def covering(self, duel: Contest, tie: float) -> DuelTable:
        """Return the table whatever the work, or raise `TooLargeError`."""
        return self._kept(duel, tie) or self._solved(duel, tie, self.plan(duel))

    def plan(self, duel: Contest) -> DuelIndex:
        """Return the index of a duel's chances, or raise `TooLargeError`."""
        budget = self._cache.budget.nbytes
        size.check_before_planning(duel.mine, duel.others[0], budget)
        index = _planned(duel)
        size.check_budget(duel.mine, duel.others[0], index, budget)
        return index

    def load(self, path: str | Path) -> DuelTable:
        """Read the table of a duel from empty cards, and keep it."""

        def plan_for_file(rules: Rules) -> DuelIndex:
            index = self.plan(from_empty_cards(rules))
            self._cache.make_room(rules, size.bytes_of(index))
            return index

        return self._cache.keep(read_duel(path, plan_for_file))

    def _can_be_built(self, rules: Rules) -> bool:
        with suppress(TooLargeError):
            return self.plan(from_empty_cards(rules)) is not None
        return False

    def _kept(self, duel: Contest, tie: float) -> DuelTable | None:
        return self._cache.find(DuelTable, lambda table: table.covers(duel, tie))

    def _solved(self, duel: Contest, tie: float, index: DuelIndex) -> DuelTable:
        rules = duel.mine.rules
        is_long = not size.is_little_work(rules, index, self._cache.budget.nbytes)
        may_be_stored = is_long and len(duel.others[0].open) - len(duel.mine.open) in (0, -1)

        def read() -> DuelTable | None:
            with suppress(TooLargeError):
                table = may_be_stored and self._folder.read(rules, SUFFIX, self.load, "--duel")
                return table if table and table.covers(duel, tie) else None
            return None

        def describe() -> LongWait:
            flag = "--duel" if may_be_stored and self._can_be_built(rules) else None
            return LongWait(rules, "the exact chances of winning", size.bytes_of(index), flag)

        return self._cache.obtain(
            Solve.of(rules, (duel, tie), index.size * cells_a_chance(rules)),
            lambda: self._kept(duel, tie),
            lambda: self._cache.keep(solve_duel(rules, index, tie)),
            read=read,
            describe=describe,
            nbytes=size.bytes_of(index),
            alone=is_long,
        )


def _planned(duel: Contest) -> DuelIndex:
    rules, cards = duel.mine.rules, (duel.mine, *duel.others)
    cells = max(size.pair_count(*cards), *(2 * cell_count(rules, s.cell.filled) for s in cards))
    current_monitor().before_solve(Solve.of(rules, duel, cells))
    return plan_duel(duel)
