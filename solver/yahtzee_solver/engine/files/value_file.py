"""The file of a table of expected points. docs/file-format.md describes its versions."""

import os
from pathlib import Path

import numpy as np

from yahtzee_solver.engine.average.solving import bytes_of, new_store, zeros_for
from yahtzee_solver.engine.average.values import ValueKind, Values
from yahtzee_solver.engine.files.blocks import (
    CARDS_PER_BLOCK,
    Blocks,
    Repair,
    StoredValues,
    checksums_of,
)
from yahtzee_solver.engine.files.envelope import Array, layout_version, reading, write_file
from yahtzee_solver.engine.files.folder import table_file
from yahtzee_solver.engine.work import is_large
from yahtzee_solver.errors import TableError

_AXES = "yahtzee_50, filled, upper"


def write_values(path: str | os.PathLike[str], values: Values) -> None:
    rules, store, array = values.rules, values.store, values.read_all()
    if store.is_whole:
        version = max(2 * is_large(rules), layout_version(rules))
        arrays = {"values": Array(array.reshape(store.cards.shape), _AXES, version == 1)}
    else:
        version = max(3, layout_version(rules))
        arrays = {
            "slots": Array(store.subtotal_slots(), "filled upper boxes, upper"),
            "values": Array(array, "slot", is_in_checksum=False),
        }
    if version > 1:
        checksums = checksums_of(array, store.card_starts(CARDS_PER_BLOCK))
        arrays["block_checksums"] = Array(checksums, "block")
    write_file(path, table_file(values.kind.format), version, rules, arrays)


def read_values(
    path: str | os.PathLike[str], kind: ValueKind, repair: Repair | None = None
) -> Values:
    """Open a table file. A large one is read as needed, and calls `repair` if it is damaged."""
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
            return Values(rules, store, reader.array("values", shape, "<f8").ravel(), kind)
        edges = store.card_starts(CARDS_PER_BLOCK)
        file = Blocks(
            Path(os.path.expanduser(path)).absolute(),
            reader.offset_of("values", shape, f"<f{bytes_of(store) // store.size}"),
            reader.array("block_checksums", (len(edges) - 1,), "<u4"),
        )
    if is_large(rules) and rules.order == "free":
        return StoredValues(rules, store, kind, file, repair)
    array = zeros_for(store)
    file.read_into(array, [*range(len(edges) - 1)], edges)
    return Values(rules, store, array, kind)
