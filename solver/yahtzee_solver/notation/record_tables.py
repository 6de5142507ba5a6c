"""A record that was kept in a spreadsheet, under a header such as "dice,move"."""

import csv
import re

from yahtzee_solver.errors import NotationError, quoted
from yahtzee_solver.notation.moves import VERB

_DICE_HEADS = ("dice", "roll")
_MOVE_HEADS = ("move", "action", "decision")
_PLAYER_HEADS = ("player", "name", "who")
_PLAYERS = re.compile(r'\s*"?players\b["\s,;:=]*+[^,;\t]++[,;\t]++[^,;\t]', re.IGNORECASE)
_NAMES_A_PLAYER = re.compile(r"^\W*first\b|:")
_PART_OF_A_RECORD = re.compile(r"^\W*(rules|card)\b|[⚀-⚅]|^\W*\d", re.IGNORECASE)
_FAILED_FORMULA = re.compile(r"#(DIV/0!|N/A|NAME\?|NUM!|REF!|VALUE!)")


def without_table(lines: list[str]) -> list[str]:
    """Return as many lines, with the title and the header blank and each row as dice and move."""
    is_match = False
    for place, line in enumerate(lines):
        content = line.partition("#")[0].lower()
        has_names = _PLAYERS.match(content) or (is_match and _NAMES_A_PLAYER.search(content))
        is_match = is_match or bool(has_names)
        if ("dice" in content or "roll" in content) and not has_names:
            for delimiter in "|\t;, ":
                heads = _cells(content, delimiter)
                dice, move = (_place(names, heads) for names in (_DICE_HEADS, _MOVE_HEADS))
                if dice is not None and move is not None and not _is_content(content):
                    player = _place(_PLAYER_HEADS, heads) if is_match else None
                    rows = [
                        _row(number, row, delimiter, len(heads), dice, move, player)
                        for number, row in enumerate(lines[place + 1 :], place + 2)
                    ]
                    return [*_without_title(lines[:place]), "", *rows]
        if content.lstrip()[:1].isdigit() and VERB.search(content):
            break
    return lines


def _is_content(line: str) -> bool:
    return bool(_PART_OF_A_RECORD.search(line) or _PLAYERS.match(line) or VERB.search(line))


def _without_title(lines: list[str]) -> list[str]:
    start = next((at for at, line in enumerate(lines) if _is_content(line)), len(lines))
    return [""] * start + lines[start:]


def _place(names: tuple[str, ...], heads: list[str]) -> int | None:
    return next((heads.index(name) for name in names if name in heads), None)


def _cells(line: str, delimiter: str) -> list[str]:
    try:
        cells = next(csv.reader([line], delimiter=delimiter, skipinitialspace=True), [])
    except csv.Error:
        return [line]
    return [cell.strip() for cell in cells]


def _row(
    number: int, line: str, delimiter: str, width: int, dice: int, move: int, player: int | None
) -> str:
    if failed := _FAILED_FORMULA.search(line):  # it would pass for a comment
        raise NotationError(f"line {number}: found the spreadsheet error {quoted(failed[0])}")
    if "--" in line and not line.strip("-:| "):  # under a Markdown header
        return ""
    cells = _cells(line, delimiter)
    if len(cells) != width or line.lstrip().startswith("#") or delimiter == " ":
        return line
    label = f"{cells[player]}: " if player is not None and cells[player] else ""
    return f"{label}{cells[dice].removesuffix('.0')} {cells[move]}"
