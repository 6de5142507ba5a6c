"""The one way that the package writes a file: over its own kind only, and all at once or never."""

import filecmp
import os
import re
import stat
import time
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO, NamedTuple

from yahtzee_solver.errors import YahtzeeError, printable, quoted
from yahtzee_solver.lazy import NO_FORK

_DRAFT_NAME = re.compile(r"\..{1,40}\.[0-9a-f]{12}\.tmp", re.DOTALL)
_MOST_BYTES_SEARCHED = 2**22
_ENDINGS_OF_FORMATS = (
    ".csv .docx .gz .h5 .hdf5 .htm .html .jpg .json .md .npy .npz .parquet .pdf .pkl .png .py "
    ".svg .toml .txt .xlsx"
)
# Windows refuses to replace a file while a reader has it open, and most readers do not stay long.
_TRIES_TO_REPLACE = 501  # a hundred a second
_TRIES_TO_OPEN = 100 if os.name == "nt" else 0


class FileKind(NamedTuple):
    """What a writer writes. For a file of another kind, `is_in` is false or raises `ValueError`."""

    name: str
    is_in: Callable[[Path], object]
    error: type[YahtzeeError] = YahtzeeError
    endings: tuple[str, ...] = ()  # if there are any, a name that ends as another format is refused

    @staticmethod
    def marked(name: str, pattern: bytes, *endings: str) -> "FileKind":
        """Return the kind of file that has a match for this regular expression."""

        def has_mark(path: Path) -> object:
            with path.open("rb") as file:
                return re.search(pattern, file.read(_MOST_BYTES_SEARCHED))

        return FileKind(name, has_mark, endings=endings)


def check_output(path: str | os.PathLike[str], kind: FileKind, inputs: Iterable[str] = ()) -> Path:
    """Return the file that a write would replace, with its folder made, or raise `kind.error`.

    Every write checks this. Call it sooner to refuse before long work, or to protect `inputs`.
    """
    with _naming(path, kind):
        if "\0" in os.fspath(path):
            raise OSError("its name holds a null character")
        target = Path(os.path.realpath(os.path.expanduser(path)))
        if os.fspath(path).endswith(("/", os.sep)) or (target.exists() and not target.is_file()):
            raise OSError("it is not a regular file")
        if target.exists():
            _check_replaceable(target, kind, inputs)
        _check_ending(Path(path), kind)
        with suppress(FileExistsError):  # a file in the way is named next
            target.parent.mkdir(parents=True, exist_ok=True)
        if not (target.parent.is_dir() and os.access(target.parent, os.W_OK)):
            raise OSError(f"{target.parent} is not a folder that can be written")
        return target


def write_file(path: str | os.PathLike[str], kind: FileKind, content: bytes) -> None:
    with replacing(path, kind) as file:
        file.write(content)


@contextmanager
def replacing(path: str | os.PathLike[str], kind: FileKind) -> Iterator[BinaryIO]:
    """Yield a draft, which takes the place and permissions of `path` once it is on the disk."""
    target = check_output(path, kind)
    prefix = f".{target.name[:40]}."
    remove_abandoned_drafts(target.parent, prefix)
    draft = target.with_name(f"{prefix}{os.urandom(6).hex()}.tmp")
    # The lock is a file of its own, since Windows renames a draft only once it is closed.
    with _naming(path, kind), _locked(draft.with_suffix(".lock")):
        try:
            with draft.open("x+b") as file:
                with suppress(OSError):  # there is no old file, or the disk has no permissions
                    draft.chmod(stat.S_IMODE(target.stat().st_mode))
                yield file
                file.flush()
                os.fsync(file.fileno())
            _replace_between_readers(draft, target)
        finally:
            with suppress(OSError):
                draft.unlink()


def taking_turns(path: Path) -> AbstractContextManager[bool]:
    """Make others who would read, change and write this file wait."""
    return _locked(path.with_name(f".{path.name[:40]}.lock"))


def open_between_writers(path: Path) -> BinaryIO:
    """Open a file to read. Windows refuses that for a moment while a draft takes its place."""
    for _ in range(_TRIES_TO_OPEN):
        with suppress(PermissionError):
            return path.open("rb")
        time.sleep(0.01)
    return path.open("rb")


def remove_abandoned_drafts(folder: Path, prefix: str = ".") -> None:
    """Clear up after writers that were killed. A living one holds the lock of its draft."""
    for draft in folder.glob(".*.tmp"):
        if draft.name.startswith(prefix) and _DRAFT_NAME.fullmatch(draft.name):
            with suppress(OSError), _locked(draft.with_suffix(".lock"), wait=False) as is_held:
                if is_held:
                    draft.unlink()


def _check_ending(path: Path, kind: FileKind) -> None:
    ending = path.suffix.lower()
    if kind.endings and ending in _ENDINGS_OF_FORMATS.split() and ending not in kind.endings:
        remedy = f"end its name with {kind.endings[0]}"
        raise kind.error(f"{quoted(path.name)} cannot be written as {ending}; {remedy}")


def _check_replaceable(target: Path, kind: FileKind, inputs: Iterable[str]) -> None:
    for source in map(os.path.expanduser, inputs):
        if os.path.exists(source) and target.samefile(source):
            raise OSError(f"it is the input {source}; give the output another name")
    found = target.stat()
    # A rename heeds no permission of the file, and the system lets an administrator write any.
    if not (found.st_mode & stat.S_IWUSR and os.access(target, os.W_OK)):
        raise OSError("it is read-only")
    with suppress(ValueError):
        if not found.st_size or kind.is_in(target):
            return
    raise OSError(f"what it holds is no readable {kind.name}; give another name, or remove it")


@contextmanager
def _naming(path: object, kind: FileKind) -> Iterator[None]:
    """Turn the reason for a failed write into an error that names the file."""
    if not isinstance(path, str | os.PathLike):
        raise kind.error(f"found {quoted(path)}, expected the path of a file")
    try:
        yield
    except OSError as error:
        raise kind.error(printable(f"cannot write {path}: {error.strerror or error}")) from None


@contextmanager
def _locked(lock: Path, wait: bool = True) -> Iterator[bool]:
    """Yield whether the lock is held: another process may have it, or the disk may have none."""
    with NO_FORK:
        from filelock import FileLock

    with ExitStack() as held:
        is_held = False
        with suppress(OSError):
            held.enter_context(FileLock(lock).acquire(blocking=wait, poll_interval=0.005))
            is_held = True
        try:
            yield is_held
        finally:
            if is_held:
                with suppress(OSError):  # on Windows, filelock removes it
                    lock.unlink()


def _replace_between_readers(draft: Path, target: Path) -> None:
    for attempt in range(_TRIES_TO_REPLACE):
        with suppress(PermissionError):
            return os.replace(draft, target)
        with suppress(OSError):  # as when the same table is built again
            if attempt % 100 == 0 and filecmp.cmp(draft, target, shallow=False):
                return None
        time.sleep(0.01)
    raise OSError("access is denied; if another program has it open, close that first")
