"""Where the values for a question come from: they are open, or stored, or solved for it."""

import os
from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from yahtzee_solver.engine.average.values import (
    Values,
    bytes_of,
    is_rounded,
    new_store,
    solve_values,
)
from yahtzee_solver.engine.cache import TableCache
from yahtzee_solver.engine.files.folder import TableFolder, check_room, warn
from yahtzee_solver.engine.files.value_file import ValueKind, read_values, write_values
from yahtzee_solver.engine.monitor import LongWait, Solve, current_monitor
from yahtzee_solver.engine.threads import ProcessLock
from yahtzee_solver.engine.work import Length, cell_count, is_kept_whole, is_large
from yahtzee_solver.errors import NewerTableError, TableError
from yahtzee_solver.game.state import State
from yahtzee_solver.limits import MAX_PLAYERS
from yahtzee_solver.rules.rules import Rules

# With this many boxes filled, what is left is a sixteenth of the game. Earlier than that, the whole
# game is the better buy, since it is stored.
_LATE = 4


class PendingSolve(NamedTuple):
    """A solve that has yet to be made: of the states that can follow the filled boxes `root`."""

    rules: Rules
    root: int

    @property
    def cells(self) -> int:
        return cell_count(self.rules, self.root)

    @property
    def nbytes(self) -> int:
        """Raises `TooLargeError` if no table may be that large."""
        whole = not self.root and is_kept_whole(self.rules)
        return bytes_of(new_store(self.rules, self.root, whole))

    def filled_when_within(self, cells: int) -> int | None:
        """Return how many boxes a later card needs filled, for its solve to be so small."""
        later = range(max(_LATE, self.root.bit_count() + 1), len(self.rules.boxes))
        within = (count for count in later if cell_count(self.rules, 2**count - 1) <= cells)
        return next(within, None) if is_large(self.rules) else None


