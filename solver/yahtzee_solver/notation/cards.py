"""A scorecard as it is written, whether as text, a sheet or a dict. docs/cards.md has the forms."""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, TypeVar

from yahtzee_solver.errors import NotationError, PositionError, YahtzeeError, quoted
from yahtzee_solver.notation.card_lines import (
    BONUSES,
    BONUSES_IN_FULL,
    CardLine,
    Entry,
    read_line,
)
from yahtzee_solver.notation.marks import is_mark, read_mark
from yahtzee_solver.notation.names import BoxNames, plain_label
from yahtzee_solver.notation.text import tidy_text

_LONGEST = 20_000
_LONGEST_LINE = 2000
_MOST_WORDS = 1000
_UPPER_BOXES = 6
_Card = TypeVar("_Card")


class Sum(NamedTuple):
    line: str
    written: object
    meanings: tuple[str, ...]  # the lines of which it must equal one


class WrittenCard(NamedTuple):
    """The numbers are as they were given, for the rules to check."""

    points: dict[str, object]
    bonuses: dict[str, object]
    sums: list[Sum]
    dashes: list[str]  # the boxes whose zero was a dash


def read_card_text(text: str, names: BoxNames) -> WrittenCard:
    from yahtzee_solver.notation.entries import fields_of, read_entries

    text = _checked_text(text)
    # A plain list of filled boxes is one card, however its lines fall.
    with suppress(YahtzeeError):
        entries = list(read_entries(fields_of(text), names))
        if all(entry.mark is not None for entry in entries):
            return _gathered(entries, names)
    return only_card(read_sheet(text, names))


def read_sheet(text: str, names: BoxNames) -> dict[str, WrittenCard]:
    """Return each player's card, in the order of the columns."""
    from yahtzee_solver.notation.layouts import read_players

    players = read_players(_checked_text(text), names)
    return {player: _gathered(entries, names) for player, entries in players.items()}


def read_card_mapping(points: Mapping[Any, Any], names: BoxNames) -> WrittenCard:
    entries = []
    for key, value in points.items():
        line = CardLine(key, is_box=True) if key in names.labels else read_line(key, names)
        entries.append(Entry(line, read_mark(value) if _is_written(value) else value))
    return _gathered(entries, names)


def only_card(sheet: dict[str, _Card]) -> _Card:
    *others, last = sheet
    if others:
        raise NotationError(
            f"expected one card, but found the columns {', '.join(map(quoted, others))} and "
            f"{quoted(last)}; keep only one player's"
        )
    return sheet[last]


@contextmanager
def naming_player(player: str) -> Iterator[None]:
    try:
        yield
    except YahtzeeError as error:
        raise type(error)(f"column {quoted(player)}: {error}") from None


def write_card_text(points: dict[str, int], extra_yahtzees: int, names: BoxNames) -> str:
    entries = [f"{names.to_read_back(box)}={entry}" for box, entry in points.items()]
    if extra_yahtzees:
        line = f"extra {names.to_read_back('yahtzee')}s"
        entries.append(f"{BONUSES_IN_FULL if names.find(line) else line}={extra_yahtzees}")
    return ", ".join(entries)


def _is_written(value: object) -> bool:
    return isinstance(value, str) and is_mark(value)


def _checked_text(text: str) -> str:
    if len(text) > _LONGEST:
        raise NotationError(f"the card is over the limit of {_LONGEST:,} characters")
    text = tidy_text(text)
    if any(len(line) > _LONGEST_LINE for line in text.split("\n")):
        raise NotationError(f"a line of the card is over the limit of {_LONGEST_LINE:,} characters")
    if len(re.findall(r"[^\W\d_]+", text)) > _MOST_WORDS:
        raise NotationError(f"the card is over the limit of {_MOST_WORDS:,} words")
    return text


def _gathered(entries: list[Entry], names: BoxNames) -> WrittenCard:
    card = WrittenCard({}, {}, [], [])
    seen: set[CardLine] = set()
    for place, (line, mark) in enumerate(entries):
        sign = mark if isinstance(mark, str) else None
        label = names.labels[line.name] if line.is_box else plain_label(line.name)
        is_sum = not line.is_box and line.name not in BONUSES
        if line in seen and not is_sum:  # printed cards repeat their sums
            raise PositionError(f"{label} is on the card twice")
        seen.add(line)
        if mark is None or (sign == "-" and not line.is_box):
            continue
        if line.is_box:
            card.points[line.name] = 0 if sign in ("-", "x") else mark
            card.dashes.extend([line.name] if sign == "-" else [])
        elif sign:
            raise NotationError(f"found {quoted(sign)} for the {label}, expected a number")
        elif is_sum:
            card.sums.append(Sum(line.name, mark, _meanings(entries, place, names)))
        else:
            card.bonuses[line.name] = mark
    return card


def _meanings(entries: list[Entry], place: int, names: BoxNames) -> tuple[str, ...]:
    """Cards print a plain "Total" or "Subtotal" under each section, so its place tells which."""
    line = entries[place].line
    before, after = (
        [each.line for each in part] for part in (entries[:place], entries[place + 1 :])
    )
    is_under_upper = bool(before) and not _has_lower_box(before, names)
    if line.name == "total" and after and is_under_upper:
        return "total", "upper_total"
    is_summed_up = any(not each.is_box and each.name in ("total", "grand_total") for each in after)
    if (line.name == "total" and is_summed_up) or (
        line.name == "upper_subtotal" and line in before
    ):
        return line.name, "lower_total"
    return (line.name,)


def _has_lower_box(lines: Iterable[CardLine], names: BoxNames) -> bool:
    return any(line.is_box and names.index(line.name) >= _UPPER_BOXES for line in lines)
