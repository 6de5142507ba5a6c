"""Values that stay in their file until a look-up needs them, and are checked block by block."""

import zlib
from collections.abc import Callable, Iterable
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.threads import ProcessLock
from yahtzee_solver.errors import TableError

# Cards that differ only in their upper boxes share a block, so a look-up reads at most 15.
CARDS_PER_BLOCK = 64


def split_into_blocks(values: NDArray[np.float64]) -> list[NDArray[np.float64]]:
    cards = values.reshape(-1, values.shape[-1])
    return [cards[at : at + CARDS_PER_BLOCK] for at in range(0, len(cards), CARDS_PER_BLOCK)]


def block_count(shape: tuple[int, int, int]) -> int:
    return -(-shape[0] * shape[1] // CARDS_PER_BLOCK)


def checksum(block: NDArray[np.float64]) -> int:
    return zlib.crc32(block.astype("<f8", copy=False).data)


class Blocks:
    """Fills `array` from the file. `repair`, if it is set, fills all of it once damage is found.

    The file is not held open, so it can be replaced or removed on any system.
    """

    def __init__(
        self, path: Path, offset: int, array: NDArray[np.float64], checksums: NDArray[np.uint32]
    ) -> None:
        self.repair: Callable[[TableError], None] | None = None
        self._path, self._offset, self._checksums = path, offset, checksums
        self._cards = array.reshape(-1, array.shape[-1])
        self._yahtzee_states, self._card_count, _ = array.shape
        self._is_read = bytearray(len(checksums))
        self._is_surrounded = bytearray(len(checksums))
        self._lock = ProcessLock()

    @property
    def bytes_read(self) -> int:
        return self._is_read.count(1) * self._cards[:CARDS_PER_BLOCK].nbytes

    def read_around(self, filled: int) -> None:
        """Read a card of a free order, and every card with one more box filled."""
        block = filled // CARDS_PER_BLOCK
        if not self._is_surrounded[block]:
            per_state = self._card_count // CARDS_PER_BLOCK
            around = {block | 1 << bit >> 1 for bit in range(per_state.bit_length())}
            self._read(s * per_state + b for s in range(self._yahtzee_states) for b in around)
            self._is_surrounded[block] = True

    def read_all(self) -> None:
        if 0 in self._is_read:
            self._read(range(len(self._is_read)))

    def _read(self, blocks: Iterable[int]) -> None:
        with self._lock:
            try:
                self._read_and_check([block for block in blocks if not self._is_read[block]])
            except TableError as error:
                if self.repair is None:
                    raise
                self.repair(error)
                self._is_read = bytearray([1] * len(self._is_read))

    def _read_and_check(self, blocks: list[int]) -> None:
        if not blocks:
            return
        try:
            with self._path.open("rb") as file:
                for block in blocks:
                    first = block * CARDS_PER_BLOCK
                    cards = self._cards[first : first + CARDS_PER_BLOCK]
                    file.seek(self._offset + first * self._cards.strides[0])
                    content = file.read(cards.nbytes)
                    if len(content) < cards.nbytes or zlib.crc32(content) != self._checksums[block]:
                        raise OSError("it is damaged: a block does not match its checksum")
                    cards[:] = np.frombuffer(content, "<f8").reshape(cards.shape)
                    self._is_read[block] = True
        except OSError as error:
            raise TableError(f"cannot load {self._path}: {error.strerror or error}") from None
