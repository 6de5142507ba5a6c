"""The names of a card's columns: their own, or words for what sets each apart."""

import re

from yahtzee_solver.errors import NotationError, joined, quoted
from yahtzee_solver.notation.names import BoxNames, has_sign, plain_label
from yahtzee_solver.notation.words import squash

# These are keys of languages.toml, and what `Column.traits` gives.
TRAITS = frozenset({"down", "up", "free", "whole throw", "announced", "x1", "x2", "x3"})

_ARROWS = {"free": "[↕⇅⇵]|[↓⬇].? ?[↑⬆]|[↑⬆].? ?[↓⬇]", "down": "[↓⬇▼]", "up": "[↑⬆▲]"}
_TIMES = re.compile(r"(?i)[x\xd7*] ?(\d\d?)|(\d\d?) ?[x\xd7]?")


def find_column(name: str, names: BoxNames) -> str | None:
    """Return the one column that `name` means, if there is one."""
    if name in names.columns:
        return name
    own = [column for column in names.columns if squash(column) == squash(name)]
    if own and not has_sign(name):
        return own[0]
    said = names.meanings(name) & TRAITS
    if times := _TIMES.fullmatch(name.strip()):
        said = {f"x{times[1] or times[2]}"}
    said |= {key for key, arrow in _ARROWS.items() if re.fullmatch(rf"\s*(?:{arrow})\W?", name)}
    fitting = [column for column, traits in names.columns.items() if said & {*traits}]
    if "whole throw" in said and fitting[1:]:  # an announced column may take one too
        fitting = [column for column in fitting if "announced" not in names.columns[column]]
    return fitting[0] if len(fitting) == 1 else None


def read_column(name: object, names: BoxNames) -> str:
    if isinstance(name, str) and (column := find_column(name, names)):
        return column
    listed = joined(map(plain_label, names.columns))
    raise NotationError(f"unknown column {quoted(name)}; the columns are {listed}")


def split_place(text: str, names: BoxNames) -> tuple[str, str | None]:
    """Read "ones in down", "down ones" or "ones (down)" as a box and its column, if it has one."""

    def is_box(name: str) -> bool:
        return bool(names.find(name) or names.translations(name))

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
    return found.pop() if found else (names.read(text), None)
