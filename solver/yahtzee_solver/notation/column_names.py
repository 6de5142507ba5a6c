"""The names of a card's columns: their own, or words for what sets each apart."""

import re

from yahtzee_solver.errors import NotationError, joined, quoted
from yahtzee_solver.notation.names import BoxNames, has_sign, plain_label
from yahtzee_solver.notation.words import squash

# These are keys of languages.toml, and what `Column.traits` gives.
TRAITS = frozenset({"down", "up", "free", "whole throw", "announced", "x1", "x2", "x3"})

ARROW = re.compile("[↓⬇▼↑⬆▲↕⇅⇵]")

_ARROWS = {"free": "[↕⇅⇵]|[↓⬇] ?[↑⬆]|[↑⬆] ?[↓⬇]", "down": "[↓⬇▼]", "up": "[↑⬆▲]"}
_TIMES = re.compile(r"(?i)[x\xd7*] ?(\d\d?)|(\d\d?) ?[x\xd7]")
_NUMBERS = ("1 1st one i", "2 2nd two ii", "3 3rd three iii")


def find_column(name: str, names: BoxNames) -> str | None:
    """Return the one column that `name` means, if there is one. A bare number means none."""
    if name in names.columns:
        return name
    own = [column for column in names.columns if squash(column) == squash(name)]
    if own and not has_sign(name):
        return own[0]
    name = name.replace("\ufe0f", "").strip()  # which draws an arrow as an emoji
    said = set() if _number(name) else names.meanings(name) & TRAITS
    if times := _TIMES.fullmatch(name):
        said = {f"x{times[1] or times[2]}"}
    said |= {key for key, arrow in _ARROWS.items() if re.fullmatch(arrow, name)}
    fitting = [column for column, traits in names.columns.items() if said & {*traits}]
    return fitting[0] if len(fitting) == 1 else None


def find_heading(name: str, names: BoxNames) -> str | None:
    """As `find_column`, where only a column can be meant: "2" and "Double (x2)" are read too."""
    if column := find_column(name, names):
        return column
    if both := re.fullmatch(r"(.+)\((.+)\)\s*", name):
        found = {find_column(part, names) for part in both.groups()}
        return found.pop() if len(found) == 1 else None
    number = _number(name)  # which may be a place or a multiplier, so they must agree
    column = find_column(f"x{number}", names)
    return column if [column] == [*names.columns][number - 1 : number] else None


def _number(name: str) -> int:
    word = squash(name).removeprefix("column")
    return next((n for n, words in enumerate(_NUMBERS, 1) if word in words.split()), 0)


def read_column(name: object, names: BoxNames) -> str:
    if isinstance(name, str) and (column := find_heading(name, names)):
        return column
    listed = joined(map(plain_label, names.columns))
    raise NotationError(f"unknown column {quoted(name)}; the columns are {listed}")


def split_place(text: str, names: BoxNames) -> tuple[str, str | None]:
    """Read "ones in down", "down ones" or "ones (down)" as a box and its column, if it has one."""

    def is_box(name: str) -> bool:
        has_arrow = names.columns and ARROW.search(name)  # elsewhere it is decoration
        return bool(names.find(name) or names.translations(name)) and not has_arrow

    if not names.columns or is_box(text):
        return names.read(text), None
    words = re.sub(r"(?i)\b(?:the|column)\b(?!\s*\d)|[(),:/]", " ", text).split()
    found: set[tuple[str, str | None]] = set()
    for at in range(1, len(words)):
        before, after = " ".join(words[:at]), " ".join(words[at:])
        if words[at].lower() == "in" and words[at + 1 :] and is_box(before):
            return names.read(before), read_column(" ".join(words[at + 1 :]), names)
        for box, name in (before, after), (after, before):
            if is_box(box) and (column := find_column(name, names)):
                found.add((names.read(box), column))
    if len(found) > 1:
        raise NotationError(f"{quoted(text)} has two readings; write it as 'BOX in COLUMN'")
    if not found and ARROW.search(text):
        raise NotationError(f"found {quoted(text)}, expected a box and its column, as 'ones in ↓'")
    return found.pop() if found else (names.read(text), None)
