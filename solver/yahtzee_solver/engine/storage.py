"""The file of an expected-score table."""

import os

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.hdf5 import reading, write_file
from yahtzee_solver.engine.kernels import table_shape
from yahtzee_solver.game.rules import Rules

FORMAT = "yahtzee-solver table"
FORMAT_VERSION = 1


def write_table(path: str | os.PathLike[str], rules: Rules, values: NDArray[np.float64]) -> None:
    arrays = {"values": (values, "yahtzee_50, filled, upper")}
    write_file(path, FORMAT, FORMAT_VERSION, rules, arrays)


def read_table(path: str | os.PathLike[str]) -> tuple[Rules, NDArray[np.float64]]:
    with reading(path, FORMAT, FORMAT_VERSION) as reader:
        values = reader.array("values", table_shape(reader.rules), "<f8")
    return reader.rules, values
