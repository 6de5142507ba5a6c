"""A record that was kept in a spreadsheet, under a header such as "dice,move"."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import chain

from yahtzee_solver.errors import NotationError, quoted
from yahtzee_solver.notation.moves import VERB
from yahtzee_solver.notation.names import has_sign, squash

_HEADINGS = {
    "dice": "dice",
    "move": "move action decision",
    "player": "player playername name who",
    "roll": "roll rollno rollnr rollnumber throw",
    "rolls left": "rollsleft rerollsleft rollsremaining",
    "spare": "spare sparerolls",
    "turn": "turn turnno turnnumber round",
    "row": "row no nr index",
    "points": "points pts score",
    "total": "total runningtotal",
    "rules": "rules ruleset variant",
    "game": "game gameno gamenumber gameid",
    "notes": "note notes comment comments remark remarks description date time timestamp id",
}
_MEANINGS = {word: meaning for meaning, words in _HEADINGS.items() for word in words.split()}
HEADING = re.compile(r"[\"']?(rules|card|players|first)\b[\"'\s,;:=]*(.*)", re.IGNORECASE)
_DICE = re.compile(r"\W*(?:[\d⚀-⚅][^\w⚀-⚅]*+){3,7}")
_FAILED_FORMULA = re.compile(r"#(DIV/0!|N/A|NAME\?|NUM!|REF!|VALUE!)")


def read_record_table(lines: list[str]) -> tuple[int, dict[int, dict[str, str]]]:
    """Rewrite a table's rows as plain lines of dice and a move.

    Return the number of the header's line, or 0, and each row's other cells by their meaning.
    """
    is_match = False
    for number, line in enumerate(lines, 1):
        heading = HEADING.match(line.strip())
        is_match |= bool(heading and heading[1].lower() == "players")
        has_names = is_match and (":" in line or (heading and heading[1].lower() != "rules"))
        if re.search("(?i)dice|roll", line) and not has_names:
            for delimiter in "|\t;, ":
                heads = [re.sub(r" # *\w.*", "", head) for head in _cells([line], delimiter)]
                meanings = list(map(_meaning, heads))
                if "dice" not in meanings and "roll" in (lower := list(map(str.lower, heads))):
                    meanings[lower.index("roll")] = "dice"
                is_comment = line.lstrip().startswith("#") and heads[:1] != ["#"]
                if "dice" in meanings and "move" in meanings and not is_comment:
                    if delimiter != " ":
                        return number, dict(_rows(lines, number, delimiter, heads, meanings))
                    if re.fullmatch(r"(?i)\s*(dice|roll) +\w+\s*(#.*)?", line):
                        lines[number - 1] = ""
                        return number, {}
        if line.lstrip()[:1].isdigit() and VERB.search(line):
            break
    return 0, {}


def _meaning(head: str) -> str | None:
    key = None if has_sign(head) else squash(head.replace("#", " no"))
    return "row" if key == "" else _MEANINGS.get(key or "")


def _rows(
    lines: list[str], header: int, delimiter: str, heads: list[str], meanings: list[str | None]
) -> Iterator[tuple[int, dict[str, str]]]:
    def has_dice(line: str) -> bool:
        return bool(_DICE.fullmatch("".join(_cells([line], delimiter)[dice : dice + 1])))

    def taken() -> Iterator[tuple[int, str]]:
        for at in range(header, len(lines)):
            line, lines[at] = lines[at], ""
            yield at, line

    dice, lines[header - 1], rest = meanings.index("dice"), "", taken()
    is_plain = meanings[:2] == ["dice", "move"] and not any(heads[2:])
    for at, line in rest:
        where = f"line {at + 1}"
        if failed := _FAILED_FORMULA.search(line):  # it would pass for a comment
            raise NotationError(f"{where}: found the spreadsheet error {quoted(failed[0])}")
        if re.fullmatch(r"#\s.*|```|[-:| ]*", line.strip()):  # dashes underline a Markdown header
            continue
        if (line.lstrip().startswith("#") and not (dice and has_dice(line))) or (
            HEADING.match(line.strip()) and not has_dice(line)
        ):
            lines[at] = line
            continue
        cells = _cells(chain([line], (later for _, later in rest)), delimiter)
        if any(has_dice(later) for cell in cells for later in cell.split("\n")[1:]):
            raise NotationError(f"{where}: a quotation mark opens a cell that runs over later rows")
        if is_plain and (len(cells) == 1 or any(cells[2:]) or not has_dice(line)):
            lines[at] = line if "\n" not in "".join(cells) else " ".join(cells)
            continue
        if any(cells[len(heads) :]) and "#" not in "".join(cells[len(heads) - 1 :][:2]):
            raise NotationError(f"{where}: found {len(cells)} cells under {len(heads)} headings")
        row: dict[str, str] = {}
        for head, meaning, cell in zip(heads, meanings, cells, strict=False):
            if meaning != "notes" and (cell := " ".join(re.sub(r"\s#\s.*", "", cell).split())):
                if meaning is None or meaning in row:
                    raise NotationError(
                        f"{where}: cannot tell what {quoted(cell)} under {quoted(head)} says of "
                        f"the game; remove the column, or head it {', '.join(_HEADINGS)}"
                    )
                row[meaning] = cell
        if row.keys() - {"row"}:
            if not row.get("dice") or "#" in row["dice"]:
                raise NotationError(f"{where}: found {quoted(line)}, expected a row with dice")
            lines[at] = f"{row.pop('dice').removesuffix('.0')} {row.pop('move', '')}"
            yield at + 1, row


def _cells(lines: Iterable[str], delimiter: str) -> list[str]:
    """Read one row, which takes a further line only for a line break in quotation marks."""
    rows = csv.reader((f"{line}\n" for line in lines), delimiter=delimiter, skipinitialspace=True)
    try:
        return [cell.strip() for cell in next(rows, [])]
    except csv.Error as error:
        raise NotationError(f"the table cannot be read: {error}") from None
