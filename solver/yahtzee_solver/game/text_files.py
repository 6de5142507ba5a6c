"""Reading the small text files that people type, however their editor saved them."""

import codecs
from pathlib import Path

from yahtzee_solver.errors import NotationError

MAX_TEXT_BYTES = 256 * 1024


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
    """Decode UTF-8, UTF-16 or Windows-1252, with any line ends."""
    check_length(len(content))
    for encoding in _likely_encodings(content):
        try:
            text = content.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return tidy_text(text)
    raise NotationError("found binary data, expected text in UTF-8 or UTF-16")


def tidy_text(text: str) -> str:
    """Drop byte-order marks and end-of-file marks, and make line ends and spaces plain."""
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\ufeff", "").replace("\xa0", " ").rstrip("\x1a")


def _likely_encodings(content: bytes) -> list[str]:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return ["utf-16"]
    if b"\0" in content[:2]:
        return ["utf-16-be" if content[0] == 0 else "utf-16-le"]
    return ["utf-8", "cp1252"]
