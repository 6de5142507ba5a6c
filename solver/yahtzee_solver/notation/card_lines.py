"""What a name on a card stands for: a box, a bonus or a sum."""

import re
from typing import NamedTuple

from yahtzee_solver.notation.marks import Mark
from yahtzee_solver.notation.names import BoxNames
from yahtzee_solver.notation.words import squash

BONUSES = ("yahtzee_bonus", "extra_yahtzees")
SUMS = ("upper_subtotal", "upper_bonus", "upper_total", "lower_total", "total", "grand_total")
# Longer than any box's name may be, so it is free on every card.
BONUSES_IN_FULL = "number of extra yahtzees that have earned their bonus"

_OTHER_LINES = {
    **{squash(line): line for line in (*BONUSES, *SUMS)},
    squash(BONUSES_IN_FULL): "extra_yahtzees",
    "bonus": "upper_bonus",
    "subtotal": "upper_subtotal",
    "yb": "yahtzee_bonus",
}
_ABOUT_YAHTZEES = re.compile(r"(?P<yahtzee_bonus>.+)bonus(?:es)?|extra(?P<extra_yahtzees>.+?)s?")


class CardLine(NamedTuple):
    name: str
    is_box: bool


class Entry(NamedTuple):
    line: CardLine
    mark: Mark


YAHTZEE = CardLine("yahtzee", is_box=True)


def other_line(name: str, names: BoxNames) -> str | None:
    """Return the bonus or sum that `name` means in English, unless a box has taken the name."""
    key = squash(name)
    if found := _ABOUT_YAHTZEES.fullmatch(key):
        line = str(found.lastgroup)
        if found[line] in ("yahtzee", squash(names.labels.get("yahtzee", ""))):
            return line
    return _OTHER_LINES.get(key)


def find_line(name: str, names: BoxNames) -> CardLine | None:
    """A card's own boxes come first, and the words of other languages last."""
    if box := names.find(name):
        return CardLine(box, is_box=True)
    if line := other_line(name, names):
        return CardLine(line, is_box=False)
    if names.translations(name):
        return CardLine(names.read(name), is_box=True)
    lines = names.meanings(name).intersection((*BONUSES, *SUMS))
    return CardLine(min(lines), is_box=False) if lines else None


def read_line(name: object, names: BoxNames) -> CardLine:
    """Return the line that `name` means, or raise `NotationError`."""
    line = find_line(name, names) if isinstance(name, str) else None
    return line or CardLine(names.read(name), is_box=True)
