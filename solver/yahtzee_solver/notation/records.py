"""The lines of a game record. docs/coach.md describes them."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from yahtzee_solver.errors import NotationError, RulesError, YahtzeeError, quoted
from yahtzee_solver.notation.moves import VERB
from yahtzee_solver.notation.names import squash
from yahtzee_solver.notation.record_tables import without_table
from yahtzee_solver.notation.text import check_length, is_fence, tidy_text

_PADDING = " \t,;"
_HEADING = re.compile(r"[\"']?(rules|card)\b[\"'\s,;:=]*(.*)", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]")


class Line(NamedTuple):
    number: int
    text: str  # without its comment


class WrittenRecord(NamedTuple):
    rules: Line | list[Line]  # a name, or the lines of house rules
    card: Line
    rolls: list[Line]


def split_record(text: str) -> WrittenRecord:
    check_length(len(text))
    lines = list(_lines(text))
    if not lines:
        raise NotationError("the record is empty, expected lines such as '11346 keep 34'")
    rules: Line | list[Line] = Line(0, "basic")
    if named := _after_heading("rules", lines):
        rules, lines = Line(named.number, named.text.strip("\"'")), lines[1:]
        if not named.text:
            end = next((at for at, line in enumerate(lines) if squash(line.text) == "end"), None)
            if end is None:
                raise RulesError(
                    f"line {named.number}: expected a name, "
                    "or house rules on the next lines and then 'end'"
                )
            rules, lines = lines[:end], lines[end + 1 :]
    card = _after_heading("card", lines)
    return WrittenRecord(rules, card or Line(0, ""), lines[1:] if card else lines)


def split_roll(text: str) -> tuple[str, str | None]:
    """Return a line's dice, and its move if it has one."""
    if heading := _HEADING.fullmatch(text):
        if squash(heading[1]) == "rules":
            raise NotationError("a record has one rules line, and it comes first")
        raise NotationError("a record has one card line, before the first roll")
    word = VERB.search(text) or _WORD.search(text)
    if word is None:
        return text, None
    if word.start() == 0:
        raise NotationError(
            f"found {quoted(text)}, expected dice and a move, as in '11346 keep 34'"
        )
    return text[: word.start()].rstrip(_PADDING + ":->"), text[word.start() :]


@contextmanager
def naming_line(line: Line) -> Iterator[None]:
    try:
        yield
    except YahtzeeError as error:
        raise type(error)(f"line {line.number}: {error}") from None


def _lines(text: str) -> Iterator[Line]:
    for number, line in enumerate(without_table(tidy_text(text).split("\n")), 1):
        content = line.partition("#")[0].strip().strip(_PADDING)
        if content.strip(_PADDING + "\"'") and not is_fence(content):
            yield Line(number, content)


def _after_heading(word: str, lines: list[Line]) -> Line | None:
    """If the first line starts with this word, return the rest of it."""
    heading = _HEADING.fullmatch(lines[0].text) if lines else None
    return Line(lines[0].number, heading[2]) if heading and squash(heading[1]) == word else None
