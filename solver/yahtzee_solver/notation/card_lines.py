"""What a name on a card stands for: a box, a bonus or a sum."""

import re
from typing import NamedTuple

from yahtzee_solver.errors import NotationError, quoted
from yahtzee_solver.notation.marks import Mark
from yahtzee_solver.notation.names import BoxNames, has_sign, plain_label
from yahtzee_solver.notation.words import squash, words_of

SPARE_ROLLS = "spare_rolls"
BONUSES = ("yahtzee_bonus", "extra_yahtzees", SPARE_ROLLS)  # the lines that count something
SUMS = ("upper_subtotal", "upper_bonus", "upper_total", "lower_total", "total", "grand_total")
# Longer than any box's name may be, so it is free on every card.
BONUSES_IN_FULL = "number of extra yahtzees that have earned their bonus"

_OTHER_LINES = {
    **{squash(line): line for line in (*BONUSES, *SUMS)},
    squash(BONUSES_IN_FULL): "extra_yahtzees",
    "bonus": "upper_bonus",
    "subtotal": "upper_subtotal",
    "yb": "yahtzee_bonus",
    "spare": SPARE_ROLLS,
}
_ABOUT_YAHTZEES = re.compile(r"(?P<yahtzee_bonus>.+)bonus(?:es)?|extra(?P<extra_yahtzees>.+?)s?")

NUMBER_BEFORE = re.compile(r"^\d\d?[.)](?: |(?=[^\W\d]))")  # "1. Ones"
REMARK_AFTER = re.compile(r"(?i)(?<=\S) ?(\([^()]*\)|\bif\b[^()]+?)[-:\s]*$")  # "Full house (25)"


class CardLine(NamedTuple):
    name: str  # as it was written, if it could mean two boxes
    is_box: bool


class Entry(NamedTuple):
    line: CardLine
    mark: Mark
    name: str  # as it was written
    is_bare: bool = False  # nothing follows the name, not even "=" or an empty cell


YAHTZEE = CardLine("yahtzee", is_box=True)
TOTAL = CardLine("total", is_box=False)


def other_line(name: str, names: BoxNames) -> str | None:
    """Return the bonus or sum that `name` means in English, unless a box has taken the name."""
    key = "" if has_sign(name) else squash(name)
    if found := _ABOUT_YAHTZEES.fullmatch(key):
        line = str(found.lastgroup)
        if found[line] in ("yahtzee", squash(names.labels.get("yahtzee", ""))):
            return line
    return _OTHER_LINES.get(key)


def find_line(name: str, names: BoxNames) -> CardLine | None:
    """A name may be numbered, and have a remark in brackets after it."""
    plain = REMARK_AFTER.sub("", name)
    forms = dict.fromkeys([name, plain, NUMBER_BEFORE.sub("", name), NUMBER_BEFORE.sub("", plain)])
    return next(filter(None, (_line_named(form, names) for form in forms)), None)


def entry_line(name: str, names: BoxNames) -> CardLine | None:
    """Beside a number, "Score" is the total. Elsewhere it heads a column or starts a title."""
    return find_line(name, names) or (TOTAL if "points" in names.meanings(name) else None)


def read_line(name: object, names: BoxNames) -> CardLine:
    """Return the line that `name` means, or raise `NotationError`."""
    line = entry_line(name, names) if isinstance(name, str) else None
    return line or CardLine(names.read(name), is_box=True)


def check_remark(name: str, line: CardLine, names: BoxNames) -> None:
    """Raise `NotationError` if the name has a remark that says anything but the line's rules."""
    remark = REMARK_AFTER.search(name)
    if not remark or _line_named(NUMBER_BEFORE.sub("", name), names):
        return
    if _line_named(remark[1], names) == line:  # "Ones (Aces)"
        return
    said: set[int | str] = {*map(int, re.findall(r"(?:(?<![\d ])-)?\d{1,9}", remark[1]))}
    for word in words_of(re.sub(r"\d", " ", remark[1])):
        if "adding" in names.meanings(word):
            said.add("sum")
        elif not names.meanings(word) & {"rule", "section"} and find_line(word, names) != line:
            said.add(word)
    if not said <= names.printed(line.name).figures:
        label = names.labels[line.name] if line.is_box else f"the {plain_label(line.name)}"
        raise NotationError(
            f"the remark in {quoted(name)} is not what these rules say of {label}; give the rules "
            "that it describes, or remove it and write the points after the name"
        )


def _line_named(name: str, names: BoxNames) -> CardLine | None:
    """A card's own boxes come first, and the words of other languages last."""
    if box := names.find(name):
        return CardLine(box, is_box=True)
    if line := other_line(name, names):
        return CardLine(line, is_box=False)
    if boxes := names.translations(name):
        return CardLine(name if boxes[1:] else boxes[0], is_box=True)
    lines = names.meanings(name).intersection((*BONUSES, *SUMS))
    return CardLine(min(lines), is_box=False) if lines else None
