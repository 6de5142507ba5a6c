"""What a notebook shows of one result, as plain text that has yet to be escaped."""

from collections.abc import Collection, Sequence
from typing import NamedTuple


class Table(NamedTuple):
    rows: Sequence[Sequence[str]]  # the first is the heading, and without a second nothing shows
    title: str = ""
    left: Collection[int] = (0,)  # the columns of words
    wrapped: Collection[int] = ()  # the columns of sentences
    bold: Collection[str] = ()  # the rows that begin with one of these
    folded: bool = False  # behind its title, until that is clicked


class View(NamedTuple):
    title: str
    tables: Sequence[Table]
    notes: Sequence[str] = ()
