"""A sheet as a table: a row for each box and a column for each player, or the other way round."""

import csv
import re
from collections import Counter
from itertools import zip_longest
from typing import NoReturn, TypeAlias

from yahtzee_solver.errors import NotationError, quoted
from yahtzee_solver.notation.card_lines import (
    TOTAL,
    YAHTZEE,
    CardLine,
    Entry,
    entry_line,
    find_line,
    read_line,
)
from yahtzee_solver.notation.columns import Column, refuse_own_columns
from yahtzee_solver.notation.entries import entries_in, is_bare_name
from yahtzee_solver.notation.headings import is_caption, is_heading, is_title, strangers
from yahtzee_solver.notation.marks import is_mark, read_mark
from yahtzee_solver.notation.names import BoxNames

Row: TypeAlias = list[str]
Table: TypeAlias = tuple[str, list[Column], list[Column]]

_DELIMITERS = "|\t;,"
_MOST_COLUMNS = 100


def find_table(lines: list[str], names: BoxNames, titles: list[str]) -> Table | None:
    """Return the corner cell, and the columns left and right of the boxes. None is no table.

    Add what stands above the header to `titles`, and the corner too.
    """
    if re.fullmatch(r"sep=.", lines[0]):  # as Excel may be told the delimiter
        lines = lines[1:]
    counts = {mark: sum(mark in line for line in lines) for mark in _DELIMITERS}
    for delimiter in sorted(counts, key=lambda mark: -counts[mark]):
        if counts[delimiter]:
            above, rows = _upright(_split(lines, delimiter), names)
            column = _column_of_names(rows, names)
            if column is not None:
                table = _Rows(column, names).table(rows, above)
                titles += [*(", ".join(filter(None, row)) for row in above), table[0]]
                return table
    return None


