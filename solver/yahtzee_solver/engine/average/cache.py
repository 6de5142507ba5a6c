"""The values that are open, and how a missing one is found: stored, or solved for the question."""

import os
import warnings
from collections import Counter
from collections.abc import Callable
from math import prod
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.average.solve import solve_values
from yahtzee_solver.engine.average.values import Values
from yahtzee_solver.engine.backward import Effort
from yahtzee_solver.engine.files.folder import stored_path
from yahtzee_solver.engine.files.value_file import ValueKind, is_large, read_values, write_values
from yahtzee_solver.engine.monitor import Length, announce
from yahtzee_solver.engine.threads import ProcessLock
from yahtzee_solver.errors import NewerTableError, TableError, TableWarning
from yahtzee_solver.game.state import State
from yahtzee_solver.rules.rules import Rules

# By whether the tables are large, so that a large one never pushes out the everyday ones.
_MEMORY_LIMITS = {False: 256 * 2**20, True: 512 * 2**20}
_MOST_GAMES = 32  # of each size. However small a table is, its rules take up to a megabyte
_MOST_ENDGAMES = 64
# With this many boxes filled, what is left is a sixteenth of the game. Earlier than that, the whole
# game is the better buy, since it is stored.
_LATE = 4


class ValueCache:
    def __init__(self, kind: ValueKind, may_store: Callable[[Rules], bool]) -> None:
        self._kind, self._may_store = kind, may_store
        self._games: dict[str, Values] = {}  # by the rules' digest, oldest first
        self._paths: dict[str, Path] = {}
        self._endgames: list[Values] = []  # newest first
        self._cells_in_endgames: Counter[str] = Counter()
        self._lock = ProcessLock()
        self._solving = {length: ProcessLock() for length in Length}

    def covering(self, state: State) -> Values:
        """Return values for this state and all that follow it. Quick enough for every move."""
        return (
            self._games.get(state.rules.digest) or self._endgame(state) or self.whole(state.rules)
        )

    def whole(self, rules: Rules) -> Values:
        return self._games.get(rules.digest) or self.stored(rules)

    def stored(self, rules: Rules) -> Values:
        """Like `whole`, but it notices when the folder of tables has changed."""
        path = stored_path(rules, self._kind.suffix)
        with self._solving[Length.BRIEF]:
            if values := self._open(rules, path):
                return values
            if values := self._read(rules, path):
                return self._adopted(values, path)
        with self._solving[self._announce(rules, 0)]:
            return self._open(rules, path) or self._adopted(self._solve(rules, path), path)

    def adopt(self, values: Values) -> None:
        with self._lock:
            self._make_room(values.rules)
            self._games[values.rules.digest] = values

    def _open(self, rules: Rules, path: Path) -> Values | None:
        return self._games.get(rules.digest) if self._paths.get(rules.digest) == path else None

    def _adopted(self, values: Values, path: Path) -> Values:
        self.adopt(values)
        self._paths[values.rules.digest] = path
        return values

    def _announce(self, rules: Rules, root: int) -> Length:
        return announce(rules, (self._kind, root), prod(rules.settings.table_shape(root)))

    def _endgame(self, state: State) -> Values | None:
        rules, root = state.rules, state.cell[0]
        if not is_large(rules) or root.bit_count() < _LATE:
            return None
        for values in self._endgames:
            if root & values.root == values.root and values.rules == rules:
                return values
        # Many different endgames can come to more work than the whole game.
        is_spent = self._cells_in_endgames[rules.digest] > prod(rules.settings.table_shape())
        if is_spent or os.path.exists(stored_path(rules, self._kind.suffix)):
            return None
        self._announce(rules, root)
        array = solve_values(rules, Effort(), root, extra_bonus=self._kind.extra_bonus)
        values = Values(rules, array, root)
        with self._lock:
            self._make_room(rules)
            self._cells_in_endgames[rules.digest] += array.size
            self._endgames = [values, *self._endgames[: _MOST_ENDGAMES - 1]]
        return values

    def _make_room(self, rules: Rules, coming: int = 0) -> None:
        """Drop endgames and then the oldest games, among the tables of these rules' size."""
        large = is_large(rules)
        with self._lock:
            games = [values for values in self._games.values() if is_large(values.rules) == large]
            for values in games[: 1 - _MOST_GAMES]:
                del self._games[values.rules.digest]
            games = games[1 - _MOST_GAMES :]
            held = [*reversed(self._endgames * large), *games]
            while held and sum(v.bytes_held for v in held) + coming > _MEMORY_LIMITS[large]:
                dropped = held.pop(0)
                if dropped in games:
                    del self._games[dropped.rules.digest]
                self._endgames = [values for values in self._endgames if values is not dropped]

    def _read(self, rules: Rules, path: Path) -> Values | None:
        """Return None if the file has to be built."""
        if not os.path.exists(path):
            return None
        try:
            found, array, blocks = read_values(path, self._kind)
        except NewerTableError as error:
            _warn(f"{error}. Solving in memory, and leaving the file as it is")
            return Values(rules, self._solve_into(None, rules))
        except TableError as error:
            _warn(f"{error}. Rebuilding it")
            return None
        if found != rules:
            _warn(f"{path} holds the table for other rules, {found}. Rebuilding it")
            return None

        def repair(error: TableError) -> None:
            _warn(f"{error}. Rebuilding it")
            self._store(rules, self._solve_into(array, rules), path)

        if blocks:
            blocks.repair = repair
        return Values(found, array, blocks=blocks)

    def _solve(self, rules: Rules, path: Path) -> Values:
        rules = Rules.load(rules.preset or rules)
        self._make_room(rules, coming=8 * prod(rules.settings.table_shape()))
        array = self._solve_into(None, rules)
        is_stored = self._store(rules, array, path)
        # Most uses of a large table need little of it, so its memory is given back.
        reopened = self._read(rules, path) if is_stored and is_large(rules) else None
        return reopened or Values(rules, array)

    def _solve_into(self, out: NDArray[np.float64] | None, rules: Rules) -> NDArray[np.float64]:
        return solve_values(rules, Effort(), extra_bonus=self._kind.extra_bonus, out=out)

    def _store(self, rules: Rules, array: NDArray[np.float64], path: Path) -> bool:
        if not self._may_store(rules):
            return False
        try:
            write_values(path, self._kind, rules, array)
        except TableError as error:
            _warn(f"{error}. Set YAHTZEE_TABLES to a writable folder to keep tables between runs")
            return False
        return True


def _warn(message: str) -> None:
    warnings.warn(message, TableWarning, stacklevel=5)
