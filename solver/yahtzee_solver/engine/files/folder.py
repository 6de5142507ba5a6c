"""The folder of stored tables."""

import os
import re
import shutil
import warnings
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from yahtzee_solver.engine.cache import OpenTable
from yahtzee_solver.engine.files.envelope import stored_rules
from yahtzee_solver.errors import NewerTableError, TableError, TableWarning
from yahtzee_solver.lazy import NO_FORK
from yahtzee_solver.rules.presets import PRESETS
from yahtzee_solver.rules.rules import Rules, RulesLike
from yahtzee_solver.safe_files import FileKind

_NAME = rf"({'|'.join(PRESETS)}|house-[0-9a-f]{{16}})(?:\.(targets|bonus|duel))?\.h5"
_CONTENTS = {None: "averages", "targets": "targets", "bonus": "bonus chances", "duel": "a duel"}
_Table = TypeVar("_Table", bound=OpenTable)


class TableFolder(NamedTuple):
    """An engine's use of the folder."""

    has_files: bool
    may_store: Callable[[Rules], bool]

    def path(self, rules: Rules, suffix: str) -> Path | None:
        return stored_path(rules, suffix) if self.has_files else None

    def existing(self, rules: Rules, suffix: str) -> Path | None:
        path = self.path(rules, suffix)
        return path if path and os.path.isfile(path) else None

    def read(
        self, rules: Rules, suffix: str, load: Callable[[Path], _Table], flag: str
    ) -> _Table | None:
        """Return a table that only `yahtzee build` stores, if it is there and is sound."""
        try:
            return load(path) if (path := self.existing(rules, suffix)) else None
        except TableError as error:
            warn(
                f"{error}. Solving this question instead; `yahtzee build {flag}` writes a new file"
            )
            return None


def read_or_warn(
    path: Path | None, rules: Rules, load: Callable[[Path], _Table], verb: str = "Solving"
) -> tuple[_Table | None, bool]:
    """Return the stored table if it is there and is sound, and whether a new one may replace it."""
    if path is None or not os.path.exists(path):
        return None, True
    try:
        table = load(path)
        if table.rules == rules:
            return table, True
        warn(f"{path} holds the table for other rules, {table.rules}. Rebuilding it")
    except NewerTableError as error:
        warn(f"{error}. {verb} in memory, and leaving the file as it is")
        return None, False
    except TableError as error:
        warn(f"{error}. Rebuilding it")
    return None, True


def table_file(table_format: str) -> FileKind:
    """Return the kind of file that holds a table of this format."""

    def is_in(path: Path) -> bool:
        try:
            stored_rules(path, table_format)
        except NewerTableError:
            raise OSError(
                "it is a table in a later format, which this release cannot read"
            ) from None
        except TableError:  # under a stored table's name, it is a damaged one
            return bool(re.fullmatch(_NAME, path.name)) and path.parent == tables_folder().resolve()
        return True

    return FileKind(table_format, is_in, TableError, (".h5", ".hdf5"))


def check_room(path: str | Path, size: int) -> None:
    """Raise `TableError` if the disk is too small. Other troubles show when the file is written."""
    with suppress(OSError, StopIteration):
        folder = next(filter(os.path.isdir, Path(os.path.expanduser(path)).absolute().parents))
        if (free := shutil.disk_usage(folder).free) < size:
            raise TableError(
                f"cannot write {path}: it takes {size / 1e6:,.0f} MB, and the disk has "
                f"{free / 1e6:,.0f} MB free"
            )


def store(write: Callable[[], None]) -> bool:
    """Write a table that was solved for a question, and return whether that worked."""
    try:
        write()
    except TableError as error:
        warn(f"{error}. Set YAHTZEE_TABLES to a writable folder to keep tables between runs")
        return False
    return True


def warn(message: str) -> None:
    warnings.warn(message, TableWarning, stacklevel=5)


def table_path(rules: RulesLike = "basic") -> Path:
    """Return where the table for these rules is stored, whether or not it is there yet.

    The file is named after what the rules say, so an edited rule set never meets an old table.
    """
    return stored_path(Rules.load(rules), ".h5")


def stored_path(rules: Rules, suffix: str) -> Path:
    return tables_folder() / f"{rules.preset or f'house-{rules.digest[:16]}'}{suffix}"


def tables_folder() -> Path:
    if named := os.environ.get("YAHTZEE_TABLES"):
        return Path(os.path.expanduser(named))
    source_root = Path(__file__).parents[3]
    if source_root.name == "solver" and (source_root.parent / "cython_ext").is_dir():
        return source_root.parent / "data"
    with NO_FORK:
        from platformdirs import user_cache_path

    return user_cache_path("yahtzee-solver", appauthor=False, opinion=False)


class StoredTable(NamedTuple):
    path: Path
    stem: str
    contents: str
    size: int
    rules: Rules | None  # None if the file cannot be read


def stored_tables() -> list[StoredTable]:
    """List the folder's tables, and none of the user's own files that may lie there."""
    found = []
    for path in sorted(tables_folder().glob("*.h5")):
        if (name := re.fullmatch(_NAME, path.name)) and path.is_file():
            rules = None
            with suppress(TableError):
                rules = stored_rules(path)
            contents = "learnt values" if rules and rules.columns else _CONTENTS[name[2]]
            found.append(StoredTable(path, name[1], contents, path.stat().st_size, rules))
    return found