def _split(lines: list[str], delimiter: str) -> list[Row]:
    try:
        ended = (f"{line}\n" for line in lines)
        rows = list(csv.reader(ended, delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise NotationError(f"the sheet cannot be split into columns: {error}") from None
    if any(any(row[_MOST_COLUMNS:]) for row in rows):
        raise NotationError(f"the sheet is over the limit of {_MOST_COLUMNS} columns")
    return [[cell.strip() for cell in row[:_MOST_COLUMNS]] for row in rows if "".join(row).strip()]


def _is_name_in_words(cell: str, names: BoxNames) -> bool:
    return not is_mark(cell) and any(map(str.isalpha, cell)) and find_line(cell, names) is not None


def _upright(rows: list[Row], names: BoxNames) -> tuple[list[Row], list[Row]]:
    """Turn a table whose header lists the boxes. Return the titles that this cuts off, and it."""
    for place, row in enumerate(rows):
        below = rows[place + 1 :]
        if sum(_is_name_in_words(cell, names) for cell in row) > 1 and _are_players(below, names):
            _check_titles(rows[:place], names)
            return rows[:place], [
                list(column) for column in zip_longest(row, *below, fillvalue="") if any(column)
            ]
        if not is_title(",".join(row), names):
            break
    return [], rows


def _are_players(rows: list[Row], names: BoxNames) -> bool:
    """A player may be called Ace, but most are not."""
    named = sum(any(_is_name_in_words(cell, names) for cell in row) for row in rows)
    return 2 * named <= len(rows) and any(is_mark(cell) for row in rows for cell in row)


def _column_of_names(rows: list[Row], names: BoxNames) -> int | None:
    """Return None for a list of entries, which has names all over, or points beside them."""
    cells = [(at, cell) for row in rows if len(row) > 1 for at, cell in enumerate(row)]
    counts = Counter(at for at, cell in cells if _is_name_in_words(cell, names))
    counts = counts or Counter(at for at, cell in cells if at < 2 and find_line(cell, names))
    if not counts:
        return None
    column = min(counts, key=lambda at: (-counts[at], at))
    has_begun = False
    for row in rows:
        if len(row) == 1 and is_mark(row[0]):
            return None
        has_begun = has_begun or (column < len(row) and find_line(row[column], names) is not None)
        for at, cell in enumerate(row):
            if cell and not is_mark(cell) and (at == column or has_begun):
                # Beside the names, "1 2" and "3 x 5" are bad cells, and "Score 25" is a remark.
                is_worded = at == column or not re.fullmatch(r"[\dx ]+", cell)
                found = entries_in(cell, names) if is_worded else None
                entries = [entry for entry in found or [] if find_line(entry.name, names)]
                has_points = any(entry.mark is not None for entry in entries)
                if has_points or (entries and at != column and any(map(is_mark, row[at + 1 :]))):
                    return None
    return column


def _check_titles(rows: list[Row], names: BoxNames) -> None:
    for row in rows:
        text = ", ".join(filter(None, row))
        if not is_title(text, names) and find_line(text, names) != YAHTZEE:
            _refuse(row, names)


def _refuse(row: Row, names: BoxNames) -> NoReturn:
    """Name the first cell that is no box, if that is the fault."""
    cells = list(filter(None, row))
    read_line(next((cell for cell in cells if not is_mark(cell)), cells[0]), names)
    raise NotationError(f"found {quoted(', '.join(cells))}, expected a box and then its points")


class _Rows:
    """Tells a table's titles, header and headings from its lines, given the column of names."""

    def __init__(self, column: int, names: BoxNames) -> None:
        self._column, self._names = column, names

    def table(self, rows: list[Row], above: list[Row]) -> Table:
        """Return the table, and add the rows of its titles to `above`."""
        lengths = list(map(len, rows))
        width = max(lengths)
        rows = [row + [""] * (width - len(row)) for row in rows]
        start = next((at for at in range(len(rows)) if self._starts_the_body(rows[at:])), len(rows))
        headers = [at for at in range(start) if lengths[at] > 1 and self._is_header(rows[: at + 1])]
        header = rows[headers[-1]] if headers else [""] * width
        titles = [row for row in rows[:start] if row is not header]
        _check_titles(titles, self._names)
        above += titles
        for row in titles:
            if not strangers([row[self._column]], self._names):
                self._check_no_header(row)
        try:
            lines = [(line, row) for row in rows[start:] if (line := self._line_of(row, header))]
        except NotationError:
            if not self._names.columns:  # those games have other boxes, which is the lesser fault
                refuse_own_columns(self._others(header), self._names)
            raise
        columns = [
            Column(
                header[at],
                [Entry(line, read_mark(row[at]), row[self._column]) for line, row in lines],
                tuple(row[at] for _, row in lines),
            )
            for at in range(width)
        ]
        return header[self._column], columns[: self._column], columns[self._column + 1 :]

    def _check_no_header(self, row: Row) -> None:
        if len(words := strangers(self._others(row), self._names)) > 1:
            raise NotationError(
                f"found a second header, {quoted(', '.join(words))}; keep one row of names"
            )

    def _others(self, row: Row) -> list[str]:
        return [cell for at, cell in enumerate(row) if cell and at != self._column]

    def _starts_the_body(self, rows: list[Row]) -> bool:
        """The game's name may be the title, or stand in the corner before the players' names."""
        line, others = find_line(rows[0][self._column], self._names), self._others(rows[0])
        if line != YAHTZEE or any(map(is_mark, others)):
            return line is not None
        is_repeated = any(find_line(row[self._column], self._names) == line for row in rows[1:])
        return len(others) == 1 and not is_repeated

    def _is_header(self, rows: list[Row]) -> bool:
        *above, row = rows
        corner, others, names = row[self._column], self._others(row), self._names
        if not others or is_caption(corner, names) or find_line(corner, names) == YAHTZEE:
            return bool(others)
        if not corner:  # numbered players, but not points that have lost their name
            numbers = [str(number + 1) for number in range(len(others))]
            is_headed = any(all(each[at] for at, cell in enumerate(row) if cell) for each in above)
            return (others == numbers and not is_headed) or not any(map(is_mark, others))
        has_points = any(is_mark(cell) or cell[0].isdigit() for cell in others)
        return not has_points and not names.is_misspelt(corner) and is_title(corner, names)

    def _line_of(self, row: Row, header: Row) -> CardLine | None:
        """Return None for a heading, or for the header said again."""
        name, others = row[self._column], self._others(row)
        line = find_line(name, self._names)
        if line and (others or name.isdigit() or is_bare_name(name.rstrip(":="))):
            return line
        is_header = others == self._others(header) and is_title(name, self._names)
        is_header &= name == header[self._column] or not strangers([name], self._names)
        if others and is_header:
            return None
        if is_heading(" ".join(row), self._names):
            self._check_no_header(row)
            return None
        if not line and all(map(is_mark, others)) and entry_line(name, self._names):
            return TOTAL
        _refuse(row, self._names)
