"""A card with columns as it is written: lists such as "down: ones=3; up: Yamb=0", or a sheet."""

import re

from yahtzee_solver.errors import NotationError, quoted
from yahtzee_solver.notation.card_lines import Entry
from yahtzee_solver.notation.column_names import ARROW, find_column, find_heading, read_column
from yahtzee_solver.notation.columns import Column
from yahtzee_solver.notation.entries import entries_in, fields_of, read_entries
from yahtzee_solver.notation.headings import is_rule, is_title
from yahtzee_solver.notation.names import BoxNames, plain_label

_LONGEST_NAME_IN_WORDS = 6


def lists_by_column(text: str, names: BoxNames, titles: list[str]) -> list[Column]:
    """Return the entries that follow each column's name, or none if the text is no such list."""
    lists: list[tuple[str, list[str]]] = []
    above = []
    for line in () if "{" in text else (line for line in text.split("\n") if not is_rule(line)):
        loose: list[str] = []
        for field in fields_of(line):
            if start := _start_of_list(field, line.strip(), names):
                lists.append((start[0], []))
                field = start[1]
            if lists and ARROW.search(field):
                raise NotationError(f"found {quoted(field)}, expected its column and a colon first")
            (lists[-1][1] if lists else loose).extend(filter(None, [field]))
        if lists and loose:
            raise _lacks_column(quoted(loose[0]), names)
        above += [line] * (not lists)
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
            raise _lacks_column("each entry", names)
        is_just_points = not others and "points" in names.meanings(card.heading)
        column = first if is_just_points else read_column(card.heading or first, names)
        if column in found:
            raise NotationError(f"the column {plain_label(column)} is on the card twice")
        found[column] = card.entries
    return found


def _lacks_column(what: str, names: BoxNames) -> NotationError:
    return NotationError(
        f"the card does not say which column {what} is in; head each column with its name, "
        f"or write as in '{plain_label(next(iter(names.columns)))}: ones=3, twos=6'"
    )


def _start_of_list(field: str, line: str, names: BoxNames) -> tuple[str, str] | None:
    """Return the column that a field starts with, and the rest of it. A box's own name wins."""
    name, colon, rest = map(str.strip, field.partition(":"))
    is_entry = entries_in(field, names) and not ARROW.match(field)
    if colon and (entries_in(rest, names) if rest else not is_entry):
        column = find_heading(name, names)
        if column or ("=" in rest and not is_entry):
            return column or read_column(name, names), rest
    for space in [] if is_entry else [*re.finditer(r"\s+|$", field)][:_LONGEST_NAME_IN_WORDS]:
        column, rest = find_column(field[: space.start()], names), field[space.end() :]
        if column and (entries_in(rest, names) if rest else field == line):
            return column, rest
    return None
