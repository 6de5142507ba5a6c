"""Where a duel's table comes from: it is open, or stored, or solved for the question."""

from contextlib import suppress
from pathlib import Path

from yahtzee_solver._native.duel import DuelIndex
from yahtzee_solver.engine.cache import TableCache, budget_bytes
from yahtzee_solver.engine.files.folder import TableFolder
from yahtzee_solver.engine.monitor import LongWait, Solve, current_monitor
from yahtzee_solver.engine.win import size
from yahtzee_solver.engine.win.contest import Contest
from yahtzee_solver.engine.win.file import SUFFIX, read_duel
from yahtzee_solver.engine.win.table import DuelTable, plan_duel, solve_duel
from yahtzee_solver.engine.work import Length, cell_count, cells_a_chance
from yahtzee_solver.errors import TooLargeError
from yahtzee_solver.game.state import State
from yahtzee_solver.rules.rules import Rules

_MOST_NOT_QUICK = 256


def whole_game(rules: Rules) -> Contest:
    return Contest(State(rules), (State(rules),), (0,))


class DuelSource:
    def __init__(self, cache: TableCache, folder: TableFolder) -> None:
        self._cache, self._folder = cache, folder
        # With the budget at the time, so that a turn's later rolls need no counting.
        self._not_quick: set[tuple[Contest, int]] = set()

    def if_quick(self, duel: Contest, tie: float) -> DuelTable | None:
        """Return the table if it is little work. What is open changes only how soon it comes."""
        question = duel, budget_bytes()
        if not size.may_be_quick(duel.mine, duel.others[0]) or question in self._not_quick:
            return None
        # No position that follows a quick duel has more cells.
        if table := self._cache.find(DuelTable, lambda t: t.is_quick and t.covers(duel, tie)):
            return table
        index = _planned(duel)
        if size.is_quick(duel.mine.rules, index):
            return self._kept(duel, tie) or self._solved(duel, tie, index)
        if len(self._not_quick) >= _MOST_NOT_QUICK:
            self._not_quick.clear()
        self._not_quick.add(question)
        return None

    def covering(self, duel: Contest, tie: float) -> DuelTable:
        """Return the table whatever the work, or raise `TooLargeError`."""
        return self._kept(duel, tie) or self._solved(duel, tie, self.plan(duel))

    def plan(self, duel: Contest) -> DuelIndex:
        size.check_before_planning(duel.mine, duel.others[0])
        index = _planned(duel)
        size.check_budget(duel.mine, duel.others[0], index)
        return index

    def load(self, path: str | Path) -> DuelTable:
        """Read a whole game's table, and keep it."""

        def plan_for_file(rules: Rules) -> DuelIndex:
            index = self.plan(whole_game(rules))
            self._cache.make_room(rules, size.bytes_of(index))
            return index

        return self._cache.keep(read_duel(path, plan_for_file))

    def _can_be_built(self, rules: Rules) -> bool:
        with suppress(TooLargeError):
            return self.plan(whole_game(rules)) is not None
        return False

    def _kept(self, duel: Contest, tie: float) -> DuelTable | None:
        return self._cache.find(DuelTable, lambda table: table.covers(duel, tie))

    def _solved(self, duel: Contest, tie: float, index: DuelIndex) -> DuelTable:
        rules = duel.mine.rules
        is_in_turn = len(duel.others[0].open) - len(duel.mine.open) in (0, -1)
        is_long = not size.is_quick(rules, index)

        def make() -> DuelTable:
            if is_in_turn and is_long:
                with suppress(TooLargeError):
                    table = self._folder.read(rules, SUFFIX, self.load, "--duel")
                    if table and table.covers(duel, tie):
                        return table
            if solve.length is Length.LONG:
                flag = "--duel" if is_in_turn and is_long and self._can_be_built(rules) else None
                wait = LongWait(rules, "the exact chances of winning", size.bytes_of(index), flag)
                current_monitor().before_long_wait(wait)
            self._cache.make_room(rules, size.bytes_of(index))
            return self._cache.keep(solve_duel(rules, index, tie))

        solve = Solve.of(rules, (duel, tie), index.size * cells_a_chance(rules))
        return self._cache.solved(solve, lambda: self._kept(duel, tie), make, alone=is_long)


def _planned(duel: Contest) -> DuelIndex:
    rules, cards = duel.mine.rules, (duel.mine, *duel.others)
    cells = max(size.pair_count(*cards), *(2 * cell_count(rules, s.cell.filled) for s in cards))
    current_monitor().before_solve(Solve.of(rules, duel, cells))
    return plan_duel(duel)
