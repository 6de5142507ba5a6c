"""Players' names, and how a record says whose line it is."""

import re
import unicodedata
from collections.abc import Iterable, Sequence

from yahtzee_solver.errors import NotationError, counted, joined, printable, quoted
from yahtzee_solver.limits import MAX_NAME_LENGTH, MAX_PLAYERS
from yahtzee_solver.notation.text import tidy_text

_RESERVED = '#,;:="'  # a record's own punctuation


def checked_names(found: Iterable[object]) -> tuple[str, ...]:
    """Return the names of a match's players, if a record can hold them and tell them apart."""
    names = tuple(map(checked_name, found))
    if not 2 <= len(names) <= MAX_PLAYERS:
        raise NotationError(f"found {counted(len(names), 'player')}, expected 2 to {MAX_PLAYERS}")
    for place, name in enumerate(names):
        if find_player(name, names[:place]):
            raise NotationError(f"two players are called {quoted(name)}")
        if other := find_player(f"card {name}", names):
            raise NotationError(f"a record would take {quoted(other)} for {quoted(name)}'s card")
    return names


def find_player(text: str, names: Sequence[str]) -> str | None:
    """Case and spacing do not matter, unless they are all that tells two names apart."""
    if text in names:
        return text
    if len(text) > 4 * MAX_NAME_LENGTH:
        return None
    return next((name for name in names if _folded(name) == _folded(text)), None)


def read_player(text: object, names: Sequence[str]) -> str:
    if isinstance(text, str) and (name := find_player(text, names)):
        return name
    raise NotationError(
        f"found {quoted(text)}, expected the player {joined(map(quoted, names), 'or')}"
    )


def split_names(text: str) -> tuple[str, ...]:
    cells = (" ".join(cell.split()) for cell in re.split(r"[,;\t]", text.replace('"', "")))
    names = list(filter(None, cells))
    if len(names) < 2:
        raise NotationError(f"found {quoted(text)}, expected names with commas, as in 'Ann, Ben'")
    return checked_names(names)


def split_player(text: str, names: Sequence[str]) -> tuple[str | None, str]:
    """Return the player that a line starts with, if it does, and the rest of the line."""
    label, *rest = re.split(r"[:,;\t]", text, maxsplit=1)
    # A player may be called 1, but "1,1,3,4,6" is dice.
    is_label = not label.isdigit() or text[len(label) :].startswith(":")
    if is_label and (name := find_player(label, names)):
        return name, "".join(rest).lstrip(" \t,;")
    words = text.split(" ", MAX_NAME_LENGTH)
    for count in range(len(words) - 1, 0, -1):
        name = find_player(" ".join(words[:count]), names)
        if name and not name.isdigit():
            return name, " ".join(words[count:]).lstrip()
    return None, text


def checked_name(name: object) -> str:
    if not isinstance(name, str) or not 0 < len(name) <= MAX_NAME_LENGTH:
        raise NotationError(
            f"found {quoted(name)}, expected a player's name of 1 to {MAX_NAME_LENGTH} characters"
        )
    for sign in name:
        if sign in _RESERVED or printable(sign) != sign or tidy_text(sign) != sign:
            raise NotationError(
                f"the name {quoted(name)} has {quoted(sign)} in it, which a saved game cannot hold"
            )
    if name != " ".join(name.split()) or not _folded(name):
        raise NotationError(f"the name {quoted(name)} may have only single spaces, between words")
    return str(name)


def _folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).replace('"', "").casefold().split())
