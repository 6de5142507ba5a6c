"""What a notebook shows of one result, as plain text that has yet to be escaped."""

from collections.abc import Collection, Sequence
from functools import singledispatch
from typing import NamedTuple


class Grid(NamedTuple):
    rows: Sequence[Sequence[str]]  # the first is the heading, and without a second nothing shows
    title: str = ""
    left: Collection[int] = (0,)  # the columns of words
    wrapped: Collection[int] = ()  # the columns of sentences
    bold: Collection[str] = ()  # the rows that begin with one of these
    folded: bool = False  # behind its title, until that is clicked


class Display(NamedTuple):
    title: str
    tables: Sequence[Grid]
    notes: Sequence[str] = ()


@singledispatch
def display(result: object) -> Display:
    raise NotImplementedError(type(result))
