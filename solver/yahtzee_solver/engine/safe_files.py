"""Replacing a file all at once or not at all."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from yahtzee_solver.errors import YahtzeeError, quoted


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
    """Yield a new file that takes the place of `path` once it is complete and on the disk."""
    target = check_replaceable(path)
    draft = target.with_name(f".{target.name[:40]}.{os.urandom(6).hex()}.tmp")
    try:
        with draft.open("x+b") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()


@contextmanager
def writing_errors(path: object, error_type: type[YahtzeeError]) -> Iterator[None]:
    """Turn the system's reason for a failed write into an error that names the file."""
    if not isinstance(path, str | os.PathLike):
        raise error_type(f"found {quoted(path)}, expected the path of a file")
    try:
        yield
    except OSError as error:
        raise error_type(f"cannot write {path}: {error.strerror or error}") from None
