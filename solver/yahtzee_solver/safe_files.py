"""Replacing a file all at once or not at all."""

import os
import re
import stat
import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from yahtzee_solver.errors import YahtzeeError, quoted

if sys.platform != "win32":
    import fcntl

_DRAFT_NAME = re.compile(r"\..{1,40}\.[0-9a-f]{12}\.tmp", re.DOTALL)
_SECONDS_TO_CLAIM = 60
# Windows refuses to replace a file while a reader has it open, and readers do not stay long.
_PAUSES_FOR_READERS = (0.01, 0.05, 0.2, 0.5, 1.0, 2.0)


def write_file(path: str | os.PathLike[str], content: bytes) -> None:
    with writing_errors(path, YahtzeeError), replacing(path) as file:
        file.write(content)


def check_replaceable(path: str | os.PathLike[str]) -> Path:
    """Return the file that a write would replace, with its folder made, or raise `OSError`."""
    if "\0" in os.fspath(path):
        raise OSError("its name holds a null character")
    target = Path(os.path.realpath(os.path.expanduser(path)))
    if os.fspath(path).endswith(("/", os.sep)) or (target.exists() and not target.is_file()):
        raise OSError("it is not a regular file")
    with suppress(FileExistsError):  # a file in the way gets a clearer error from the write
        target.parent.mkdir(parents=True)
    return target


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """Yield a new file that takes the place and permissions of `path` once it is on the disk."""
    target = check_replaceable(path)
    prefix = f".{target.name[:40]}."
    remove_abandoned_drafts(target.parent, prefix)
    draft = target.with_name(f"{prefix}{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("x+b") as file:
            with suppress(OSError):  # there is no old file, or the disk knows of no permissions
                draft.chmod(stat.S_IMODE(target.stat().st_mode))
            with suppress(OSError):  # nor may it know of locks, and then no draft is removed
                _claim(file)
            yield file
            file.flush()
            os.fsync(file.fileno())
            if sys.platform == "win32":
                file.close()
            _replace_between_readers(draft, target)
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def taking_turns(path: Path) -> Iterator[None]:
    """Make other writers wait. The lock is on the folder, since each write replaces the file."""
    with ExitStack() as held:
        if sys.platform != "win32":
            with suppress(OSError):  # the disk may know of no locks
                folder = os.open(path.parent, os.O_RDONLY | os.O_DIRECTORY)
                held.callback(os.close, folder)
                fcntl.flock(folder, fcntl.LOCK_EX)
        yield


def remove_abandoned_drafts(folder: Path, prefix: str = ".") -> None:
    """Clear up after writers that were killed."""
    with suppress(OSError):
        for name in os.listdir(folder):
            if name.startswith(prefix) and _DRAFT_NAME.fullmatch(name):
                _remove_if_unclaimed(folder / name)


@contextmanager
def writing_errors(path: object, error_type: type[YahtzeeError]) -> Iterator[None]:
    """Turn the system's reason for a failed write into an error that names the file."""
    if not isinstance(path, str | os.PathLike):
        raise error_type(f"found {quoted(path)}, expected the path of a file")
    try:
        yield
    except OSError as error:
        raise error_type(f"cannot write {path}: {error.strerror or error}") from None


def _claim(file: BinaryIO) -> None:
    """Lock a draft until it is closed or its writer dies. Windows does so for any open file."""
    if sys.platform != "win32":
        fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)


def _remove_if_unclaimed(draft: Path) -> None:
    with suppress(OSError):
        found = draft.lstat()
        is_just_opened = not found.st_size and found.st_mtime > time.time() - _SECONDS_TO_CLAIM
        if stat.S_ISREG(found.st_mode) and not is_just_opened:
            with draft.open("rb") as file:
                _claim(file)
            draft.unlink()


def _replace_between_readers(draft: Path, target: Path) -> None:
    for pause in _PAUSES_FOR_READERS:
        with suppress(PermissionError):
            return os.replace(draft, target)
        time.sleep(pause)
    return os.replace(draft, target)
