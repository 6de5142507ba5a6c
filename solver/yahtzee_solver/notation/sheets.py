"""A sheet as a table: a row for each box and a column for each player, or the other way round."""

import csv
import re
from collections import Counter
from itertools import zip_longest
from typing import TypeAlias

from yahtzee_solver.errors import NotationError, printable, quoted
from yahtzee_solver.notation.card_lines import YAHTZEE, CardLine, Entry, find_line, read_line
from yahtzee_solver.notation.entries import entries_in, is_bare_name
from yahtzee_solver.notation.headings import is_caption, is_heading, is_title
from yahtzee_solver.notation.marks import DICE, Mark, is_mark, read_mark
from yahtzee_solver.notation.names import BoxNames

Row: TypeAlias = list[str]

_DELIMITERS = "|\t;,"
_MOST_COLUMNS = 100
_DICE_CELL = re.compile(rf"{DICE}|[1-6](?:[ ,] ?[1-6]){{2,5}}")
_REMARK = re.compile(r"(?<=\S) ?\([^()]*\)$")  # "Full house (25)"


def read_table(lines: list[str], names: BoxNames) -> dict[str, list[Entry]] | None:
    """Return each player's entries, or None if the lines are no table."""
    if re.fullmatch(r"sep=.", lines[0]):  # as Excel may be told the delimiter
        lines = lines[1:]
    counts = {mark: sum(mark in line for line in lines) for mark in _DELIMITERS}
    for delimiter in sorted(counts, key=lambda mark: -counts[mark]):
        if len(lines) > 1 and counts[delimiter]:
            rows = _upright(_split(lines, delimiter), names)
            column = _column_of_names(rows, names)
            if column is not None:
                return _Table(rows, column, names).players()
    return None


def unnamed(number: int) -> str:
    return f"player {number}"


