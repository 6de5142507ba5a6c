"""The duels that are kept, and how a missing one is found: stored, or solved."""

import os
import warnings
from contextlib import nullcontext
from pathlib import Path

from yahtzee_solver._native.duel import DuelIndex
from yahtzee_solver.engine.backward import Effort
from yahtzee_solver.engine.files.folder import stored_path
from yahtzee_solver.engine.monitor import announce
from yahtzee_solver.engine.shelf import Shelf, budget_bytes
from yahtzee_solver.engine.win import size
from yahtzee_solver.engine.win.contest import Contest
from yahtzee_solver.engine.win.file import SUFFIX, read_duel
from yahtzee_solver.engine.win.table import DuelTable, plan_duel, solve_duel
from yahtzee_solver.errors import TableError, TableWarning, TooLargeError
from yahtzee_solver.game.state import State
from yahtzee_solver.rules.rules import Rules

_MOST_VERDICTS = 256


def whole_game(rules: Rules) -> Contest:
    return Contest(State(rules), (State(rules),), (0,))


class DuelCache:
    def __init__(self, shelf: Shelf) -> None:
        self._shelf = shelf
        # With the budget at the time, so that a turn's later rolls need no counting.
        self._too_slow: set[tuple[Contest, int]] = set()

    def if_quick(self, duel: Contest, tie: float, effort: Effort) -> DuelTable | None:
        """Return the table if it is little work. What is kept changes only how soon it comes."""
        question = duel, budget_bytes()
        if not size.may_be_quick(duel.mine, duel.others[0]) or question in self._too_slow:
            return None
        # No position that follows a quick one has more cells.
        if table := self._shelf.find(DuelTable, lambda t: t.is_quick and t.covers(duel, tie)):
            return table
        index = _planned(duel, effort)
        if size.is_quick(duel.mine.rules, index):
            return self._kept(duel, tie) or self._solved(duel, tie, index, effort)
        if len(self._too_slow) >= _MOST_VERDICTS:
            self._too_slow.clear()
        self._too_slow.add(question)
        return None

    def covering(self, duel: Contest, tie: float, effort: Effort) -> DuelTable:
        """Return a kept table, the stored one or a new one, or raise `TooLargeError`."""
        return self._kept(duel, tie) or self._solved(duel, tie, self.plan(duel, effort), effort)

    def plan(self, duel: Contest, effort: Effort) -> DuelIndex:
        size.check_before_planning(duel.mine, duel.others[0])
        index = _planned(duel, effort)
        size.check_budget(duel.mine, duel.others[0], index)
        return index

    def load(self, path: str | Path) -> DuelTable:
        """Read a whole game's table, and keep it."""

        def plan_for_file(rules: Rules) -> DuelIndex:
            index = self.plan(whole_game(rules), Effort())
            self._shelf.make_room(size.bytes_of(index))
            return index

        return self._shelf.keep(read_duel(path, plan_for_file))

    def _kept(self, duel: Contest, tie: float) -> DuelTable | None:
        return self._shelf.find(DuelTable, lambda table: table.covers(duel, tie))

    def _solved(self, duel: Contest, tie: float, index: DuelIndex, effort: Effort) -> DuelTable:
        rules = duel.mine.rules
        is_long = not size.is_quick(rules, index)
        announce(rules, (duel, tie), index.size)
        with self._shelf.long_solve if is_long else nullcontext():
            if is_long and (table := self._kept(duel, tie) or self._stored(duel, tie)):
                return table
            self._shelf.make_room(size.bytes_of(index))
            return self._shelf.keep(solve_duel(rules, index, tie, effort))

    def _stored(self, duel: Contest, tie: float) -> DuelTable | None:
        path = stored_path(duel.mine.rules, SUFFIX)
        is_in_turn = len(duel.others[0].open) - len(duel.mine.open) in (0, -1)
        try:
            table = self.load(path) if is_in_turn and os.path.isfile(path) else None
        except TooLargeError:
            return None
        except TableError as error:
            advice = "Solving this question instead; `yahtzee build --duel` writes a new file"
            warnings.warn(f"{error}. {advice}", TableWarning, stacklevel=7)
            return None
        return table if table and table.covers(duel, tie) else None


def _planned(duel: Contest, effort: Effort) -> DuelIndex:
    announce(duel.mine.rules, duel, size.pair_count(duel.mine, duel.others[0]))
    return plan_duel(duel, Effort(1, effort.progress and None))
