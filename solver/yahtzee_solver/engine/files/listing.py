"""What the folder of stored tables holds."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from yahtzee_solver.engine.files.envelope import stored_rules
from yahtzee_solver.engine.files.folder import tables_folder
from yahtzee_solver.errors import TableError
from yahtzee_solver.rules.presets import PRESETS
from yahtzee_solver.rules.rules import Rules

_NAME = re.compile(rf"({'|'.join(PRESETS)}|house-[0-9a-f]{{16}})(?:\.(targets|bonus|duel))?\.h5")
_CONTENTS = {None: "averages", "targets": "targets", "bonus": "bonus chances", "duel": "a duel"}


class StoredTable(NamedTuple):
    path: Path
    stem: str
    contents: str
    size: int
    rules: Rules | None  # None if the file cannot be read


def stored_tables() -> list[StoredTable]:
    """List only what the look-ups would store there: the folder may hold the user's own files."""
    found = []
    for path in sorted(tables_folder().glob("*.h5")):
        if (name := _NAME.fullmatch(path.name)) and path.is_file():
            rules = None
            with suppress(TableError):
                rules = stored_rules(path)
            found.append(StoredTable(path, name[1], _CONTENTS[name[2]], path.stat().st_size, rules))
    return found
