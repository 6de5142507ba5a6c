"""The lines of a game record. docs/cards.md describes them."""

import re
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager
from itertools import takewhile
from typing import NamedTuple

from yahtzee_solver.errors import NotationError, RulesError, quoted
from yahtzee_solver.limits import MAX_NAME_LENGTH, MAX_PLAYERS
from yahtzee_solver.notation.moves import VERB
from yahtzee_solver.notation.names import squash
from yahtzee_solver.notation.players import (
    checked_name,
    checked_names,
    find_player,
    read_player,
    split_names,
    split_player,
)
from yahtzee_solver.notation.record_tables import HEADING, read_record_table
from yahtzee_solver.notation.text import check_length, is_fence, naming, tidy_text

_MOST_TITLES, _LONGEST_TITLE = 20, 200
_PADDING = " \t,;"
_ROLL_NUMBER = re.compile(r"roll *(\d) *:\s*", re.IGNORECASE)
_NAME = re.compile(r'"?(?:player|name)"? *[:=,;\t][\s"]*+(.+?)"?', re.IGNORECASE)
_NAME_IN_COMMENT = re.compile(rf"(?m)^\W?# Player: (.{{1,{MAX_NAME_LENGTH}}}?)\s*?$")
_PLACES = {
    "rules": "and it comes first",
    "card": "before the first roll",
    "players": "before any card or roll",
}
_MARKDOWN_TITLE = re.compile(r"^#+ (?=[^\W\d]+(?: [^\W\d]+){0,2} *$)")
_WORD = re.compile(r"[^\W\d_]")


class Line(NamedTuple):
    number: int
    text: str  # without its comment
    player: str | None = None  # whom a match's line names
    cells: Mapping[str, str] = {}  # a row's other columns, by their meaning


class Seating(NamedTuple):
    line: Line
    cards: dict[str, Line]  # every player's, in turn order
    first: str | None


class WrittenRecord(NamedTuple):
    rules: Line | list[Line] | None  # a name, or the lines of house rules
    card: Line
    rolls: list[Line]
    seating: Seating | None  # for a match
    player: str | None  # for a game, if it says whose
    titles: list[Line]
    has_header: bool


def split_record(text: str) -> WrittenRecord:
    if not isinstance(text, str):
        raise NotationError(f"found {quoted(text)}, expected the text of a game record")
    check_length(len(text))
    written = tidy_text(text).split("\n")
    header, rows = read_record_table(written)
    if header > 1:
        written[0] = _MARKDOWN_TITLE.sub("", written[0])
    lines = list(_lines(written, rows))
    if not lines:
        raise NotationError("the record is empty, expected lines such as '11346 keep 34'")
    titles = list(takewhile(lambda line: _may_be_title(line, header), lines[:-1][:_MOST_TITLES]))
    del lines[: len(titles)]
    players = _take_heading("players", lines)  # before the rules, or after them
    rules: Line | list[Line] | None = None
    if named := _take_heading("rules", lines):
        rules = Line(named.number, named.text.strip("\"'"))
        if not named.text:
            end = next((at for at, line in enumerate(lines) if squash(line.text) == "end"), None)
            if end is None:
                raise RulesError(
                    f"line {named.number}: expected a name, "
                    "or house rules on the next lines and then 'end'"
                )
            rules, lines = lines[:end], lines[end + 1 :]
    if (games := _distinct("game", lines))[1:]:
        both = " and ".join(map(quoted, games[:2]))
        raise NotationError(f"found the games {both}, expected one; give each its own file")
    seated = _distinct("player", lines)
    if (players := players or _take_heading("players", lines)) or seated[1:]:
        with naming_line(line := players or Line(header, "")):
            names = split_names(players.text) if players else checked_names(seated)
        seating, rolls = _split_match(line, names, lines)
        return WrittenRecord(rules, Line(0, ""), rolls, seating, None, titles, bool(header))
    said = [checked_name(found[1]) for line in titles if (found := _NAME.fullmatch(line.text))]
    said += filter(str.isprintable, _NAME_IN_COMMENT.findall(text)[:1])
    player, card = _one_player(seated + said), _take_heading("card", lines) or Line(0, "")
    titles = [line for line in titles if not _NAME.fullmatch(line.text)]
    return WrittenRecord(rules, card, lines, None, player, titles, bool(header))


