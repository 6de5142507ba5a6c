"""A scorecard as it is written, whether as text, a sheet or a dict. docs/cards.md has the forms."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

from yahtzee_solver.errors import NotationError, PositionError, YahtzeeError, joined, quoted
from yahtzee_solver.notation.accounting import Layout, Note, account_for
from yahtzee_solver.notation.card_lines import (
    BONUSES,
    BONUSES_IN_FULL,
    CardLine,
    Entry,
    read_line,
)
from yahtzee_solver.notation.marks import is_mark, read_mark
from yahtzee_solver.notation.names import BoxNames, plain_label, squash
from yahtzee_solver.notation.text import tidy_text

_LONGEST = 20_000
_LONGEST_LINE = 2000
_MOST_WORDS = 1000
_UPPER_BOXES = 6
_STROKES = {"-": "dash", "/": "slash"}  # a zero to most, and an open box to some
_NUMBER_WORDS = ("one", "two", "three", "four", "five", "six")


class BoxListError(NotationError):
    """The text only names boxes. Read as a card, it would pass for an empty one."""

    boxes: Sequence[str] = ()


class Sum(NamedTuple):
    line: str
    written: object
    meanings: tuple[str, ...]  # the lines of which it must equal one


class WrittenCard(NamedTuple):
    """The numbers are as they were given, for the rules to check."""

    points: dict[str, object]
    bonuses: dict[str, object]
    sums: list[Sum]
    strokes: dict[str, str]  # "dash" or "slash", for each box whose zero was one
    notes: list[Note]


def read_card_text(text: str, names: BoxNames) -> WrittenCard:
    from yahtzee_solver.notation.layouts import read_plain_list

    layout = read_plain_list(_checked_text(text, names), names)
    return _cards(layout, names).popitem()[1] if layout else read_card_file(text, names)


def read_card_file(text: str, names: BoxNames) -> WrittenCard:
    """Unlike typed text, a file with columns of points is a sheet even if it has no header."""
    sheet = read_sheet(text, names, wants_one_card=True)
    if len(sheet) > 1:
        raise NotationError(
            f"expected one card, but found the columns {joined(map(quoted, sheet))}; "
            "keep only one player's"
        )
    return sheet.popitem()[1]


def read_sheet(text: str, names: BoxNames, wants_one_card: bool = False) -> dict[str, WrittenCard]:
    """Return each player's card, in the order of the columns."""
    from yahtzee_solver.notation.layouts import read_layout

    text = _checked_text(text, names)
    try:
        layout = read_layout(text, names, wants_one_card)
    except NotationError as error:
        if all(word.isalpha() and not is_mark(word) for word in re.findall(r"[^\s,_]+", text)):
            with suppress(NotationError):  # "ls chance", as --open takes it
                error = _box_list(boxes) if (boxes := names.read_many(text)) else error
        raise error from None
    return _cards(layout, names)


def read_card_mapping(points: Mapping[Any, Any], names: BoxNames) -> WrittenCard:
    entries = []
    for key, value in points.items():
        line = CardLine(key, is_box=True) if key in names.labels else read_line(key, names)
        entries.append(Entry(line, read_mark(value) if _is_written(value) else value, key))
    return _gathered(entries, names)


def stroke_note(stroke: str, boxes: list[str], names: BoxNames) -> Note:
    return Note(
        f"the {stroke} for {joined(names.labels[box] for box in boxes)} is read as a zero",
        "If a box is still open, leave it out or write nothing after it, as in "
        f"'{names.to_read_back(boxes[0])}='",
    )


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


def _checked_text(text: str, names: BoxNames) -> str:
    if len(text) > _LONGEST:
        raise NotationError(f"the card is over the limit of {_LONGEST:,} characters")
    text = tidy_text(text)
    if any(len(line) > _LONGEST_LINE for line in text.split("\n")):
        raise NotationError(f"a line of the card is over the limit of {_LONGEST_LINE:,} characters")
    if len(re.findall(r"[^\W\d_]+", text)) > _MOST_WORDS:
        raise NotationError(f"the card is over the limit of {_MOST_WORDS:,} words")
    for box, label in names.labels.items():
        if re.search("[,;:=|]", label):  # which would split the label in two
            plain = names.to_read_back(box)
            text = re.sub(rf"(?i)(?<!\w){re.escape(label)}(?!\w)", plain, text)
    return text


def _cards(layout: Layout, names: BoxNames) -> dict[str, WrittenCard]:
    """Every layout is accounted for here. The first card carries the notes on the whole sheet."""
    cards = {player: _gathered(entries, names) for player, entries in layout.players.items()}
    first, *others = layout.players.values()
    notes = next(iter(cards.values())).notes
    notes += [*layout.doubts, *account_for(layout.unread, names)]
    boxes = [entry for entry in first if entry.line.is_box]
    if not others and 0 < len(boxes) < len(names.boxes) and all(e.mark is None for e in first):
        if all(entry.is_bare for entry in boxes):
            raise _box_list([_settled(entry, first, names).line.name for entry in boxes])
        notes.append(Note("no box has points, so the card is empty and every box is open"))
    return cards


def _box_list(boxes: list[str]) -> BoxListError:
    error = BoxListError(
        "the card lists boxes without points, expected the filled boxes as in 'ones=3'"
    )
    error.boxes = boxes
    return error


def _gathered(entries: list[Entry], names: BoxNames) -> WrittenCard:
    entries = [_settled(entry, entries, names) for entry in entries]
    card = WrittenCard({}, {}, [], {}, list(_doubtful_names(entries, names)))
    seen: set[CardLine] = set()
    for place, (line, mark, *_) in enumerate(entries):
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
            if sign in _STROKES:
                card.strokes[line.name] = _STROKES[sign]
        elif sign:
            raise NotationError(f"found {quoted(sign)} for the {label}, expected a number")
        elif is_sum:
            card.sums.append(Sum(line.name, mark, _meanings(entries, place, names)))
        else:
            card.bonuses[line.name] = mark
    for stroke in dict.fromkeys(card.strokes.values()):
        boxes = [box for box in card.strokes if card.strokes[box] == stroke]
        card.notes.append(stroke_note(stroke, boxes, names))
    return card


def _settled(entry: Entry, entries: list[Entry], names: BoxNames) -> Entry:
    """A name that could mean two boxes means the one that the card has no other line for."""
    name, is_box = entry.line
    if not is_box or name in names.labels:
        return entry
    left = set(names.translations(name)) - {other.line.name for other in entries}
    return entry._replace(line=CardLine(left.pop() if len(left) == 1 else names.read(name), True))


def _doubtful_names(entries: list[Entry], names: BoxNames) -> Iterator[Note]:
    """Some apps write "four" for four of a kind, and others for the fours."""
    words = [
        (entry, names.find(f"{entry.name} of a kind"))
        for entry in entries
        if squash(entry.name) in _NUMBER_WORDS and squash(entry.name) not in names.own_spellings
    ]
    on_card = {entry.line.name for entry in entries}
    if all(other and other not in on_card for _, other in words):  # else the card shows which
        for entry, other in words:
            if other and entry.mark is not None:
                yield Note(
                    f"{quoted(entry.name)} is read as {names.labels[entry.line.name]}, "
                    f"not as {names.labels[other]}",
                    f"If you meant that, write '{names.to_read_back(other)}'",
                )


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
