"""A scorecard as one line of text: "ones=3, full house=25, yahtzee=50, yahtzee bonus=100"."""

import re
from typing import NamedTuple

from yahtzee_solver.errors import NotationError, PositionError, quoted
from yahtzee_solver.notation.names import BoxNames, plain_label, squash
from yahtzee_solver.notation.text import tidy_text

_LONGEST = 2000
_VALUE = r"-?\d{1,9}|[-xX\u2013\u2014]"  # a dash or a cross is a scratched box
_ASSIGNED = re.compile(rf"([^=:]+)[=:]\s*({_VALUE})(?:\s+|$)")
_SPACED = re.compile(rf"([^=:]+)\s({_VALUE})$")


class WrittenCard(NamedTuple):
    points: dict[str, int]
    other_lines: dict[str, int]  # by the name of the Scorecard attribute that each gives


def read_card_text(text: str, names: BoxNames) -> WrittenCard:
    if len(text) > _LONGEST:
        raise NotationError(f"the card is over the limit of {_LONGEST:,} characters")
    card = WrittenCard({}, {})
    other_lines = _other_lines(names)
    for written, value in _pairs(text):
        line = None if squash(written) in names.own_spellings else other_lines.get(squash(written))
        name = line or names.read(written.strip())
        into = card.other_lines if line else card.points
        label = names.labels.get(name, plain_label(name))
        if name in into:
            raise PositionError(f"{label} is on the card twice")
        if line and value in "xX":
            raise NotationError(f"found {quoted(value)} for the {label}, expected a number")
        into[name] = int(value) if value[-1].isdigit() else 0
    return card


def write_card_text(points: dict[str, int], extra_yahtzees: int, names: BoxNames) -> str:
    entries = [f"{names.to_read_back(box)}={entry}" for box, entry in points.items()]
    if extra_yahtzees:
        entries.append(f"extra {names.to_read_back('yahtzee')}s={extra_yahtzees}")
    return ", ".join(entries)


def _other_lines(names: BoxNames) -> dict[str, str]:
    """The lines of a paper card that are not boxes."""
    lines = {
        "yb": "yahtzee_bonus",
        **dict.fromkeys(("bonus", "upperbonus"), "upper_bonus"),
        **dict.fromkeys(("subtotal", "uppersubtotal"), "upper_subtotal"),
        "total": "total",
    }
    for word in ("yahtzee", squash(names.labels.get("yahtzee", "yahtzee"))):
        lines |= dict.fromkeys((f"{word}bonus", f"{word}bonuses"), "yahtzee_bonus")
        lines |= dict.fromkeys((f"extra{word}", f"extra{word}s"), "extra_yahtzees")
    return lines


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
