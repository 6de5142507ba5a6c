"""The file of a whole-game target table."""

import os
from collections.abc import Callable

import numpy as np

from yahtzee_solver._native.spans import Spans
from yahtzee_solver.engine.hdf5 import reading, write_file
from yahtzee_solver.engine.target_table import TargetTable, plan_spans, points_range
from yahtzee_solver.errors import TableError
from yahtzee_solver.game.state import State

FORMAT = "yahtzee-solver target table"
FORMAT_VERSION = 1


def write_targets(path: str | os.PathLike[str], table: TargetTable) -> None:
    spans = {name: (a, "yahtzee_50, filled, upper") for name, a in table.spans.arrays().items()}
    arrays = {
        "up_to": (np.array([table.need], np.int32), "one"),
        **spans,
        "chances": (table.chances, "start + need - certain - 1"),
    }
    write_file(path, FORMAT, FORMAT_VERSION, table.root.rules, arrays)


def read_targets(
    path: str | os.PathLike[str], admit: Callable[[State, Spans], None]
) -> TargetTable:
    """The spans are worked out afresh and compared, so no index in the file is ever followed.

    `admit` sees the root and the spans before the chances are read, and may raise.
    """
    with reading(path, FORMAT, FORMAT_VERSION) as reader:
        root = State(reader.rules)
        need = int(reader.array("up_to", (1,), "<i4")[0])
        if not 0 <= need <= points_range(root)[1]:
            raise TableError(f"it is damaged: its targets go up to {need}")
        spans = plan_spans(root, need)
        for name, expected in spans.arrays().items():
            dtype = f"<i{expected.itemsize}"
            if not np.array_equal(reader.array(name, expected.shape, dtype), expected):
                raise TableError(f"it is damaged: {name} does not match its rules")
        admit(root, spans)
        chances = reader.array("chances", (spans.size,), "<f4")
    return TargetTable(root, need, spans, chances)
