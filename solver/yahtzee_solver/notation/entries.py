"""A card as a list of entries: "ones=3, twos 6", or one to a line."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from typing import NoReturn

from yahtzee_solver.errors import NotationError, quoted
from yahtzee_solver.notation.card_lines import (
    BONUSES,
    NUMBER_BEFORE,
    REMARK_AFTER,
    Entry,
    entry_line,
    find_line,
    read_line,
)
from yahtzee_solver.notation.marks import DICE, UNIT, is_mark, read_mark
from yahtzee_solver.notation.names import BoxNames
from yahtzee_solver.notation.words import squash

_MOST_WORDS = 200
_LONGEST_NAME_IN_WORDS = 40
_LONGEST_MARK_IN_WORDS = 8  # points, "pts" and six dice
DASHES = ("-", "\u2013", "\u2014")
_SIGNS = ("=", ":")
# Brackets may hold commas, so these dice go before the text is split.
_DICE_IN_BRACKETS = re.compile(rf"(?<=\d)(?: ?{UNIT})? +(?=[(\[])(?:{DICE})")
_TIMES = re.compile(r"\d ?x", re.IGNORECASE)


class BoxListError(NotationError):
    """The text only names boxes. Read as a card, it would pass for an empty one."""

    boxes: Sequence[str] = ()

    @classmethod
    def of(cls, boxes: Sequence[str]) -> "BoxListError":
        error = cls("the card lists boxes without points, expected the filled boxes as in 'ones=3'")
        error.boxes = boxes
        return error


def read_plain_list(text: str, names: BoxNames) -> list[Entry]:
    """Return the entries if the text is filled boxes and nothing else, and is no table."""
    entries = entries_if_any(text, names)
    is_plain = entries and all(entry.mark is not None for entry in entries)
    may_have_title = is_plain and not find_line(entries[0].name, names)  # "Score 2025"
    return entries if is_plain and not may_have_title and cell_places(text, names) <= {1} else []


def checked_list(entries: list[Entry], names: BoxNames) -> list[Entry]:
    """Refuse a list whose points may be in its brackets, or that may just name the open boxes."""
    remarked = [e for e in entries if e.line.is_box and REMARK_AFTER.search(e.name)]
    if remarked and all(entry.is_bare for entry in remarked):
        raise NotationError(
            f"found {quoted(remarked[0].name)} on the card, expected its points outside brackets"
        )
    boxes = [entry for entry in entries if entry.line.is_box]
    if 0 < len(boxes) < len(names.boxes) and all(entry.mark is None for entry in entries):
        is_bare = all(entry.is_bare for entry in boxes)
        raise BoxListError.of([names.read(entry.line.name) for entry in boxes if is_bare])
    return entries


def entries_if_any(text: str, names: BoxNames) -> list[Entry]:
    try:
        return list(read_entries(fields_of(text), names))
    except NotationError:
        return []


def fields_of(text: str) -> list[str]:
    """Split at commas and their like."""
    bare = _DICE_IN_BRACKETS.sub("", re.sub(r"[\"\u201c\u201d{}]", "", text))
    bare = re.sub(r"(?m)^ *[->](?= ?[^\W\d])", "", bare).replace("!=", "≠")  # a bullet is no sign
    if "=" in bare:  # then a tab is just a wide space
        bare = bare.replace("\t", " ")
    return [field for field in map(str.strip, re.split(r"[,;\t\n|]", bare)) if field]


def cell_places(text: str, names: BoxNames) -> set[int]:
    """Return how far from their names the cells stand, in lines that could be a table's rows."""
    places = set()
    for line in _DICE_IN_BRACKETS.sub("", text).replace('"', "").split("\n"):
        cells = enumerate(re.split(r"[,;|]" if re.search(r"[,;|=]", line) else "\t", line))
        filled = [(at, cell.strip()) for at, cell in cells if cell.strip()]
        is_row = all(is_mark(cell) or not re.search(r"[^\W\d]|=", cell) for _, cell in filled[1:])
        if filled[1:] and is_row and find_line(filled[0][1], names):
            places |= {at - filled[0][0] for at, _ in filled[1:]}
            places |= {0 for _, cell in filled[1:] if not is_mark(cell)}  # "1 2" is no entry here
    return places


