"""The file of a duel from two empty cards."""

import os
from collections.abc import Callable

import numpy as np

from yahtzee_solver._native.duel import DuelIndex
from yahtzee_solver.engine.files.envelope import Array, layout_version, reading, write_file
from yahtzee_solver.engine.files.folder import table_file
from yahtzee_solver.engine.win.table import DuelTable
from yahtzee_solver.errors import TableError
from yahtzee_solver.rules.rules import Rules

FORMAT = "yahtzee-solver duel table"
SUFFIX = ".duel.h5"


def write_duel(path: str | os.PathLike[str], table: DuelTable) -> None:
    arrays = {
        "start": Array(table.index.start_of_each_pair(), "ply, state that moved, other state"),
        "chances": Array(table.chances, "start + need - lowest need"),
    }
    write_file(path, table_file(FORMAT), layout_version(table.rules), table.rules, arrays)


def read_duel(path: str | os.PathLike[str], plan: Callable[[Rules], DuelIndex]) -> DuelTable:
    """Read a file, and check its index against the one that `plan` works out from its rules."""
    with reading(path, FORMAT, verify=False) as reader:
        rules = reader.rules
    index = plan(rules)
    with reading(path, FORMAT) as reader:
        starts = index.start_of_each_pair()
        if reader.rules != rules or not np.array_equal(
            reader.array("start", starts.shape, "<i8"), starts
        ):
            raise TableError("it is damaged: start does not match its rules")
        return DuelTable(rules, 0.5, index, reader.array("chances", (index.size,), "<f4"))
