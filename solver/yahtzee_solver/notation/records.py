"""The lines of a game record. docs/coach.md and docs/matches.md describe them."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from yahtzee_solver.errors import NotationError, RulesError, YahtzeeError, quoted
from yahtzee_solver.notation.accounting import Unread
from yahtzee_solver.notation.moves import VERB
from yahtzee_solver.notation.names import squash
from yahtzee_solver.notation.players import (
    checked_names,
    find_player,
    read_player,
    split_names,
    split_player,
)
from yahtzee_solver.notation.record_tables import read_record_table
from yahtzee_solver.notation.text import check_length, is_fence, tidy_text

_PADDING = " \t,;"
_HEADING = re.compile(r"[\"']?(rules|card)\b[\"'\s,;:=]*(.*)", re.IGNORECASE)
_PLAYERS = re.compile(r"\"?players\b[\"\s,;:=]*(.*)", re.IGNORECASE)
_SEATING = re.compile(r"\"?(card|first)\b[\"\s,;:=]*(.*)", re.IGNORECASE)
_WORD = re.compile(r"[^\W\d_]")


class Line(NamedTuple):
    number: int
    text: str  # without its comment
    player: str | None = None  # whom a match's line names


class Seating(NamedTuple):
    line: Line
    cards: dict[str, Line]  # every player's, in turn order
    first: str | None


class WrittenRecord(NamedTuple):
    rules: Line | list[Line] | None  # a name, or the lines of house rules
    card: Line
    rolls: list[Line]
    seating: Seating | None  # for a match
    unread: Sequence[Unread]  # a table's other columns


def split_record(text: str) -> WrittenRecord:
    if not isinstance(text, str):
        raise NotationError(f"found {quoted(text)}, expected the text of a game record")
    check_length(len(text))
    table = read_record_table(tidy_text(text).split("\n"))
    lines = list(_lines(table.lines))
    if not lines:
        raise NotationError("the record is empty, expected lines such as '11346 keep 34'")
    players = _take_players(lines)  # before the rules, or after them
    rules: Line | list[Line] | None = None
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
    if (players := players or _take_players(lines)) or len(table.players) > 1:
        with naming_line(line := players or Line(table.header, "")):
            names = split_names(players.text) if players else checked_names(table.players)
        seating, rolls = _split_match(line, names, lines)
        return WrittenRecord(rules, Line(0, ""), rolls, seating, table.unread)
    card = _after_heading("card", lines)
    return WrittenRecord(
        rules, card or Line(0, ""), lines[1:] if card else lines, None, table.unread
    )


def split_roll(text: str) -> tuple[str, str | None]:
    """Return a line's dice, and its move if it has one."""
    if heading := _HEADING.fullmatch(text):
        if squash(heading[1]) == "rules":
            raise NotationError("a record has one rules line, and it comes first")
        raise NotationError("a record has one card line, before the first roll")
    if _PLAYERS.fullmatch(text):
        raise NotationError("a record has one players line, before any card or roll")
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


def _lines(lines: list[str]) -> Iterator[Line]:
    for number, line in enumerate(lines, 1):
        content = line.partition("#")[0].strip().strip(_PADDING)
        if content.strip(_PADDING + "\"'") and not is_fence(content):
            yield Line(number, content)


def _take_players(lines: list[Line]) -> Line | None:
    """If the first line lists the players, remove it and return the list."""
    found = _PLAYERS.fullmatch(lines[0].text) if lines else None
    return Line(lines.pop(0).number, found[1]) if found else None


def _split_match(
    players: Line, names: tuple[str, ...], lines: list[Line]
) -> tuple[Seating, list[Line]]:
    cards, first, rolls = dict.fromkeys(names, Line(0, "")), None, []
    for line in lines:
        with naming_line(line):
            label, colon, _ = line.text.partition(":")
            # A player may be called Card Shark.
            heading = None if colon and find_player(label, names) else _SEATING.fullmatch(line.text)
            if heading is None:
                rolls.append(_players_roll(line, names))
            elif rolls:
                raise NotationError(f"a {heading[1].lower()} line comes before the first roll")
            elif heading[1].lower() == "first":
                if first:
                    raise NotationError("the record says twice who is first")
                first = read_player(heading[2], names)
            else:
                player, entries = split_player(heading[2], names)
                if player is None and ":" in entries:
                    read_player(entries.partition(":")[0], names)  # says who could be meant
                if player is None:
                    raise NotationError(f"expected whose card it is, as in 'card {names[0]}: ...'")
                if cards[player].number:
                    raise NotationError(f"found a second card for {quoted(player)}")
                cards[player] = Line(line.number, entries.strip('"'))
    return Seating(players, cards, first), rolls


def _players_roll(line: Line, names: tuple[str, ...]) -> Line:
    player, text = split_player(line.text, names)
    label, colon, _ = text.partition(":")
    is_heading = _HEADING.fullmatch(text) or _PLAYERS.fullmatch(text)
    if not (player or is_heading) and colon and _WORD.match(label) and not VERB.search(label):
        read_player(label, names)  # says who could be meant
    if player and not text:
        raise NotationError(f"expected dice and a move after {quoted(player)}, on the same line")
    return Line(line.number, text, player)


def _after_heading(word: str, lines: list[Line]) -> Line | None:
    """If the first line starts with this word, return the rest of it."""
    heading = _HEADING.fullmatch(lines[0].text) if lines else None
    return Line(lines[0].number, heading[2]) if heading and squash(heading[1]) == word else None
