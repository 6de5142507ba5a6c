"""A scorecard as it is written, whether as text, a sheet or a dict. docs/cards.md has the forms.

A card is read rightly or refused. Where two readings hold up, the error says how to write each.
"""

import re
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, NamedTuple

from yahtzee_solver.errors import NotationError, PositionError, joined, quoted
from yahtzee_solver.notation.card_lines import (
    BONUSES,
    BONUSES_IN_FULL,
    CardLine,
    Entry,
    check_remark,
    read_line,
)
from yahtzee_solver.notation.column_names import read_column
from yahtzee_solver.notation.entries import DASHES, BoxListError, read_plain_list
from yahtzee_solver.notation.marks import is_mark, read_mark
from yahtzee_solver.notation.names import BoxNames, plain_label, squash
from yahtzee_solver.notation.text import tidy_text

_LONGEST = 20_000
_LONGEST_LINE = 2000
_MOST_WORDS = 1000
_UPPER_BOXES = 6
_STROKES = {"-": "dash", "/": "slash"}  # a zero to most, and an open box to some
_COMMENT = re.compile(r"(?m)^ *(?:#+|//) *([^\W\d].*)")
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six")


class Sum(NamedTuple):
    line: str
    written: object
    meanings: tuple[str, ...]  # the lines of which it must equal one


class WrittenCard(NamedTuple):
    """The numbers are as they were given, for the rules to check."""

    points: dict[str, object]
    bonuses: dict[str, object]
    sums: list[Sum]
    notes: list[str]  # on what was left out, which could not have changed the card
    titles: list[str]  # which may name a game
    columns: Mapping[str, "WrittenCard"] = {}  # under rules with columns, these have the entries

    @staticmethod
    def empty(columns: Mapping[str, "WrittenCard"] | None = None) -> "WrittenCard":
        return WrittenCard({}, {}, [], [], [], columns or {})


def read_card_text(text: str, names: BoxNames) -> WrittenCard:
    """Return the one card in the text. No text at all is an empty card."""
    if not text.strip():
        return WrittenCard.empty()
    return read_sheet(text, names, wants_one_card=True).popitem()[1]


def read_sheet(text: str, names: BoxNames, wants_one_card: bool = False) -> dict[str, WrittenCard]:
    """Return each player's card, in the order of the columns. The first carries the notes."""
    text, left_out, titles = _checked_text(text, names), list[str](), list[str]()
    players = {"player 1": [] if names.columns else read_plain_list(text, names)}
    if not players["player 1"]:
        from yahtzee_solver.notation.layouts import read_layout

        try:
            players = read_layout(
                text, names, wants_one_card or bool(names.columns), left_out, titles
            )
        except NotationError as error:
            if all(word.isalpha() and not is_mark(word) for word in re.findall(r"[^\s,_]+", text)):
                with suppress(NotationError):  # "ls chance", as --open takes it
                    error = BoxListError.of(boxes) if (boxes := names.read_many(text)) else error
            raise error from None
    if wants_one_card and len(players) > 1 and not names.columns:
        raise NotationError(
            f"expected one card, but found the columns {joined(map(quoted, players))}; "
            "keep only one player's"
        )
    _check_strokes([entry for entries in players.values() for entry in entries], names)
    cards = {player: _gathered(entries, names) for player, entries in players.items()}
    if names.columns:
        cards = {"player 1": WrittenCard.empty(cards)}
    (first := next(iter(cards.values()))).titles.extend(titles)
    if left_out:
        listed = joined(map(quoted, dict.fromkeys(left_out)))
        first.notes.append(f"left out, as no part of a card: {listed}")
    return cards


def read_card_mapping(points: Mapping[Any, Any], names: BoxNames) -> WrittenCard:
    if not names.columns:
        return _read_mapping(points, names)
    columns = {}
    for key, entries in points.items():
        if not isinstance(entries, Mapping):
            example = {next(iter(names.columns)): {"ones": 3}}
            raise PositionError(f"found {quoted({key: entries})}, expected a form like {example}")
        if (column := read_column(key, names)) in columns:
            raise PositionError(f"the column {plain_label(column)} is on the card twice")
        columns[column] = _read_mapping(entries, names)
    return WrittenCard.empty(columns)


def _read_mapping(points: Mapping[Any, Any], names: BoxNames) -> WrittenCard:
    entries = []
    for key, value in points.items():
        line = CardLine(key, is_box=True) if key in names.labels else read_line(key, names)
        is_written = isinstance(value, str) and is_mark(value)
        entries.append(Entry(line, read_mark(value) if is_written else value, key))
    _check_strokes(entries, names)
    return _gathered(entries, names)


def write_card_text(points: dict[str, int], extra_yahtzees: int, names: BoxNames) -> str:
    entries = [f"{names.to_read_back(box)}={entry}" for box, entry in points.items()]
    if extra_yahtzees:
        line = f"extra {names.to_read_back('yahtzee')}s"
        entries.append(f"{BONUSES_IN_FULL if names.find(line) else line}={extra_yahtzees}")
    return ", ".join(entries)


