"""Telling JSON, a table and a list of entries apart, and finding each player's entries in them."""

import json
import re
from collections.abc import Iterable, Iterator

from yahtzee_solver.errors import NotationError, printable, quoted
from yahtzee_solver.notation.card_lines import YAHTZEE, Entry, find_line, read_line
from yahtzee_solver.notation.entries import fields_of, read_entries
from yahtzee_solver.notation.headings import is_caption, is_heading, is_rule, is_title
from yahtzee_solver.notation.marks import is_mark, read_mark
from yahtzee_solver.notation.names import BoxNames
from yahtzee_solver.notation.sheets import read_table, unnamed
from yahtzee_solver.notation.text import is_fence

_MOST_LINES = 300


def read_players(text: str, names: BoxNames) -> dict[str, list[Entry]]:
    lines = [line for line in text.split("\n") if not is_rule(line)]
    if not lines:
        raise NotationError("found nothing, expected a card with lines such as 'fives 15'")
    if len(lines) > _MOST_LINES:
        raise NotationError(f"the card is over the limit of {_MOST_LINES} lines")
    if (pairs := _json_object(text)) is not None:
        return _players_in_json(pairs, names)
    return read_table(lines, names) or {unnamed(1): _read_list(lines, names)}


def _read_list(lines: list[str], names: BoxNames) -> list[Entry]:
    fields: list[str] = []
    for place, line in enumerate(lines):
        is_at_the_top = not fields and place < len(lines) - 1
        if _has_entries(line, names):
            is_skipped = is_at_the_top and _is_name_of_game(line, lines[place + 1], names)
        else:
            is_skipped = is_title(line, names) if is_at_the_top else is_heading(line, names)
            if is_skipped and _heads_columns(line, names):
                raise NotationError(
                    f"found the header {quoted(line.strip())}, but not its columns; "
                    "put a comma, a tab or a bar between the cells of every row"
                )
        if not is_skipped:
            fields += fields_of(line)
    return list(read_entries(fields, names))


def _has_entries(line: str, names: BoxNames) -> bool:
    try:
        return bool(list(read_entries(fields_of(line), names)))
    except NotationError:
        return False


def _is_name_of_game(line: str, next_line: str, names: BoxNames) -> bool:
    is_bare = list(read_entries(fields_of(line), names)) == [Entry(YAHTZEE, None)]
    return is_bare and not any(map(is_mark, fields_of(next_line)[:1]))


def _heads_columns(line: str, names: BoxNames) -> bool:
    cells = re.split(r"\s*[,;|\t]\s*|\s{2,}", line.rstrip().strip("|"))
    return len(list(filter(None, cells[1:]))) > 1 and (not cells[0] or is_caption(cells[0], names))


def _json_object(text: str) -> tuple[tuple[str, object], ...] | None:
    """Objects come as pairs, so that a box which is given twice is noticed."""
    try:
        bare = "\n".join(line for line in text.split("\n") if not is_fence(line))
        found = json.loads(bare, object_pairs_hook=tuple)
    except (ValueError, RecursionError):
        return None
    return found if isinstance(found, tuple) else None


def _players_in_json(
    pairs: tuple[tuple[str, object], ...], names: BoxNames
) -> dict[str, list[Entry]]:
    players = {
        printable(key): card
        for key, card in pairs
        if isinstance(card, tuple) and not is_heading(key, names)
    }
    if not players or len(players) < len(pairs):
        players = {unnamed(1): pairs}
    return {player: list(_entries_in_json(card, names)) for player, card in players.items()}


def _entries_in_json(
    pairs: Iterable[tuple[str, object]], names: BoxNames, is_section: bool = False
) -> Iterator[Entry]:
    for key, value in pairs:
        if isinstance(value, tuple) and not is_section and is_heading(key, names):
            yield from _entries_in_json(value, names, is_section=True)
        elif isinstance(value, str) and is_caption(key, names) and not find_line(key, names):
            continue  # "player": "Ann"
        elif isinstance(value, tuple | list) or not is_mark(str(value)):
            read_line(key, names)
            raise NotationError(
                f"found {quoted(value)} for {quoted(key)}, expected its points, "
                "or null if it is open"
            )
        else:
            yield Entry(read_line(key, names), read_mark(str(value)))