class ValueSource:
    def __init__(self, kind: ValueKind, cache: TableCache, folder: TableFolder) -> None:
        self._kind, self._cache, self._folder = kind, cache, folder
        self._key_end = kind.suffix.removesuffix(".h5")
        self._cells_in_endgames: Counter[str] = Counter()
        self._reading = ProcessLock()

    def key_of(self, rules: Rules) -> str:
        """Name the whole game's table."""
        return rules.digest + self._key_end

    def covering(self, state: State) -> Values:
        """Return values for this state and all that follow it. Quick enough for every move."""
        values = self._cache.tables.get(state.rules.digest + self._key_end)  # key_of, less a call
        if values is not None:
            values.last_used = self._cache.clock
            return values  # type: ignore[return-value]
        return self.endgame(state) if self._prefers_endgame(state) else self.stored(state.rules)

    def pending(self, state: State) -> PendingSolve | None:
        """Return what `covering` would solve, or None if it would not. This solves nothing."""
        rules = state.rules
        if self.key_of(rules) in self._cache.tables:
            return None
        if self._prefers_endgame(state):
            return None if self._open_endgame(state) else PendingSolve(rules, state.cell.filled)
        return None if self._folder.existing(rules, self._kind.suffix) else PendingSolve(rules, 0)

    def stored(self, rules: Rules) -> Values:
        """Return the whole game's values. This notices when the folder of tables has changed."""
        path = self._folder.path(rules, self._kind.suffix)

        def find() -> Values | None:
            return self._find(rules, lambda values: not values.root and values.path == path)

        with self._reading:
            if values := find():
                return values
            if path and (values := self._read(rules, path)):
                return self.keep(values, path)
        return self._cache.solved(
            self._solve_of(rules, 0), find, lambda: self.keep(self._solve_whole(rules, path), path)
        )

    def keep(self, values: Values, path: Path | None = None) -> Values:
        values.kind_of_averages, values.path = self._kind.format, path
        values.most_on_top = MAX_PLAYERS if values.root else 1  # each card may have its own endgame
        key = None if values.root else self.key_of(values.rules)
        return self._cache.keep(values, key)

    def _find(self, rules: Rules, fits: Callable[[Values], bool]) -> Values | None:
        kind = self._kind.format
        return self._cache.find(
            Values, lambda v: v.kind_of_averages == kind and fits(v) and v.rules == rules
        )

    def _solve_of(self, rules: Rules, root: int) -> Solve:
        return Solve.of(rules, (self._kind, root), cell_count(rules, root))

    def endgame(self, state: State) -> Values:
        """Return values that are solved for a late state, whatever is stored."""
        rules, root = state.rules, state.cell.filled

        def solve() -> Values:
            values = self._solve(rules, root)
            self._cells_in_endgames[rules.digest] += cell_count(rules, root)
            return self.keep(values)

        find = partial(self._open_endgame, state)
        return find() or self._cache.solved(self._solve_of(rules, root), find, solve)

    def _open_endgame(self, state: State) -> Values | None:
        filled = state.cell.filled
        return self._find(state.rules, lambda v: v.root > 0 and filled & v.root == v.root)

    def _prefers_endgame(self, state: State) -> bool:
        rules = state.rules
        if not is_large(rules) or len(state.filled) < _LATE:
            return False
        if self._open_endgame(state):
            return True
        # Many different endgames can come to more work than the whole game, which is stored.
        is_spent = self._cells_in_endgames[rules.digest] > cell_count(rules)
        is_whole_better = is_spent and self._folder.has_files and not rules.derived(is_rounded)
        return not (is_whole_better or self._folder.existing(rules, self._kind.suffix))

    def _read(self, rules: Rules, path: Path) -> Values | None:
        """Return None if the file has to be built."""
        if not os.path.exists(path):
            return None
        try:
            values = read_values(path, self._kind)
        except NewerTableError as error:
            warn(f"{error}. Solving in memory, and leaving the file as it is")
            return self._solve(rules)
        except TableError as error:
            warn(f"{error}. Rebuilding it")
            return None
        if values.rules != rules:
            warn(f"{path} holds the table for other rules, {values.rules}. Rebuilding it")
            return None
        store, array = values.store, values.array  # a closure over `values` would be a cycle

        def repair(error: TableError) -> None:
            warn(f"{error}. Rebuilding it")
            solved = solve_values(rules, 0, store.is_whole, self._kind.extra_bonus)
            array[:] = solved.array
            self._store(solved, path)

        if values.blocks:
            values.blocks.repair = repair
        return values

    def _solve_whole(self, rules: Rules, path: Path | None) -> Values:
        rules = Rules.load(rules.preset or rules)
        self._cache.make_room(rules, 0)
        if not (path and self._folder.may_store(rules)):
            return self._solve(rules)
        try:
            check_room(path, bytes_of(new_store(rules, 0, is_kept_whole(rules))))
        except TableError as error:
            warn(f"{error}. Solving in memory. Set YAHTZEE_TABLES to a folder with more room")
            return self._solve(rules)
        values = self._solve(rules, whole=is_kept_whole(rules), path=path)
        # Most uses of a large table need little of it, so its memory is given back.
        is_read_again = self._store(values, path) and is_large(rules)
        return (self._read(rules, path) if is_read_again else None) or values

    def _solve(
        self, rules: Rules, root: int = 0, whole: bool = False, path: Path | None = None
    ) -> Values:
        if self._solve_of(rules, root).length is Length.LONG:
            size, is_built = bytes_of(new_store(rules, root, whole)), not self._kind.extra_bonus
            wait = LongWait(rules, self._kind.contents, size, "" if is_built else None, path)
            current_monitor().before_long_wait(wait)
        return solve_values(rules, root, whole, self._kind.extra_bonus)

    def _store(self, values: Values, path: Path) -> bool:
        if not self._folder.may_store(values.rules):
            return False
        try:
            write_values(path, self._kind, values)
        except TableError as error:
            warn(f"{error}. Set YAHTZEE_TABLES to a writable folder to keep tables between runs")
            return False
        return True
