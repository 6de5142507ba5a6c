"""A scorecard as one line of text: "ones=3, full house=25, yahtzee=50, yahtzee bonus=100"."""

import re
from typing import NamedTuple

from yahtzee_solver.errors import NotationError, PositionError, quoted
from yahtzee_solver.game.names import label, read_box, squash
from yahtzee_solver.game.rules import Rules
from yahtzee_solver.game.settings import MAX_BOXES
from yahtzee_solver.game.text_files import tidy_text

_LONGEST = 2000
_VALUE = r"-?\d{1,9}|[-xX\u2013\u2014]"  # a dash or a cross is a scratched box
_ASSIGNED = re.compile(rf"([^=:]+)[=:]\s*({_VALUE})(?:\s+|$)")
_SPACED = re.compile(rf"([^=:]+)\s({_VALUE})$")

# The lines of a paper card that are not boxes.
_OTHER_LINES = {
    **dict.fromkeys(("yahtzeebonus", "yahtzeebonuses", "yb"), "yahtzee_bonus"),
    **dict.fromkeys(("extrayahtzee", "extrayahtzees"), "extra_yahtzees"),
    **dict.fromkeys(("bonus", "upperbonus"), "upper_bonus"),
    **dict.fromkeys(("subtotal", "uppersubtotal"), "upper_subtotal"),
    "total": "total",
}


class WrittenCard(NamedTuple):
    points: dict[str, int]
    extra_yahtzees: int
    sums: dict[str, int]  # by the name of the Scorecard attribute that each must equal


def read_card_text(text: str, rules: Rules) -> WrittenCard:
    if len(text) > _LONGEST:
        raise NotationError(f"the card is over the limit of {_LONGEST:,} characters")
    own_boxes = {squash(box) for box in rules.boxes}
    found: dict[str, int] = {}
    lines: dict[str, int] = {}
    for written, value in _pairs(text):
        line = None if squash(written) in own_boxes else _OTHER_LINES.get(squash(written))
        name, into = (line, lines) if line else (read_box(written.strip(), rules.boxes), found)
        if name in into:
            raise PositionError(f"{name} is on the card twice")
        if line and value in "xX":
            raise NotationError(f"found {quoted(value)} for the {label(line)}, expected a number")
        into[name] = int(value) if value[-1].isdigit() else 0
    count = lines.pop("extra_yahtzees", None)
    if "yahtzee_bonus" in lines:
        earned = _bonus_count(lines.pop("yahtzee_bonus"), rules)
        if count not in (None, earned):
            raise PositionError("the Yahtzee bonus and the extra Yahtzees do not agree")
        count = earned
    return WrittenCard(found, count or 0, lines)


def write_card_text(points: dict[str, int], extra_yahtzees: int) -> str:
    entries = [f"{label(box)}={entry}" for box, entry in points.items()]
    return ", ".join(entries + [f"extra yahtzees={extra_yahtzees}"] * bool(extra_yahtzees))


def _pairs(text: str) -> list[tuple[str, str]]:
    unquoted = re.sub(r"[\"\u201c\u201d{}]", "", tidy_text(text))
    if "=" in unquoted:  # then a tab is just a wide space
        unquoted = unquoted.replace("\t", " ")
    parts: list[str] = []
    for part in filter(None, map(str.strip, re.split(r"[,;\t\n|]", unquoted))):
        if parts and re.fullmatch(_VALUE, part) and not _read_part(parts[-1]):
            parts[-1] = f"{parts[-1].rstrip('=: ')}={part}"  # a name and its points in two fields
        else:
            parts.append(part)
    pairs: list[tuple[str, str]] = []
    for part in parts:
        if not (found := _read_part(part)):
            raise NotationError(f"found {quoted(part)} on the card, expected a form like fives=15")
        pairs += found
    return pairs


def _read_part(part: str) -> list[tuple[str, str]]:
    pattern = _SPACED if _ASSIGNED.sub("", part) else _ASSIGNED
    return [] if pattern.sub("", part) else pattern.findall(part)


def _bonus_count(written: int, rules: Rules) -> int:
    """People write either the points or how many."""
    if rules.yahtzee_bonus and written % rules.yahtzee_bonus == 0:
        return written // rules.yahtzee_bonus
    if 0 <= written < MAX_BOXES:
        return written
    expected = f"a multiple of {rules.yahtzee_bonus}" if rules.yahtzee_bonus else "0"
    raise PositionError(f"the Yahtzee bonus is {written}, expected {expected} under {rules.name}")
