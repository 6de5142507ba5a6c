"""The file of a target table from the empty card."""

import os
from collections.abc import Callable

import numpy as np

from yahtzee_solver._native.needs import NeedIndex
from yahtzee_solver.engine.files.envelope import Array, layout_version, reading, write_file
from yahtzee_solver.engine.files.folder import table_file
from yahtzee_solver.engine.target.size import points_ceiling, points_floor
from yahtzee_solver.engine.target.table import TargetTable
from yahtzee_solver.errors import TableError
from yahtzee_solver.game.state import State

FORMAT = "yahtzee-solver target table"
SUFFIX = ".targets.h5"


def write_targets(path: str | os.PathLike[str], table: TargetTable) -> None:
    ranges = table.needs.arrays()
    arrays = {
        "up_to": Array(np.array([table.need], np.int32), "one"),
        **{name: Array(ranges[name], "yahtzee_50, filled, upper") for name in ranges},
        "chances": Array(table.chances, "start + need - certain - 1"),
    }
    write_file(path, table_file(FORMAT), layout_version(table.root.rules), table.root.rules, arrays)


def read_targets(
    path: str | os.PathLike[str], plan: Callable[[State, int], NeedIndex]
) -> TargetTable:
    """Read a file, and check its index against the one that `plan` works out from its rules."""
    # Ctrl-C waits while a file is open, so the planning is done between two readings.
    with reading(path, FORMAT, verify=False) as reader:
        root = State(reader.rules)
        need = int(reader.array("up_to", (1,), "<i4")[0])
    if not points_floor(root) <= need <= points_ceiling(root):
        raise TableError(f"cannot load {path}: it is damaged: its targets go up to {need}")
    needs = plan(root, need)
    with reading(path, FORMAT) as reader:
        for name, expected in {"up_to": np.array([need], np.int32), **needs.arrays()}.items():
            dtype = f"<i{expected.itemsize}"
            if not np.array_equal(reader.array(name, expected.shape, dtype), expected):
                raise TableError(f"it is damaged: {name} does not match its rules")
        if reader.rules != root.rules:
            raise TableError("it was replaced while it was being read")
        return TargetTable(root, need, needs, reader.array("chances", (needs.size,), "<f4"))
