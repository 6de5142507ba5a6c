"""The envelope of every table file: rules, named arrays, a format version and a checksum.

docs/file-format.md describes it. A file is trusted no further than it has been checked.
"""

import hashlib
import json
import os
import signal
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from threading import current_thread, main_thread
from typing import TYPE_CHECKING, Any, BinaryIO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.files.deferred import DeferredWrites
from yahtzee_solver.errors import NewerTableError, TableError, YahtzeeError, quoted
from yahtzee_solver.lazy import NO_FORK
from yahtzee_solver.rules.boxes import Pattern
from yahtzee_solver.rules.house_rules import fewest_keys
from yahtzee_solver.rules.presets import COLUMN_PRESETS, PRESETS, read_settings
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.safe_files import FileKind, open_between_writers, replacing

if TYPE_CHECKING:
    import h5py

NEWEST_VERSION = 5

_BASES_OF_VERSION_1 = ("basic", "official", "free-joker", "no-joker", "yatzy", "yacht")
# Superblock version 3 has a checksum on all its metadata. With older ones, a flipped bit can crash
# the HDF5 library, so such files never reach it.
_LIBRARY_VERSIONS = ("v110", "v110")
_SIGNATURE = b"\x89HDF\r\n\x1a\n\x03"
_TEXT_DATASET = "rules"
_LONGEST_TEXT = 2**20
_NOT_OURS = "it is not a yahtzee-solver table"


class Array(NamedTuple):
    values: NDArray[Any]
    axes: str
    is_in_checksum: bool = True


def layout_version(rules: Rules) -> int:
    """Return the version whose layout the manual promises for a table with every cell."""
    if rules.columns or rules.settings.base in COLUMN_PRESETS:
        return 5
    keys, base = _keys(rules), PRESETS[rules.settings.base].settings
    patterns = (box for box in rules.settings.boxes.values() if isinstance(box, Pattern))
    has_new_keys = any(box.colours or box.shared_face for box in patterns)
    if has_new_keys or rules.settings.lower_tiers or rules.settings.subtracting_boxes:
        return 4
    fits_version_1 = (
        rules.settings.base in _BASES_OF_VERSION_1
        and not keys.keys() & {"dice", "order", "remove", "labels"}
        and not keys["boxes"].keys() & base.boxes
        and not any(isinstance(rules.settings.boxes[name], Pattern) for name in keys["boxes"])
    )
    return 3 if rules.has_spare_rolls else 1 if fits_version_1 else 2


def write_file(
    path: str | os.PathLike[str],
    kind: FileKind,
    version: int,
    rules: Rules,
    arrays: Mapping[str, Array],
) -> None:
    """Write the rules and the arrays, each with the names of its axes, atomically."""
    described = {"name": rules.name, "boxes": rules.boxes, "settings": _keys(rules)}
    text = json.dumps(described).encode()
    arrays = {"points": Array(_points(rules), "box, roll"), **arrays}
    checksum = hashlib.sha256(text)
    with replacing(path, kind) as file:
        writes = DeferredWrites()
        with _hdf5(writes, "w", libver=_LIBRARY_VERSIONS) as hdf5:
            hdf5.create_dataset(_TEXT_DATASET, data=np.bytes_(text))
            for name, (array, axes, is_in_checksum) in arrays.items():
                stored = array.astype(array.dtype.newbyteorder("<"), copy=False)
                if is_in_checksum:
                    checksum.update(stored.data)
                writes.reserve(hdf5, name, stored).attrs["axes"] = np.bytes_(axes)
            hdf5.attrs["format"] = np.bytes_(kind.name)
            hdf5.attrs["format_version"] = np.int32(version)
            hdf5.attrs["checksum"] = np.bytes_(checksum.hexdigest())
        writes.write_to(file)


