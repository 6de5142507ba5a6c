"""The folder of stored tables."""

import os
from pathlib import Path

from platformdirs import user_cache_path

from yahtzee_solver.rules.rules import Rules, RulesLike


def table_path(rules: RulesLike = "basic") -> Path:
    """Return where the table for these rules is stored, whether or not it is there yet.

    The file is named after what the rules say, so an edited rule set never meets an old table.
    """
    return stored_path(Rules.load(rules), ".h5")


def stored_path(rules: Rules, suffix: str) -> Path:
    by_digest = tables_folder() / f"house-{rules.digest[:16]}{suffix}"
    # House rules may have been stored before a preset came to score like them.
    if rules.preset is None or os.path.exists(by_digest):
        return by_digest
    return by_digest.with_name(f"{rules.preset}{suffix}")


def tables_folder() -> Path:
    if named := os.environ.get("YAHTZEE_TABLES"):
        return Path(os.path.expanduser(named))
    source_root = Path(__file__).parents[3]
    if source_root.name == "solver" and (source_root.parent / "cython_ext").is_dir():
        return source_root.parent / "data"
    return user_cache_path("yahtzee-solver", appauthor=False, opinion=False)
