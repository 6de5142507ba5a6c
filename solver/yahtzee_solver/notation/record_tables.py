"""A record that was kept in a spreadsheet, under a header such as "dice,move"."""

import csv
import re
from collections.abc import Sequence
from typing import NamedTuple

from yahtzee_solver.errors import NotationError, quoted
from yahtzee_solver.limits import MAX_PLAYERS
from yahtzee_solver.notation.accounting import Unread
from yahtzee_solver.notation.moves import VERB
from yahtzee_solver.notation.players import find_player

_DICE_HEADS = ("dice", "roll")
_MOVE_HEADS = ("move", "action", "decision")
_PLAYER_HEADS = ("player", "name", "who")
_PLAYERS = re.compile(r'\s*"?players\b["\s,;:=]*+[^,;\t]++[,;\t]++[^,;\t]', re.IGNORECASE)
_NAMES_A_PLAYER = re.compile(r"^\W*first\b|:")
_PART_OF_A_RECORD = re.compile(r"^\W*(rules|card)\b|[⚀-⚅]|^\W*\d", re.IGNORECASE)
_DICE = re.compile(r"\W*[\d⚀-⚅]")
_FAILED_FORMULA = re.compile(r"#(DIV/0!|N/A|NAME\?|NUM!|REF!|VALUE!)")


class RecordTable(NamedTuple):
    lines: list[str]  # as many as before: the title and the header blank, each row dice and move
    header: int = 0  # the number of its line
    players: Sequence[str] = ()  # as a column names them, in the order that they first move
    unread: Sequence[Unread] = ()


def read_record_table(lines: list[str]) -> RecordTable:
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
                    return _table(lines, place, delimiter, dice, move, is_match)
        if content.lstrip()[:1].isdigit() and VERB.search(content):
            break
    return RecordTable(lines)


def _table(
    lines: list[str], header: int, delimiter: str, dice: int, move: int, is_match: bool
) -> RecordTable:
    heads = _cells(lines[header].partition("#")[0], delimiter)
    player = _place(_PLAYER_HEADS, [head.lower() for head in heads])
    rows = {
        at: cells
        for at in range(header + 1, len(lines))
        if (cells := _row(at + 1, lines[at], delimiter, len(heads))) is not None
    }
    rolls = [row for row in rows.values() if _DICE.match(row[dice])]
    players: list[str] = []
    for name in (" ".join(row[player].split()) for row in rolls if player is not None):
        if name and len(players) <= MAX_PLAYERS and not find_player(name, players):
            players.append(name)
    written = [*_without_title(lines[:header]), "", *lines[header + 1 :]]
    for at, row in rows.items():
        name = row[player] if player is not None and (is_match or players[1:]) else ""
        written[at] = f"{name}: " * bool(name) + f"{row[dice].removesuffix('.0')} {row[move]}"
    others = [at for at in range(len(heads)) if at not in (dice, move, player)]
    unread = [Unread(heads[at], [row[at] for row in rolls]) for at in others]
    for column in [each for each in unread if each.name.lower() in ("", "turn")]:
        words = list(dict.fromkeys(cell for cell in column.cells if cell.isalpha()))
        unread += map(Unread, words[:MAX_PLAYERS] if words[1:] else [])  # it may say whose turn
    return RecordTable(written, header + 1, players, unread)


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


def _row(number: int, line: str, delimiter: str, width: int) -> list[str] | None:
    """Return None for a line that is not in columns, and so is read as in any record."""
    if failed := _FAILED_FORMULA.search(line):  # it would pass for a comment
        raise NotationError(f"line {number}: found the spreadsheet error {quoted(failed[0])}")
    if "--" in line and not line.strip("-:| "):  # under a Markdown header
        return [""] * width
    cells = _cells(line, delimiter)
    is_row = len(cells) == width and not line.lstrip().startswith("#") and delimiter != " "
    return cells if is_row else None
