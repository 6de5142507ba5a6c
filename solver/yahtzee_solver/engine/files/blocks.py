"""Values that stay in their file until a look-up needs them, and are checked block by block."""

import zlib
from collections.abc import Callable, Iterable
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver._native.batch import Batch
from yahtzee_solver._native.store import ValueStore
from yahtzee_solver.engine.average.values import ValueKind, Values
from yahtzee_solver.engine.threads import ProcessLock
from yahtzee_solver.errors import TableError
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.safe_files import open_between_writers

# Cards that differ only in their upper boxes share a block, so a look-up reads at most 15.
CARDS_PER_BLOCK = 64
# More positions than this touch most of a table, so a batch of them reads it all.
_FEW_ROWS = 1000

# Given a damaged table, it returns the right array.
Repair: TypeAlias = Callable[[Values, TableError], NDArray[Any]]


class Blocks(NamedTuple):
    """Where a table's values lie in its file, and the CRC-32 of each block of them."""

    path: Path
    offset: int
    checksums: NDArray[np.uint32]

    def read_into(self, values: NDArray[Any], blocks: list[int], edges: NDArray[np.int64]) -> None:
        """Copy some blocks from the file, or raise `TableError`. The file is not held open."""
        try:
            with open_between_writers(self.path) as file:
                for block in blocks:
                    part = values[edges[block] : edges[block + 1]]
                    file.seek(self.offset + int(edges[block]) * part.itemsize)
                    content = file.read(part.nbytes)
                    if len(content) < part.nbytes or zlib.crc32(content) != self.checksums[block]:
                        raise OSError("it is damaged: a block does not match its checksum")
                    part[:] = np.frombuffer(content, part.dtype.newbyteorder("<"))
        except OSError as error:
            raise TableError(f"cannot load {self.path}: {error.strerror or error}") from None


class StoredValues(Values):
    """Reads the blocks of a game in a free order as they are needed."""

    def __init__(
        self, rules: Rules, store: ValueStore, kind: ValueKind, file: Blocks, repair: Repair | None
    ) -> None:
        super().__init__(rules, store, kind=kind)
        self._file, self._repair, self._has_every_cell = file, repair, False
        self._edges = store.card_starts(CARDS_PER_BLOCK)
        self._blocks_a_flag = len(file.checksums) // rules.settings.table_shape()[0]
        self._is_read = np.zeros(len(file.checksums), np.bool_)
        self._is_surrounded = bytearray(len(file.checksums))
        self._unread_bytes, self._lock = self.array.nbytes, ProcessLock()

    @property
    def nbytes(self) -> int:  # type: ignore[override]
        return super().nbytes - self._unread_bytes

    def read_around(self, filled: int) -> None:
        block = filled // CARDS_PER_BLOCK
        if not self._is_surrounded[block]:
            around = {block | 1 << bit >> 1 for bit in range(self._blocks_a_flag.bit_length())}
            flags = range(0, len(self._is_read), self._blocks_a_flag)
            self._read(first + block for first in flags for block in around)
            self._is_surrounded[block] = True

    def read_following(self, filled: int) -> None:
        lower, blocks = filled // CARDS_PER_BLOCK, np.flatnonzero(~self._is_read)
        self._read(blocks[blocks & lower == lower].tolist())

    def batch(self, cards: NDArray[Any]) -> Batch:
        if len(cards) > _FEW_ROWS:
            self.read_all()
        else:
            for filled in set(map(int, cards)):
                self.read_around(filled & self.rules.all_filled)
        return super().batch(cards)

    def _read(self, wanted: Iterable[int]) -> None:
        with self._lock:
            if not (blocks := [block for block in wanted if not self._is_read[block]]):
                return
            try:
                self._file.read_into(self.array, blocks, self._edges)
                self._is_read[blocks] = True
            except TableError as error:
                if self._repair is None:
                    raise
                self.array[:], self._is_read[:] = self._repair(self, error), True
            unread = np.diff(self._edges)[~self._is_read]
            self._unread_bytes = int(unread.sum()) * self.array.itemsize


def checksums_of(array: NDArray[Any], edges: NDArray[np.int64]) -> NDArray[np.uint32]:
    """Return each block's CRC-32. `edges` has where each block begins, and then the size."""
    stored = array.astype(array.dtype.newbyteorder("<"), copy=False)
    return np.array([zlib.crc32(stored[a:b].data) for a, b in pairwise(edges)], np.uint32)
