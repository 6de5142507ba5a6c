"""Reading the small text files that people type, however their editor saved them."""

import os
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TypeVar

from yahtzee_solver.errors import NotationError, YahtzeeError, printable, quoted
from yahtzee_solver.limits import MAX_TEXT_BYTES

_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"]
_Parsed = TypeVar("_Parsed")


def parse_file(path: object, what: str, parse: Callable[[str], _Parsed]) -> _Parsed:
    """Return what `parse` makes of a file's text. An error names the file."""
    if not isinstance(path, str | os.PathLike):
        raise NotationError(f"found {quoted(path)}, expected the path of {what}")
    with naming(printable(str(path))):
        return parse(read_text(Path(os.path.expanduser(path))))


@contextmanager
def naming(place: str) -> Iterator[None]:
    """Say where an error was found, at the start of its message."""
    try:
        yield
    except YahtzeeError as error:
        raise type(error)(f"{place}: {error}") from None


def read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(MAX_TEXT_BYTES + 1)
    except (OSError, ValueError) as error:
        raise NotationError(f"cannot be read: {getattr(error, 'strerror', error)}") from None
    return decode_text(content)


def check_length(length: int) -> None:
    if length > MAX_TEXT_BYTES:
        raise NotationError(f"the text is over the limit of {MAX_TEXT_BYTES // 1024} KiB")


def decode_text(content: bytes) -> str:
    """Return the tidied text of a file's bytes, or raise `NotationError`."""
    from chardet import detect

    check_length(len(content))
    encoding = detect(content, include_encodings=_ENCODINGS, max_bytes=MAX_TEXT_BYTES)["encoding"]
    try:
        if encoding and "\0" not in (text := content.decode(encoding)):
            return tidy_text(text)
    except UnicodeDecodeError:  # it was cut off within a character
        pass
    raise NotationError("found binary data, expected text in UTF-8, UTF-16 or Windows-1252")


def is_fence(line: str) -> bool:
    """Whether the line opens or closes a Markdown code block, as in text pasted from a forum."""
    return re.fullmatch(r"```[a-z]*", line.strip()) is not None


def tidy_text(text: str) -> str:
    """Drop byte-order marks and end-of-file marks, and make line ends and spaces plain."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\ufeff", "").replace("\xa0", " ").rstrip("\x1a")