def _split(lines: list[str], delimiter: str) -> list[Row]:
    try:
        ended = (f"{line}\n" for line in lines)
        rows = list(csv.reader(ended, delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise NotationError(f"the sheet cannot be split into columns: {error}") from None
    if any(any(row[_MOST_COLUMNS:]) for row in rows):
        raise NotationError(f"the sheet is over the limit of {_MOST_COLUMNS} columns")
    return [[cell.strip() for cell in row[:_MOST_COLUMNS]] for row in rows if "".join(row).strip()]


def _line(cell: str, names: BoxNames) -> CardLine | None:
    return (find_line(cell, names) or find_line(_REMARK.sub("", cell), names)) if cell else None


def _is_name_in_words(cell: str, names: BoxNames) -> bool:
    return not is_mark(cell) and any(map(str.isalpha, cell)) and _line(cell, names) is not None


def _upright(rows: list[Row], names: BoxNames) -> list[Row]:
    """Turn a table whose header lists the boxes, so that each box has a row."""
    for place, row in enumerate(rows):
        below = rows[place + 1 :]
        if sum(_is_name_in_words(cell, names) for cell in row) > 1 and _are_players(below, names):
            _check_titles(rows[:place], names)
            return [
                list(column) for column in zip_longest(row, *below, fillvalue="") if any(column)
            ]
        if not is_title(",".join(row), names):
            break
    return rows


def _are_players(rows: list[Row], names: BoxNames) -> bool:
    """A player may be called Ace, but most are not."""
    named = sum(any(_is_name_in_words(cell, names) for cell in row) for row in rows)
    return 2 * named <= len(rows) and any(is_mark(cell) for row in rows for cell in row)


def _column_of_names(rows: list[Row], names: BoxNames) -> int | None:
    """Return None for a list of entries, which has names all over, or points beside them."""
    cells = [(at, cell) for row in rows if len(row) > 1 for at, cell in enumerate(row)]
    counts = Counter(at for at, cell in cells if _is_name_in_words(cell, names))
    counts = counts or Counter(at for at, cell in cells if at < 2 and _line(cell, names))
    if not counts:
        return None
    column = min(counts, key=lambda at: (-counts[at], at))
    has_begun = False
    for row in rows:
        if len(row) == 1 and is_mark(row[0]):
            return None
        has_begun = has_begun or (column < len(row) and _line(row[column], names) is not None)
        for at, cell in enumerate(row):
            if cell and not is_mark(cell) and (at == column or has_begun):
                entries = entries_in(cell, names) or []
                has_points = any(entry.mark is not None for entry in entries)
                if has_points or (entries and at != column and any(map(is_mark, row[at + 1 :]))):
                    return None
    return column


def _check_titles(rows: list[Row], names: BoxNames) -> None:
    for row in rows:
        text = ", ".join(filter(None, row))
        if not is_title(text, names) and _line(text, names) != YAHTZEE:
            raise _not_understood(row, names)


def _not_understood(row: Row, names: BoxNames) -> NotationError:
    cells = list(filter(None, row))
    try:
        read_line(next((cell for cell in cells if not is_mark(cell)), cells[0]), names)
    except NotationError as error:
        return error
    return NotationError(f"found {quoted(', '.join(cells))}, expected a box and then its points")


class _Table:
    def __init__(self, rows: list[Row], column: int, names: BoxNames) -> None:
        self._column, self._names = column, names
        self._width = max(map(len, rows))
        rows = [row + [""] * (self._width - len(row)) for row in rows]
        start = next((at for at in range(len(rows)) if self._starts_the_body(rows[at:])), len(rows))
        headers = [row for row in rows[:start] if self._is_header(row)]
        self._header = headers[-1] if headers else [""] * self._width
        _check_titles([row for row in rows[:start] if row is not self._header], names)
        self._body = [(line, row) for row in rows[start:] if (line := self._line_of(row))]

    def players(self) -> dict[str, list[Entry]]:
        players: dict[str, list[Entry]] = {}
        columns = [at for at in range(self._width) if self._holds_a_card(at)]
        columns = [at for at in columns if not self._holds_sums(at)] or columns
        self._check_corner(columns)
        for number, at in enumerate(columns, 1):
            player = printable(" ".join(self._header[at].strip("*").split())) or unnamed(number)
            if player in players:
                raise NotationError(f"two columns are headed {quoted(player)}")
            players[player] = [Entry(line, self._mark(row, at)) for line, row in self._body]
        if not players and any(self._others(row) for _, row in self._body):
            header = ", ".join(filter(None, self._header))
            raise NotationError(f"found no column of points under the header {quoted(header)}")
        return players or {unnamed(1): [Entry(line, None) for line, _ in self._body]}

    def _holds_sums(self, at: int) -> bool:
        line = _line(self._header[at], self._names)
        return line is not None and not line.is_box

    def _check_corner(self, columns: list[int]) -> None:
        """Without a corner cell, each name would stand over the card of the player before."""
        corner = self._header[self._column]
        is_known = is_caption(corner, self._names) or _line(corner, self._names) == YAHTZEE
        if corner and not is_known and columns and not self._header[columns[-1]]:
            raise NotationError(
                f"the last column of points has no name, and {quoted(corner)} stands over the "
                "boxes; if that is a player, start the header with a cell such as Box"
            )

    def _others(self, row: Row) -> list[str]:
        return [cell for at, cell in enumerate(row) if cell and at != self._column]

    def _starts_the_body(self, rows: list[Row]) -> bool:
        """The game's name may be the title, or stand in the corner before the players' names."""
        line, others = _line(rows[0][self._column], self._names), self._others(rows[0])
        if line != YAHTZEE or any(map(is_mark, others)):
            return line is not None
        is_repeated = any(_line(row[self._column], self._names) == line for row in rows[1:])
        return len(others) == 1 and not is_repeated

    def _is_header(self, row: Row) -> bool:
        corner, others, names = row[self._column], self._others(row), self._names
        if not others or is_caption(corner, names) or _line(corner, names) == YAHTZEE:
            return bool(others)
        if not corner:  # numbered players, but not points that have lost their name
            numbers = [str(number + 1) for number in range(len(others))]
            return others == numbers or not any(map(is_mark, others))
        has_points = any(is_mark(cell) or cell[0].isdigit() for cell in others)
        return not has_points and not names.is_misspelt(corner) and is_title(corner, names)

    def _line_of(self, row: Row) -> CardLine | None:
        """Return None for a heading, or for the header said again."""
        name, others = row[self._column], self._others(row)
        line = _line(name, self._names)
        if line and (others or name.isdigit() or is_bare_name(name.rstrip(":="))):
            return line
        is_header = others == self._others(self._header) and is_title(name, self._names)
        if (others and is_header) or is_heading(" ".join(row), self._names):
            return None
        raise _not_understood(row, self._names)

    def _holds_a_card(self, at: int) -> bool:
        header, names = self._header[at], self._names
        cells = [row[at] for _, row in self._body if row[at]]
        if at == self._column or header == "#" or "aside" in names.meanings(header):
            return False
        if not cells:  # a player who has yet to score, or room for another game
            return bool(header) and not is_caption(header.rstrip("0123456789"), names)
        if at < self._column and any(any(row[self._column + 1 :]) for _, row in self._body):
            counts = [[str(first + n) for n in range(len(cells))] for first in (0, 1)]
            if cells in counts or all(is_heading(cell, names) for cell in cells):
                return False
        is_first = at == self._column + 1  # dice there would stand in place of the points
        return is_first or not all(map(_DICE_CELL.fullmatch, cells))

    def _mark(self, row: Row, at: int) -> Mark:
        if not is_mark(row[at]):
            under = f" under {quoted(self._header[at])}" if self._header[at] else ""
            raise NotationError(
                f"found {quoted(row[at])} for {quoted(row[self._column])}{under}, "
                "expected its points, or nothing if it is open"
            )
        return read_mark(row[at])