class Reader:
    """An open file whose envelope has been checked. Read the arrays in the order written."""

    def __init__(self, hdf5: "h5py.File", kind: str | None) -> None:
        self._hdf5 = hdf5
        found = self._attribute("format", "S")
        if not (isinstance(found, bytes) and found.startswith(b"yahtzee-solver ")):
            raise TableError(_NOT_OURS)
        if kind and found != kind.encode():
            raise TableError(f"it is a {found.decode()}, not a {kind}")
        self.version = found = self._attribute("format_version", "i")
        if isinstance(found, int) and found > NEWEST_VERSION:
            raise NewerTableError(
                f"its format version is {found}, and this release reads up to {NEWEST_VERSION}; "
                "upgrade yahtzee-solver"
            )
        if found not in range(1, NEWEST_VERSION + 1):
            raise TableError(f"its format version is {quoted(found)}, expected 1 or more")

        dataset = self._dataset(_TEXT_DATASET, ())
        if dataset.dtype.kind != "S" or dataset.dtype.itemsize > _LONGEST_TEXT:
            raise TableError("it is damaged: its rules are not text")
        text = bytes(dataset[()])
        self._checksum = hashlib.sha256(text)
        self.rules = _read_rules(text)
        points = _points(self.rules)
        if not np.array_equal(self.array("points", points.shape, "<i2"), points):
            raise TableError("it is damaged or outdated: its points do not match its rules")

    def array(self, name: str, shape: tuple[int, ...], dtype: str) -> NDArray[Any]:
        dataset = self._typed_dataset(name, shape, dtype)
        array = np.empty(shape, dtype)
        if array.size:
            dataset.read_direct(array)
        self._checksum.update(array.data)
        return array.astype(array.dtype.newbyteorder("="), copy=False)

    def has(self, name: str) -> bool:
        return self._hdf5.get(name, getlink=True) is not None

    def offset_of(self, name: str, shape: tuple[int, ...], dtype: str) -> int:
        """Return where an array starts in the file, for a caller that checks it itself."""
        offset: int | None = self._typed_dataset(name, shape, dtype).id.get_offset()
        if offset is None:
            raise TableError(f"it is damaged: {name} is not stored in one piece")
        return offset

    def verify(self) -> None:
        if self._attribute("checksum", "S") != self._checksum.hexdigest().encode():
            raise TableError("it is damaged: the checksum does not match its contents")

    def _attribute(self, name: str, kind: str) -> Any:
        if name not in self._hdf5.attrs:
            return None
        found = self._hdf5.attrs.get_id(name)
        is_plain = found.shape == () and found.dtype.kind == kind
        return self._hdf5.attrs[name].item() if is_plain else None

    def _typed_dataset(self, name: str, shape: tuple[int, ...], dtype: str) -> "h5py.Dataset":
        dataset = self._dataset(name, shape)
        if dataset.dtype != np.dtype(dtype):
            raise TableError(f"it is damaged: {name} holds {dataset.dtype}, expected {dtype}")
        return dataset

    def _dataset(self, name: str, shape: tuple[int, ...]) -> "h5py.Dataset":
        """Return a dataset that is in this file and has this shape. HDF5 itself checks neither."""
        import h5py

        if not isinstance(self._hdf5.get(name, getlink=True), h5py.HardLink):
            raise TableError(f"it is damaged: {name} is missing, or is a link")
        dataset = self._hdf5[name]
        if not isinstance(dataset, h5py.Dataset) or dataset.is_virtual or dataset.external:
            raise TableError(f"it is damaged: {name} is not an array stored in the file")
        if dataset.shape != shape:
            raise TableError(f"it is damaged: {name} has shape {dataset.shape}, expected {shape}")
        return dataset


@contextmanager
def reading(
    path: str | os.PathLike[str], kind: str | None, verify: bool = True
) -> Iterator[Reader]:
    """Yield a reader, and afterwards `verify` the checksum. Any failure is a `TableError`."""
    if not isinstance(path, str | os.PathLike):
        raise TableError(f"found {quoted(path)}, expected the path of a table file")
    try:
        with _opened(Path(os.path.expanduser(path))) as file:
            try:
                with _hdf5(file, "r") as hdf5:
                    reader = Reader(hdf5, kind)
                    yield reader
                    if verify:
                        reader.verify()
            except TableError:
                raise
            except (OSError, KeyError, ValueError, TypeError, RuntimeError, OverflowError) as error:
                problem = "truncated" if "truncated" in str(error) else "damaged"
                raise TableError(f"it is {problem}: HDF5 cannot read it") from None
    except TableError as error:
        raise type(error)(f"cannot load {os.fspath(path)}: {error}") from None


def stored_rules(path: Path, kind: str | None = None) -> Rules:
    """Return the rules of a table, by default of any kind, without reading its contents."""
    with reading(path, kind, verify=False) as reader:
        return reader.rules


@contextmanager
def _hdf5(file: object, mode: str, **options: object) -> Iterator["h5py.File"]:
    """Open the file with h5py, and hold off forks, since h5py imports modules as it works."""
    with NO_FORK, _ctrl_c_deferred():
        import h5py

        with h5py.File(file, mode, **options) as hdf5:
            yield hdf5


@contextmanager
def _ctrl_c_deferred() -> Iterator[None]:
    """Put off Ctrl-C until the block ends. Inside h5py, it is lost or leaves a mess."""
    if current_thread() is not main_thread() or not callable(signal.getsignal(signal.SIGINT)):
        yield
        return
    received: list[int] = []
    handler = signal.signal(signal.SIGINT, lambda number, frame: received.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, handler)
        if received:
            signal.raise_signal(signal.SIGINT)


def _opened(path: Path) -> BinaryIO:
    """Open a file that starts as ours do. Given a name, HDF5 would lock out other readers."""
    try:
        if not path.is_file():
            raise TableError("it is not a file" if path.exists() else "there is no such file")
        file = open_between_writers(path)
        signature = file.read(len(_SIGNATURE))
    except OSError as error:
        raise TableError(error.strerror) from None
    if signature != _SIGNATURE:
        file.close()
        if signature.startswith(b'{"format"'):
            raise TableError("a table in JSON is only for other programs; give one in HDF5")
        raise TableError("it is truncated" if _SIGNATURE.startswith(signature) else _NOT_OURS)
    return file


def _keys(rules: Rules) -> dict[str, Any]:
    return fewest_keys(rules.settings, PRESETS[rules.settings.base].settings)


def _points(rules: Rules) -> NDArray[np.int16]:
    return np.array(rules.payouts[0].by_roll, np.int16)


def _read_rules(text: bytes) -> Rules:
    try:
        stored = json.loads(text)
        name, keys = str(stored["name"]), stored["settings"]
        if name in PRESETS and keys == _keys(preset := Rules.load(name)):
            return preset  # whose points are tabulated already
        return Rules(read_settings(keys), name)
    except (YahtzeeError, ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise TableError("it is damaged: its rules cannot be read") from None
