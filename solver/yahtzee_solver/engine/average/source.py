"""Where the values for a question come from: they are open, or stored, or solved for it."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

from numpy.typing import NDArray

from yahtzee_solver.engine.average.solving import bytes_of, is_rounded, new_store
from yahtzee_solver.engine.average.values import ValueKind, Values, solve_values
from yahtzee_solver.engine.cache import TableCache
from yahtzee_solver.engine.files.folder import TableFolder, check_room, read_or_warn, store, warn
from yahtzee_solver.engine.files.value_file import read_values, write_values
from yahtzee_solver.engine.monitor import LongWait, Solve
from yahtzee_solver.engine.threads import ProcessLock
from yahtzee_solver.engine.work import cell_count, is_kept_whole, is_large
from yahtzee_solver.errors import TableError
from yahtzee_solver.game.state import State
from yahtzee_solver.rules.rules import Rules

# With this many boxes filled, what is left is a sixteenth of the game. Earlier than that, it is
# better to solve from the empty card, since that table is stored.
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
        """The size of its table. Raises `TooLargeError` if no table may be that large."""
        whole = not self.root and is_kept_whole(self.rules)
        return bytes_of(new_store(self.rules, self.root, whole))

    def filled_when_within(self, cells: int) -> int | None:
        """Return how many boxes a later card needs filled, for its solve to be so small."""
        later = range(max(_LATE, self.root.bit_count() + 1), len(self.rules.boxes))
        within = (count for count in later if cell_count(self.rules, 2**count - 1) <= cells)
        return next(within, None) if is_large(self.rules) else None


class ValueSource:
    def __init__(self, kind: ValueKind, cache: TableCache, folder: TableFolder) -> None:
        self.kind, self._cache, self._folder = kind, cache, folder
        self._key_end = kind.suffix.removesuffix(".h5")
        self._cells_in_endgames: Counter[str] = Counter()
        self._reading = ProcessLock()
        self._looked_for_at: WeakKeyDictionary[Values, Path | None] = WeakKeyDictionary()

    def key_of(self, rules: Rules) -> str:
        """Name the table that starts from the empty card."""
        return rules.digest + self._key_end

    def covering(self, state: State) -> Values:
        """Return values for this state and all that follow it. It is called for every move."""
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
        return None if self._folder.existing(rules, self.kind.suffix) else PendingSolve(rules, 0)

    def stored(self, rules: Rules) -> Values:
        """Return the values from the empty card on. This notices a change of folder."""
        rules.refuse_columns("table of exact values")
        path = self._folder.path(rules, self.kind.suffix)

        def find() -> Values | None:
            return self._find(rules, lambda v: not v.root and self._looked_for_at.get(v) == path)

        with self._reading:  # reading is brief, so it does not wait for a turn as solves do
            if values := find():
                return values
            values, may_replace = read_or_warn(path, rules, self._read)
            if values:
                return self.keep(values, path)
        store_in = path if may_replace and self._folder.may_store(rules) else None
        solve = partial(self._solve_game, rules, path, store_in)
        return self._obtain(rules, 0, find, solve, store_in)

    def endgame(self, state: State) -> Values:
        """Return values that are solved for a late state, whatever is stored."""
        rules, root = state.rules, state.cell.filled

        def solve() -> Values:
            values = solve_values(rules, root, False, self.kind)
            self._cells_in_endgames[rules.digest] += cell_count(rules, root)
            return self.keep(values)

        find = partial(self._open_endgame, state)
        return find() or self._obtain(rules, root, find, solve)

    def keep(self, values: Values, path: Path | None = None) -> Values:
        """Add values to the open tables. `path` is where their file was looked for."""
        self._looked_for_at[values] = path
        return self._cache.keep(values, None if values.root else self.key_of(values.rules))

    def _obtain(
        self,
        rules: Rules,
        root: int,
        find: Callable[[], Values | None],
        solve: Callable[[], Values],
        store_in: Path | None = None,
    ) -> Values:
        def describe() -> LongWait:
            flag = None if self.kind.extra_bonus else ""
            size = PendingSolve(rules, root).nbytes
            return LongWait(rules, self.kind.contents, size, flag, store_in)

        named = Solve.of(rules, (self.kind, root), cell_count(rules, root))
        return self._cache.obtain(named, find, solve, describe=describe)

    def _find(self, rules: Rules, fits: Callable[[Values], bool]) -> Values | None:
        kind = self.kind
        return self._cache.find(Values, lambda v: v.kind == kind and fits(v) and v.rules == rules)

    def _open_endgame(self, state: State) -> Values | None:
        filled = state.cell.filled
        return self._find(state.rules, lambda v: v.root > 0 and filled & v.root == v.root)

    def _prefers_endgame(self, state: State) -> bool:
        rules = state.rules
        if not is_large(rules) or len(state.filled) < _LATE:
            return False
        if self._open_endgame(state):
            return True
        # Many different endgames can come to more work than the stored table.
        is_spent = self._cells_in_endgames[rules.digest] > cell_count(rules)
        is_storing_better = is_spent and self._folder.has_files and not rules.derived(is_rounded)
        return not (is_storing_better or self._folder.existing(rules, self.kind.suffix))

    def _read(self, path: Path) -> Values:
        return read_values(path, self.kind, partial(self._repair, path))

    def _repair(self, path: Path, damaged: Values, error: TableError) -> NDArray[Any]:
        warn(f"{error}. Rebuilding it")
        solved = solve_values(damaged.rules, 0, damaged.store.is_whole, self.kind)
        if self._folder.may_store(solved.rules):
            store(partial(write_values, path, solved))
        return solved.array

    def _solve_game(self, rules: Rules, path: Path | None, store_in: Path | None) -> Values:
        rules = Rules.load(rules.preset or rules)
        try:
            if store_in:
                check_room(store_in, PendingSolve(rules, 0).nbytes)
        except TableError as error:
            warn(f"{error}. Solving in memory. Set YAHTZEE_TABLES to a folder with more room")
            store_in = None
        values = solve_values(rules, 0, bool(store_in) and is_kept_whole(rules), self.kind)
        # Most uses of a large table need little of it, so its memory is given back.
        if store_in and store(partial(write_values, store_in, values)) and is_large(rules):
            values = read_or_warn(store_in, rules, self._read)[0] or values
        return self.keep(values, path)
