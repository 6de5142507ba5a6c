"""A card with columns as it is written: lists such as "down: ones=3; up: Yamb=0", or a sheet."""

import re

from yahtzee_solver.errors import NotationError, quoted
from yahtzee_solver.notation.card_lines import Entry
from yahtzee_solver.notation.column_names import find_column, read_column
from yahtzee_solver.notation.columns import Column
from yahtzee_solver.notation.entries import entries_in, fields_of, read_entries
from yahtzee_solver.notation.headings import is_rule, is_title
from yahtzee_solver.notation.names import BoxNames, plain_label

_LONGEST_NAME_IN_WORDS = 6


def lists_by_column(text: str, names: BoxNames, titles: list[str]) -> list[Column]:
    """Return the entries that follow each column's name, or none if the text is no such list."""
    lists: list[tuple[str, list[str]]] = []
    above = []
    for line in () if "{" in text else text.split("\n"):
        for field in [] if is_rule(line) else fields_of(line):
            if start := _start_of_list(field, line.strip(), names):
                lists.append((start[0], []))
                field = start[1]
            if lists and field:
                lists[-1][1].append(field)
        if not (lists or is_rule(line)):
            above.append(line)
    if not all(is_title(line, names) for line in above) or not lists:
        return []
    titles += above
    found: dict[str, list[Entry]] = {}
    for column, fields in lists:
        found.setdefault(column, []).extend(read_entries(fields, names))
    return [Column(column, entries) for column, entries in found.items()]


def by_column(cards: list[Column], names: BoxNames) -> dict[str, list[Entry]]:
    """Return the entries under each heading, by the column of the rules that it means."""
    found: dict[str, list[Entry]] = {}
    first, *others = names.columns
    for card in cards:
        if not card.heading and others and any(entry.mark is not None for entry in card.entries):
            raise NotationError(
                "the card does not say which column each entry is in; head each column with its "
                f"name, or write as in '{plain_label(first)}: ones=3, twos=6'"
            )
        column = read_column(card.heading or first, names)
        if column in found:
            raise NotationError(f"the column {plain_label(column)} is on the card twice")
        found[column] = card.entries
    return found


def _start_of_list(field: str, line: str, names: BoxNames) -> tuple[str, str] | None:
    """Return the column that a field starts with, and the rest of the field."""
    for space in [*re.finditer(r"\s*:\s*|\s+|$", field)][:_LONGEST_NAME_IN_WORDS]:
        name, rest = field[: space.start()], field[space.end() :]
        has_colon, column = ":" in space[0], find_column(name, names)
        if entries_in(rest, names) if rest else has_colon or field == line:
            if column and not entries_in(field, names):
                return column, rest
            if column and rest and has_colon:
                return column, rest
            if column and rest and len(entries_in(field, names) or ()) == 1:
                raise NotationError(f"{quoted(field)} has two readings; put a colon after a column")
            if has_colon and rest and "=" in rest and not entries_in(field, names):
                read_column(name, names)
    return None