def _checked_text(text: str, names: BoxNames) -> str:
    if len(text) > _LONGEST:
        raise NotationError(f"the card is over the limit of {_LONGEST:,} characters")
    text = re.sub("[│┃║┆┇┊┋╎╏]", "|", tidy_text(text))  # the uprights of a drawn frame
    if any(len(line) > _LONGEST_LINE for line in text.split("\n")):
        raise NotationError(f"a line of the card is over the limit of {_LONGEST_LINE:,} characters")
    if len(re.findall(r"[^\W\d_]+", text)) > _MOST_WORDS:
        raise NotationError(f"the card is over the limit of {_MOST_WORDS:,} words")
    for line in _COMMENT.findall(text):
        if read_plain_list(line, names) and not re.search(r"\d{4}", line):  # which is a year
            raise NotationError(f"{quoted(line)} is marked as a comment; remove it, or its mark")
    for box, label in names.labels.items():
        if re.search("[,;:=|]", label):  # which would split the label in two
            plain = names.to_read_back(box)
            text = re.sub(rf"(?i)(?<!\w){re.escape(label)}(?!\w)", plain, text)
    return text


def _check_strokes(entries: list[Entry], names: BoxNames) -> None:
    """A stroke is a zero only where open boxes are blank, and no dash leads up to the points."""
    boxes = [entry for entry in entries if entry.line.is_box]
    has_blank = any(entry.mark is None for entry in boxes)
    if not has_blank or any(entry.name.endswith(DASHES) for entry in boxes):
        for line, mark, *_ in boxes:
            if isinstance(mark, str) and mark in _STROKES:
                box = names.to_read_back(line.name) if line.name in names.labels else line.name
                zero = (
                    "its points" if names.printed(line.name).sign < 0 else f"'{box}=0' for a zero"
                )
                raise NotationError(
                    f"the {_STROKES[mark]} for {box} may be a zero or an open box; "
                    f"write {zero}, or leave it empty if it is open"
                )
    for line, mark, name, _ in boxes:
        if mark and name.endswith(DASHES) and not names.printed(line.name).sign:
            raise NotationError(f"the dash in {quoted(name)} may be a minus; write = in its place")


def _gathered(entries: list[Entry], names: BoxNames) -> WrittenCard:
    entries = [_settled(entry, entries, names) for entry in entries]
    _check_number_words(entries, names)
    card = WrittenCard.empty()
    seen: set[CardLine] = set()
    for place, (line, mark, name, _) in enumerate(entries):
        check_remark(name, line, names)
        sign = mark if isinstance(mark, str) else None
        label = names.labels[line.name] if line.is_box else plain_label(line.name)
        is_sum = not line.is_box and line.name not in BONUSES
        if line in seen and not is_sum:  # printed cards repeat their sums
            raise PositionError(f"{label} is on the card twice")
        seen.add(line)
        if mark is None or (sign in _STROKES and not line.is_box):
            continue
        if line.is_box:
            card.points[line.name] = 0 if sign in (*_STROKES, "x") else mark
        elif sign:
            raise NotationError(f"found {quoted(sign)} for the {label}, expected a number")
        elif is_sum:
            card.sums.append(Sum(line.name, mark, _meanings(entries, place, names)))
        else:
            card.bonuses[line.name] = mark
    return card


def _settled(entry: Entry, entries: list[Entry], names: BoxNames) -> Entry:
    """A name that could mean two boxes means the one that the card has no other line for."""
    name, is_box = entry.line
    if not is_box or name in names.labels:
        return entry
    left = set(names.translations(name)) - {other.line.name for other in entries}
    return entry._replace(line=CardLine(left.pop() if len(left) == 1 else names.read(name), True))


def _check_number_words(entries: list[Entry], names: BoxNames) -> None:
    """Some apps write "four" for four of a kind, and others for the fours."""
    words = [
        (entry, names.find(f"{squash(entry.name)} of a kind"))
        for entry in entries
        if squash(entry.name) in _NUMBER_WORDS and squash(entry.name) not in names.own_spellings
    ]
    on_card = {entry.line.name for entry in entries}
    if all(other and other not in on_card for _, other in words):  # else the card shows which
        for (line, mark, name, _), other in words:
            pay = names.printed(other).pay if other else None
            if other and mark is not None and not (pay and type(mark) is int and mark % pay):
                either = (f"'{names.to_read_back(box)}'" for box in (line.name, other))
                raise NotationError(f"{quoted(name)} may mean {joined(either, 'or')}; write which")


def _meanings(entries: list[Entry], place: int, names: BoxNames) -> tuple[str, ...]:
    """Cards print a plain "Total" or "Subtotal" under each section, so its place tells which."""
    line = entries[place].line
    before, after = (
        [each.line for each in part] for part in (entries[:place], entries[place + 1 :])
    )
    has_lower_box = any(each.is_box and names.index(each.name) >= _UPPER_BOXES for each in before)
    if line.name == "total" and before and after and not has_lower_box:
        return "total", "upper_total"
    is_summed_up = any(not each.is_box and each.name in ("total", "grand_total") for each in after)
    if (line.name == "total" and is_summed_up) or (
        line.name == "upper_subtotal" and line in before
    ):
        return line.name, "lower_total"
    return (line.name,)
