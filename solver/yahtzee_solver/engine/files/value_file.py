"""The file of a table of expected points. docs/file-format.md describes its versions."""

import os
from pathlib import Path
from typing import NamedTuple

import numpy as np

from yahtzee_solver.engine.average.values import Values, new_store
from yahtzee_solver.engine.files.blocks import CARDS_PER_BLOCK, Blocks, checksums_of
from yahtzee_solver.engine.files.envelope import Array, reading, version_for, write_file
from yahtzee_solver.engine.files.folder import table_file
from yahtzee_solver.engine.work import is_large
from yahtzee_solver.errors import TableError


class ValueKind(NamedTuple):
    format: str
    suffix: str
    extra_bonus: float
    contents: str


AVERAGES = ValueKind("yahtzee-solver table", ".h5", 0, "the averages")
# Paying a little more for the upper bonus raises a state's value by that much times the chance of
# earning it. This much is too small to change a decision, and large beside a value's rounding.
WITH_MORE_BONUS = ValueKind(
    "yahtzee-solver bonus table", ".bonus.h5", 2.0**-22, "the chances of the upper bonus"
)

_AXES = "yahtzee_50, filled, upper"


def write_values(path: str | os.PathLike[str], kind: ValueKind, values: Values) -> None:
    """All of them must have been read."""
    rules, store, array = values.rules, values.store, values.array
    if store.is_whole:
        version = max(2 * is_large(rules), version_for(rules))
        arrays = {"values": Array(array.reshape(store.cards.shape), _AXES, version == 1)}
    else:
        version = 3
        arrays = {
            "slots": Array(store.subtotal_slots(), "filled upper boxes, upper"),
            "values": Array(array, "slot", is_in_checksum=False),
        }
    if version > 1:
        checksums = checksums_of(array, store.card_starts(CARDS_PER_BLOCK))
        arrays["block_checksums"] = Array(checksums, "block")
    write_file(path, table_file(kind.format), version, rules, arrays)


def read_values(path: str | os.PathLike[str], kind: ValueKind) -> Values:
    """A large table in blocks is read as it is needed."""
    with reading(path, kind.format) as reader:
        rules, is_whole = reader.rules, reader.version < 3 or not reader.has("slots")
        if is_whole and rules.has_spare_rolls:
            raise TableError("it is damaged: slots is missing")
        store = new_store(rules, 0, is_whole)
        shape = store.cards.shape if is_whole else (store.size,)
        if not is_whole:
            slots = store.subtotal_slots()
            if not np.array_equal(reader.array("slots", slots.shape, "i1"), slots):
                raise TableError("it is damaged: slots does not match its rules")
        if reader.version == 1:
            values = Values(rules, store, reader.array("values", shape, "<f8").ravel())
        else:
            values, edges = Values(rules, store), store.card_starts(CARDS_PER_BLOCK)
            offset = reader.offset_of("values", shape, f"<f{values.array.itemsize}")
            checksums = reader.array("block_checksums", (len(edges) - 1,), "<u4")
            place, flags = (
                Path(os.path.expanduser(path)).absolute(),
                rules.settings.table_shape()[0],
            )
            values.blocks = Blocks(place, offset, values.array, edges, checksums, flags)
    values.extra_bonus = kind.extra_bonus
    if not is_large(rules) or rules.order == "forced":
        values.read_all()
        values.blocks = None
    return values
