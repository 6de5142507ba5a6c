"""The errors raised for what a user gave, and the helpers that word them."""

import operator
import re
import reprlib
from collections.abc import Iterable


class YahtzeeError(ValueError):
    """Something that the caller gave is wrong. Every error below is one of these."""


class NotationError(YahtzeeError):
    """Dice, a box name or other text could not be read."""


class RulesError(YahtzeeError):
    """A rule set is unknown, malformed or over a limit."""


class ColumnsError(RulesError):
    """What was asked for is worked out only for a plain card, and these rules have columns."""


class PositionError(YahtzeeError):
    """A position is impossible, or something that matters about it is missing."""


class MissingDetailError(PositionError):
    """The best play depends on a keyword that was left out. The command has its own name for it."""

    def __init__(self, problem: str, keyword: str, meaning: str) -> None:
        super().__init__(problem, keyword, meaning)
        self.problem, self.keyword, self.meaning = problem, keyword, meaning

    def __str__(self) -> str:
        return f"{self.problem}: give {self.keyword}, {self.meaning}"


class NoTotalError(PositionError):
    """A State was given where only a Scorecard will do."""


class IllegalMoveError(YahtzeeError):
    """The rules do not allow this move here."""


class PlayerError(YahtzeeError):
    """A player cannot be found, failed, moved illegally, or cannot be evaluated exactly."""


class TableError(YahtzeeError):
    """A table file cannot be read or written, or a table is for other rules."""


class NewerTableError(TableError):
    """The file is in a later format. It may be sound, so it must not be overwritten."""


class TooLargeError(YahtzeeError):
    """The answer would take more memory than is allowed, so no work was done on it."""

    def __init__(self, message: str, size: int = 0) -> None:
        super().__init__(message)
        self.size = size  # in bytes, where that is known


class StoppedError(YahtzeeError):
    """A solve was given up: the server is ending or is busy, or nobody waits for it."""


class TableWarning(UserWarning):
    """A stored table was rebuilt, or could not be stored. The answers are right regardless."""


class _Brief(reprlib.Repr):
    def repr_int(self, number: int, level: int) -> str:
        """Python refuses to write out thousands of digits."""
        return "a huge number" if number.bit_length() > 128 else repr(number)


_brief = _Brief()
_brief.maxstring = _brief.maxother = 60
# Controls, line breaks, marks that reorder text, and the halves of characters.
_UNPRINTABLE = r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]"


def quoted(found: object) -> str:
    """Show what was found on one short line, however large it is."""
    if getattr(found, "ndim", None) == 0 and hasattr(found, "item"):
        found = found.item()
    return _brief.repr(found).replace("\n", " ")


def printable(text: str) -> str:
    """Spell out the characters that a terminal would obey instead of showing."""
    if text.isprintable():
        return text
    return re.sub(_UNPRINTABLE, lambda found: ascii(found[0])[1:-1], text)


def joined(words: Iterable[str], conjunction: str = "and") -> str:
    *others, last = words
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def suggestion(word: str, known: Iterable[str]) -> str:
    """Return " (did you mean ...?)" if a known word is close, else nothing."""
    import difflib

    close = difflib.get_close_matches(word[:60].casefold(), list(known), n=1)
    return f" (did you mean {close[0]}?)" if close else ""


def counted(count: int, noun: str) -> str:
    plural = {"die": "dice", "box": "boxes"}.get(noun, f"{noun}s")
    return f"{count:,} {noun if count == 1 else plural}"


def whole_number(
    found: object, name: str, low: int, high: int, error: type[YahtzeeError] = YahtzeeError
) -> int:
    """Return `found` as an int if it is an integer from `low` to `high`, else raise `error`."""
    if not isinstance(found, bool):
        try:
            number = operator.index(found)  # type: ignore[arg-type]
        except TypeError:
            pass
        else:
            if low <= number <= high:
                return number
    raise error(f"{name} is {quoted(found)}, expected a whole number from {low:,} to {high:,}")
