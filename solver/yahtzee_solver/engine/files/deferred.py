"""Writing HDF5 without letting the library touch the disk."""

import io
from typing import TYPE_CHECKING, Any, BinaryIO

from numpy.typing import NDArray

if TYPE_CHECKING:
    import h5py


class DeferredWrites(io.RawIOBase):
    """A file that only notes what HDF5 writes where, so that Python does the real writing.

    HDF5 does not recover from a failed write, and this way it never meets one. The large arrays
    are not copied: HDF5 reserves their place and they go straight to the disk.
    """

    def __init__(self) -> None:
        self._pieces: list[tuple[int, bytes | memoryview]] = []
        self._position = self._size = 0

    def reserve(self, hdf5: "h5py.File", name: str, array: NDArray[Any]) -> "h5py.Dataset":
        import h5py

        options = h5py.h5p.create(h5py.h5p.DATASET_CREATE)
        options.set_alloc_time(h5py.h5d.ALLOC_TIME_EARLY)
        options.set_fill_time(h5py.h5d.FILL_TIME_NEVER)
        dataset = hdf5.create_dataset(name, array.shape, array.dtype, dcpl=options)
        if array.size:
            self._pieces.append((dataset.id.get_offset(), array.data))
        return dataset

    def write_to(self, file: BinaryIO) -> None:
        for position, piece in self._pieces:
            file.seek(position)
            file.write(piece)
        file.truncate(self._size)

    def write(self, piece: Any) -> int:
        self._pieces.append((self._position, bytes(piece)))
        self._position += len(piece)
        self._size = max(self._size, self._position)
        return len(piece)

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._position = offset + (0, self._position, self._size)[whence]
        return self._position

    def truncate(self, size: int | None = None) -> int:
        self._size = self._position if size is None else size
        return self._size
