"""Telling JSON, a table and a list of entries apart, and finding each player's entries in them."""

import re

from yahtzee_solver.errors import NotationError, quoted
from yahtzee_solver.notation.card_json import cards_in_json
from yahtzee_solver.notation.card_lines import YAHTZEE, Entry, find_line
from yahtzee_solver.notation.column_lists import by_column, lists_by_column
from yahtzee_solver.notation.columns import Column, by_player, cards_in_table
from yahtzee_solver.notation.entries import (
    cell_places,
    checked_list,
    entries_if_any,
    fields_of,
    read_entries,
)
from yahtzee_solver.notation.headings import is_caption, is_heading, is_rule, is_title
from yahtzee_solver.notation.marks import is_mark
from yahtzee_solver.notation.names import BoxNames
from yahtzee_solver.notation.sheets import find_table

_MOST_LINES = 300
_GAME_IN_JSON = re.compile(r'(?i)"(?:game|mode|title)"\s*:\s*"([^"]*)"')
_ONE_OR_SEVERAL = (
    "the numbers stand in several columns with no header. If they are one player's, write them "
    "as in 'ones=3, twos=4'. If they are several players', put a header such as 'Box,Ann,Ben' "
    "above them"
)


def read_layout(
    text: str, names: BoxNames, wants_one_card: bool, left_out: list[str], titles: list[str]
) -> dict[str, list[Entry]]:
    """Return each player's entries, or each column's under rules with columns.

    Add harmless parts to `left_out`, and titles to `titles`.
    """
    cards = _cards_in(text, names, wants_one_card, left_out, titles)
    return by_column(cards, names) if names.columns else by_player(cards, names)


def _cards_in(
    text: str, names: BoxNames, wants_one_card: bool, left_out: list[str], titles: list[str]
) -> list[Column]:
    lines = [line for line in text.split("\n") if not is_rule(line)]
    if not lines:
        raise NotationError("found nothing, expected a card with lines such as 'fives 15'")
    if len(lines) > _MOST_LINES:
        raise NotationError(f"the card is over the limit of {_MOST_LINES} lines")
    if cards := cards_in_json(text, names, left_out):
        titles += _GAME_IN_JSON.findall(text)
        return cards
    if names.columns and (cards := lists_by_column(text, names, titles)):
        return cards
    places = cell_places(text, names)
    if (lines[1:] or places) and (table := find_table(lines, names, titles)):
        cards = cards_in_table(*table, names, wants_one_card)
        is_list_too = len(entries_if_any(text, names)) > len(cards[0].entries)  # "ones,3,2,4"
        if cards[1:] and not cards[0].heading and (wants_one_card or is_list_too):
            raise NotationError(_ONE_OR_SEVERAL)
        return cards
    entries = _read_list(lines, names, titles)
    if len(places) > 1:
        raise NotationError(_ONE_OR_SEVERAL)
    return [Column("", checked_list(entries, names))]


def _read_list(lines: list[str], names: BoxNames, titles: list[str]) -> list[Entry]:
    fields: list[str] = []
    for place, line in enumerate(lines):
        is_at_the_top = not fields and place < len(lines) - 1
        if entries := entries_if_any(line, names):
            is_skipped = is_at_the_top and _is_title_too(line, entries, lines[place + 1], names)
        else:
            is_skipped = is_title(line, names) if is_at_the_top else is_heading(line, names)
            if is_skipped and _heads_columns(line, names):
                raise NotationError(
                    f"found the header {quoted(line.strip())}, but not its columns; "
                    "put a comma, a tab or a bar between the cells of every row"
                )
        if not is_skipped:
            fields += fields_of(line)
        elif is_at_the_top:
            titles.append(line.strip())
    return list(read_entries(fields, names))


def _is_title_too(line: str, entries: list[Entry], next_line: str, names: BoxNames) -> bool:
    """The game has the name of one of its boxes, and "Score" may be a title or a total."""
    is_game = [entry[:2] for entry in entries] == [(YAHTZEE, None)]
    if is_game and not any(map(is_mark, fields_of(next_line)[:1])):
        return "(" not in line or is_title(line, names)
    return not any(find_line(entry.name, names) for entry in entries) and is_title(line, names)


def _heads_columns(line: str, names: BoxNames) -> bool:
    cells = re.split(r"\s*[,;|\t]\s*|\s{2,}", line.rstrip().strip("|"))
    return len(list(filter(None, cells[1:]))) > 1 and (not cells[0] or is_caption(cells[0], names))