def split_roll(text: str, has_dice: bool = False) -> tuple[str, list[str], int | None]:
    """Return a line's dice, its moves, and the roll's number if it has one.

    A second move may follow an announcement. With `has_dice`, the line need not repeat them.
    """
    if (heading := HEADING.fullmatch(text)) and (place := _PLACES.get(heading[1].lower())):
        raise NotationError(f"a record has one {heading[1].lower()} line, {place}")
    number = None
    if numbered := _ROLL_NUMBER.match(text):
        number, text = int(numbered[1]), text[numbered.end() :]
    word = VERB.search(text) or _WORD.search(text)
    if word is None:
        return text, [], number
    if word.start() == 0 and not has_dice:
        raise NotationError(
            f"found {quoted(text)}, expected dice and a move, as in '11346 keep 34'"
        )
    second = VERB.search(text, word.end()) if word[0].lower() == "announce" else None
    moves = [text[word.start() : second.start()], text[second.start() :]] if second else []
    return text[: word.start()].rstrip(_PADDING + ":->"), moves or [text[word.start() :]], number


def naming_line(line: Line) -> AbstractContextManager[None]:
    return naming(f"line {line.number}")


def _lines(lines: list[str], rows: dict[int, dict[str, str]]) -> Iterator[Line]:
    for number, line in enumerate(lines, 1):
        content = line.partition("#")[0].strip().strip(_PADDING)
        is_drawn = is_fence(content) or (number == 1 and content.startswith("sep="))
        if content.strip(_PADDING + "\"'") and not is_drawn:
            yield Line(number, content, None, rows.get(number, {}))


def _may_be_title(line: Line, header: int) -> bool:
    if len(line.text) > _LONGEST_TITLE:
        return False
    is_above = line.number < header if header else _WORD.match(line.text.lstrip('"'))
    is_move = VERB.search(line.text) and not re.search(r"(?i)score ?(sheet|card)", line.text)
    heading = HEADING.match(line.text)
    return bool(is_above) and not (is_move or (heading and heading[1].lower() in _PLACES))


def _take_heading(word: str, lines: list[Line]) -> Line | None:
    """If the first line starts with this word, remove it and return the rest of it."""
    found = HEADING.fullmatch(lines[0].text) if lines else None
    return Line(lines.pop(0).number, found[2]) if found and found[1].lower() == word else None


def _distinct(meaning: str, lines: list[Line]) -> list[str]:
    found: list[str] = []
    for cell in filter(None, (line.cells.get(meaning) for line in lines)):
        if len(found) <= MAX_PLAYERS and not find_player(cell, found):
            found.append(cell)
    return found


def _one_player(names: list[str]) -> str | None:
    for name in names:
        if len(name) > MAX_NAME_LENGTH or not name.isprintable():
            checked_name(name)
        if not find_player(name, names[:1]):
            raise NotationError(f"the game is said to be {quoted(names[0])}'s and {quoted(name)}'s")
    return names[0] if names else None


def _split_match(
    players: Line, names: tuple[str, ...], lines: list[Line]
) -> tuple[Seating, list[Line]]:
    cards, first, rolls = dict.fromkeys(names, Line(0, "")), None, []
    for line in lines:
        with naming_line(line):
            label, colon, _ = line.text.partition(":")
            # A player may be called Card Shark.
            heading = None if colon and find_player(label, names) else HEADING.fullmatch(line.text)
            if heading is None or heading[1].lower() not in ("card", "first"):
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
    if "player" in line.cells:
        return line._replace(player=read_player(line.cells["player"], names))
    player, text = split_player(line.text, names)
    label, colon, _ = text.partition(":")
    is_heading = HEADING.fullmatch(text) or _ROLL_NUMBER.match(text)
    if not (player or is_heading) and colon and _WORD.match(label) and not VERB.search(label):
        read_player(label, names)  # says who could be meant
    if player and not text:
        raise NotationError(f"expected dice and a move after {quoted(player)}, on the same line")
    return line._replace(text=text, player=player)
