"""The folder of tables that the look-ups use, and the tables that this process has open."""

import os
import sys
import warnings
from pathlib import Path

from yahtzee_solver.engine.solve import solve
from yahtzee_solver.engine.table import Table
from yahtzee_solver.engine.threads import ProcessLock
from yahtzee_solver.errors import NewerTableError, TableError, TableWarning
from yahtzee_solver.game.rules import Rules, RulesLike, matching_built_in

_MEMORY_LIMIT = 512 * 2**20

_open_tables: dict[str, tuple[Table, Path | None]] = {}  # by the rules' digest, oldest first
_lock = ProcessLock()


def table_path(rules: RulesLike = "basic") -> Path:
    """Return where the table for these rules is stored, whether or not it is there yet.

    The file is named after what the rules say, so an edited rule set never meets an old table.
    """
    rules = Rules.load(rules)
    return _folder() / f"{matching_built_in(rules) or f'house-{rules.digest[:16]}'}.h5"


def get_table(rules: RulesLike = "basic") -> Table:
    """Return the stored table for these rules. A missing one is solved and stored.

    A damaged one is rebuilt, with a `TableWarning`; so is a folder that cannot be written.
    """
    rules = Rules.load(rules)
    path = table_path(rules)
    with _lock:
        table, loaded_from = _open_tables.get(rules.digest, (None, None))
        if table is None or loaded_from != path:
            table = _load_or_solve(rules, path)
        _remember(table, path)
    return table if table.rules.name == rules.name else Table(rules, table.values)


def table_for(rules: Rules) -> Table:
    """Like `get_table`, but quick enough to call for every move."""
    found = _open_tables.get(rules.digest)
    return found[0] if found else get_table(rules)


def hold_in_memory(rules: Rules) -> None:
    """Make house rules ready for the look-ups without storing their table."""
    if rules.digest not in _open_tables and not matching_built_in(rules):
        table = solve(rules)
        with _lock:
            _remember(table, None)


def _remember(table: Table, path: Path | None) -> None:
    while sum(kept.values.nbytes for kept, _ in _open_tables.values()) > _MEMORY_LIMIT:
        del _open_tables[next(iter(_open_tables))]
    _open_tables[table.rules.digest] = table, path


def _folder() -> Path:
    if named := os.environ.get("YAHTZEE_TABLES"):
        return Path(os.path.expanduser(named))
    source_root = Path(__file__).parents[2]
    if source_root.name == "solver" and (source_root.parent / "cython_ext").is_dir():
        return source_root.parent / "data"
    return Path(os.path.expanduser(_user_cache()), "yahtzee-solver")


def _user_cache() -> str:
    """Importing platformdirs for this would add a tenth to the run time of `yahtzee advise`."""
    if sys.platform == "win32":
        return os.environ.get("LOCALAPPDATA") or "~/AppData/Local"
    default = "~/Library/Caches" if sys.platform == "darwin" else "~/.cache"
    return os.environ.get("XDG_CACHE_HOME") or default


def _load_or_solve(rules: Rules, path: Path) -> Table:
    if os.path.exists(path):
        try:
            stored = Table.load(path)
        except NewerTableError as error:
            _warn(f"{error}. Solving in memory, and leaving the file as it is")
            return solve(rules)
        except TableError as error:
            _warn(f"{error}. Rebuilding it")
        else:
            if stored.rules == rules:
                return stored
            _warn(f"{path} holds the table for other rules, {stored.rules}. Rebuilding it")
    table = solve(matching_built_in(rules) or rules)
    try:
        table.save(path)
    except TableError as error:
        _warn(f"{error}. Set YAHTZEE_TABLES to a writable folder to keep tables between runs")
    return table


def _warn(message: str) -> None:
    warnings.warn(message, TableWarning, stacklevel=4)
