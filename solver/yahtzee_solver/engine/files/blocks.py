"""Values that stay in their file until a look-up needs them, and are checked block by block."""

import zlib
from collections.abc import Callable, Iterable
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.threads import ProcessLock
from yahtzee_solver.errors import TableError

# Cards that differ only in their upper boxes share a block, so a look-up reads at most 15.
CARDS_PER_BLOCK = 64


def checksums_of(array: NDArray[Any], edges: NDArray[np.int64]) -> NDArray[np.uint32]:
    """`edges` has where each block begins, and then the size."""
    stored = array.astype(array.dtype.newbyteorder("<"), copy=False)
    return np.array([zlib.crc32(stored[a:b].data) for a, b in pairwise(edges)], np.uint32)


class Blocks:
    """Fills `array` from the file. `repair`, if it is set, fills all of it once damage is found.

    The file is not held open, so it can be replaced or removed on any system.
    """

    def __init__(
        self,
        path: Path,
        offset: int,
        array: NDArray[Any],
        edges: NDArray[np.int64],
        checksums: NDArray[np.uint32],
        flags: int,
    ) -> None:
        self.repair: Callable[[TableError], None] | None = None
        self.bytes_read = 0
        self._path, self._offset, self._array = path, offset, array
        self._edges, self._checksums = edges, checksums
        self._blocks_a_flag = len(checksums) // flags
        self._is_read = bytearray(len(checksums))
        self._is_surrounded = bytearray(len(checksums))
        self._lock = ProcessLock()

    def read_around(self, filled: int) -> None:
        """Read a card of a free order, and every card with one more box filled."""
        block = filled // CARDS_PER_BLOCK
        if not self._is_surrounded[block]:
            around = {block | 1 << bit >> 1 for bit in range(self._blocks_a_flag.bit_length())}
            flags = range(0, len(self._is_read), self._blocks_a_flag)
            self._read(first + block for first in flags for block in around)
            self._is_surrounded[block] = True

    def read_following(self, filled: int) -> None:
        """Read every card that can follow this one."""
        lower, blocks = filled // CARDS_PER_BLOCK, np.flatnonzero(np.equal(self._is_read, 0))
        self._read(blocks[blocks & lower == lower].tolist())

    def _read(self, blocks: Iterable[int]) -> None:
        with self._lock:
            try:
                self._read_and_check([block for block in blocks if not self._is_read[block]])
            except TableError as error:
                if self.repair is None:
                    raise
                self.repair(error)
                self._is_read = bytearray([1] * len(self._is_read))
                self.bytes_read = self._array.nbytes

    def _read_and_check(self, blocks: list[int]) -> None:
        if not blocks:
            return
        try:
            with self._path.open("rb") as file:
                for block in blocks:
                    start, stop = self._edges[block : block + 2]
                    values = self._array[start:stop]
                    file.seek(self._offset + int(start) * values.itemsize)
                    content = file.read(values.nbytes)
                    if (
                        len(content) < values.nbytes
                        or zlib.crc32(content) != self._checksums[block]
                    ):
                        raise OSError("it is damaged: a block does not match its checksum")
                    values[:] = np.frombuffer(content, values.dtype.newbyteorder("<"))
                    self._is_read[block] = True
                    self.bytes_read += values.nbytes
        except OSError as error:
            raise TableError(f"cannot load {self._path}: {error.strerror or error}") from None
