"""The lines of a sheet that hold no entry. To skip a misspelt entry would be to misread it."""

import re

from yahtzee_solver.notation.card_lines import YAHTZEE, find_line
from yahtzee_solver.notation.column_names import TRAITS
from yahtzee_solver.notation.marks import is_mark
from yahtzee_solver.notation.names import BoxNames
from yahtzee_solver.notation.text import is_fence
from yahtzee_solver.notation.words import words_of

_RULE = re.compile(r"[-=_*+:|,;\s\u2500-\u257f]*")
_DATE_OR_TIME = re.compile(
    r"(?<!\d)(?:\d{4}-\d\d-\d\d|\d\d?[./-]\d\d?[./-]\d{2,4}|\d\d?:\d\d(?::\d\d)?"
    r"|(?:\d\d?\w{0,2}\.? \w{3,9}\.? |\d\d?\w{0,2}, )?(?:19|20)\d\d)(?!\d)"
)
_NUMBERED = re.compile(r"\b([^\W\d_]+)[ .:#]*\d+")
IS_USED = re.compile(r"(?i)[✓✔]|\b(?:used|done|taken|filled|crossed|scratched|zero|zeroed)\b")
_OF_AN_ENTRY = re.compile(rf"{IS_USED.pattern}|[\d⚀-⚅=]")
_LONGEST_NAME_IN_WORDS = 4


def is_rule(line: str) -> bool:
    """Whether the line is empty or only drawn, as under a Markdown header. One dash is a zero."""
    return is_fence(line) or (bool(_RULE.fullmatch(line)) and line.count("-") != 1)


def is_title(line: str, names: BoxNames) -> bool:
    """Whether the line has nothing of an entry: no points, and no box's name at its start."""
    text = _NUMBERED.sub(
        lambda found: found[1] if is_caption(found[1], names) else found[0],
        _DATE_OR_TIME.sub("date", line),
    )
    if _OF_AN_ENTRY.search(text.strip("= ")) or line.lstrip().startswith(("{", "[")):
        return False
    first, *others = [cell for cell in re.split(r"[,;:|\t]", text) if cell.strip()] or [""]
    if others and names.is_misspelt(first):
        return False
    if ":" in text and not is_caption(first, names):  # "Open: sixes, chance"
        listed = {find_line(cell.strip(), names) for cell in others} - {None, YAHTZEE}
        if any(line and line.is_box for line in listed):
            return False
    *before, last = re.findall(r"[^\s,;:|]+", text) or [""]
    is_drawn = last == "--" and ("--" in before or not names.is_misspelt(" ".join(before)))
    if before and is_mark(last) and not is_drawn:
        return False
    words = words_of(first)
    starts = (" ".join(words[: count + 1]) for count in range(_LONGEST_NAME_IN_WORDS))
    lines = {find_line(start, names) for start in starts} - {None}
    # The game has the name of one of its boxes.
    return not lines or (lines == {YAHTZEE} and not (others and find_line(first, names)))


def is_heading(line: str, names: BoxNames) -> bool:
    """Whether the line heads a section. Any other heading might start another player's card."""
    has_word = any("section" in names.meanings(word) for word in words_of(line))
    return has_word and is_title(line, names)


def is_caption(text: str, names: BoxNames) -> bool:
    return not names.meanings(text).isdisjoint(("caption", "player"))


def strangers(cells: list[str], names: BoxNames) -> list[str]:
    """Return the cells that could be names: not dates, headings or the words of printed cards."""
    return [cell for cell in cells if not _is_nobody(cell, names)]


def _is_nobody(text: str, names: BoxNames) -> bool:
    plain = _DATE_OR_TIME.sub("", text).rstrip("0123456789")
    if "player" in names.meanings(plain):
        return not text[-1].isdigit()  # "Player 3" is somebody
    is_listed = names.meanings(plain) - {"id", "rule", "detail", *TRAITS} or find_line(plain, names)
    return not words_of(plain) or bool(is_listed) or is_heading(text, names)