def read_entries(fields: list[str], names: BoxNames) -> Iterator[Entry]:
    """A name's points may be in the same field, or be the next one."""
    place = 0
    while place < len(fields):
        field, following = fields[place], fields[place + 1 : place + 2]
        entries = entries_in(field, names) or _count_first(field, names)
        has_dash_last = entries and len(entries) > 1 and field.endswith(DASHES)
        is_waiting = not entries or entries[-1].mark is None or has_dash_last
        if is_waiting and following and is_mark(following[0]):
            joined = f"{field.rstrip('=: ')}={following[0]}"
            if found := entries_in(joined, names):
                entries, place = found, place + 1
        if entries is None:
            _refuse(field, names)
        yield from entries
        place += 1


def _count_first(field: str, names: BoxNames) -> list[Entry] | None:
    """Read "1 spare roll" or "2 extra yahtzees"."""
    count, _, name = field.partition(" ")
    line = find_line(name, names) if count.isdigit() else None
    return [Entry(line, read_mark(count), name)] if line and line.name in BONUSES else None


def entries_in(field: str, names: BoxNames) -> list[Entry] | None:
    """Read one or more entries that only spaces separate, or return None."""
    words = re.findall(r"[=:]|\([^()]*\)(?!\S)|[^\s=:]+", field)
    if len(words) > _MOST_WORDS:
        return None
    dead_ends: set[int] = set()

    def entries_from(start: int) -> list[Entry] | None:
        if start == len(words):
            return []
        if start not in dead_ends:
            for entry, stop in _readings(words, start, names):
                if (rest := entries_from(stop)) is not None:
                    return [entry, *rest]
            dead_ends.add(start)
        return None

    return entries_from(0)


def is_bare_name(text: str) -> bool:
    """A tick or a stroke beside a name says that the box is used, though not for how much."""
    name = text.lstrip("-*#' ")
    has_symbol = any(unicodedata.category(letter)[0] == "S" for letter in name)
    is_struck = name.endswith((*DASHES, "/", "?"))
    return not (has_symbol or is_struck or squash(name).isdigit())


def _readings(words: list[str], start: int, names: BoxNames) -> Iterator[tuple[Entry, int]]:
    """Yield each entry that could start here, and where it stops: the longest name first."""
    last = min(len(words), start + _LONGEST_NAME_IN_WORDS)
    last = next((at for at in range(start, last) if words[at] in _SIGNS), last)
    open_box = []
    for stop in range(last, start, -1):
        name = " ".join(words[start:stop])
        has_sign = stop < len(words) and words[stop] in _SIGNS
        if start and not _may_follow(words[start - 1], name, has_sign):
            continue
        first = stop + has_sign
        marks = _marks(words, first)
        if not has_sign and squash(name).isdigit():
            marks = [(text, end) for text, end in marks if end == len(words)]
        is_bare = stop == len(words) and not is_mark(words[-1]) and is_bare_name(name)
        if (marks or has_sign or is_bare) and (line := entry_line(name, names)):
            yield from ((Entry(line, read_mark(text), name), end) for text, end in marks)
            open_box += [(Entry(line, None, name, is_bare), first)] * (has_sign or is_bare)
    yield from open_box


def _marks(words: list[str], start: int) -> list[tuple[str, int]]:
    """Return each mark that could start here, and where it stops: the longest first."""
    if start == len(words) or not is_mark(words[start]):
        return []
    if (words[start] == "/" and words[start + 1 :]) or words[start] == words[0] == "--":
        return []  # the stroke stands between two names, or the dashes around a title
    stops = range(min(len(words), start + _LONGEST_MARK_IN_WORDS), start, -1)
    return [(text, stop) for stop in stops if is_mark(text := " ".join(words[start:stop]))]


def _may_follow(previous: str, name: str, has_sign: bool) -> bool:
    """There is no second box in "ones=three", "ones 3 2 4" or "fives 15 3 x 5"."""
    if NUMBER_BEFORE.match(name):  # as in "ones: 3. twos: 4"
        return False
    if previous in _SIGNS:
        return has_sign and not _TIMES.fullmatch(name)
    return has_sign or not (squash(name).isdigit() or _TIMES.fullmatch(name))


def _refuse(field: str, names: BoxNames) -> NoReturn:
    """Name the first word that is no box, if that is the fault."""
    problem = f"found {quoted(field)} on the card, expected a form like fives=15"
    for name in re.split(r"[=:]\s*\S*|\s-?\d+(?!\S)(?! of )|\s[-xX](?!\S)", field):
        if any(map(str.isalpha, name)) and not (is_mark(name) or find_line(name.strip(), names)):
            read_line(name.strip(), names)
    if re.search(r"(?:^|\d\s+)\d+$", field):
        problem += ". Give each player a column, between commas, tabs or bars"
    raise NotationError(problem)
