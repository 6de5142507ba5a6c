"""The file of a table of expected points. docs/file-format.md describes both its versions."""

import os
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.files.blocks import Blocks, block_count, checksum, split_into_blocks
from yahtzee_solver.engine.files.envelope import Array, reading, version_for, write_file
from yahtzee_solver.engine.work import is_large
from yahtzee_solver.rules.rules import Rules


class ValueKind(NamedTuple):
    format: str
    suffix: str
    extra_bonus: float


AVERAGES = ValueKind("yahtzee-solver table", ".h5", 0)
# Paying a little more for the upper bonus raises a state's value by that much times the chance of
# earning it. This much is too small to change a decision, and large beside a value's rounding.
WITH_MORE_BONUS = ValueKind("yahtzee-solver bonus table", ".bonus.h5", 2.0**-22)

_AXES = "yahtzee_50, filled, upper"


def write_values(
    path: str | os.PathLike[str], kind: ValueKind, rules: Rules, values: NDArray[np.float64]
) -> None:
    version = 2 if is_large(rules) else version_for(rules)
    arrays = {"values": Array(values, _AXES, is_in_checksum=version == 1)}
    if version > 1:
        checksums = np.array([checksum(block) for block in split_into_blocks(values)], np.uint32)
        arrays["block_checksums"] = Array(checksums, "block")
    write_file(path, kind.format, version, rules, arrays)


def read_values(
    path: str | os.PathLike[str], kind: ValueKind
) -> tuple[Rules, NDArray[np.float64], Blocks | None]:
    """For a large table in blocks, the array comes back empty, with what fills it."""
    with reading(path, kind.format) as reader:
        rules, shape = reader.rules, reader.rules.settings.table_shape()
        if reader.version == 1:
            return rules, reader.array("values", shape, "<f8"), None
        offset = reader.offset_of("values", shape, "<f8")
        checksums = reader.array("block_checksums", (block_count(shape),), "<u4")
    values = np.zeros(shape)
    blocks = Blocks(Path(os.path.expanduser(path)).absolute(), offset, values, checksums)
    if is_large(rules):
        return rules, values, blocks
    blocks.read_all()
    return rules, values, None
