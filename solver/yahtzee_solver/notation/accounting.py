"""Nothing is dropped in silence. What a layout did not read is harmless, or is named in a note."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from yahtzee_solver.errors import joined, quoted
from yahtzee_solver.notation.card_lines import Entry
from yahtzee_solver.notation.marks import is_dice, is_mark, read_mark
from yahtzee_solver.notation.names import BoxNames
from yahtzee_solver.notation.words import squash


class Note(NamedTuple):
    finding: str
    remedy: str = ""  # what to type instead, which is no help in the page's grid

    def __str__(self) -> str:
        return f"{self.finding}. {self.remedy}" if self.remedy else self.finding


class Unread(NamedTuple):
    """A part of the text that gave no entry."""

    name: str  # a column's heading, or any other word that could be a player's name
    cells: Sequence[str] = ()  # what stands under it


class Layout(NamedTuple):
    players: dict[str, list[Entry]]
    unread: Sequence[Unread] = ()
    doubts: Sequence[Note] = ()  # where another reading holds up too


def account_for(unread: Iterable[Unread], names: BoxNames) -> Iterator[Note]:
    """Only a listed heading goes unmentioned, and only if its column could be nobody's card."""
    strangers = []
    for name, cells in unread:
        points = [cell for cell in cells if read_mark(cell) is not None and not is_dice(cell)]
        if points and all(map(is_mark, cells)):
            column = f"the column {quoted(name)}" if name else "a column with no heading"
            yield Note(f"{column}, which starts with {quoted(points[0])}, is not read")
        elif squash(name) and "aside" not in names.meanings(name):
            strangers.append(quoted(name))
    if strangers := list(dict.fromkeys(strangers)):
        verb = "are not read as players" if strangers[1:] else "is not read as a player"
        yield Note(f"{joined(strangers)} {verb}")
