"""Telling JSON, a table and a list of entries apart, and finding each player's entries in them."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import TypeAlias

from yahtzee_solver.errors import NotationError, YahtzeeError, printable, quoted
from yahtzee_solver.notation.accounting import Layout, Note, Unread
from yahtzee_solver.notation.card_lines import REMARK_AFTER, YAHTZEE, Entry, find_line, read_line
from yahtzee_solver.notation.columns import bad_cell, read_columns, unnamed
from yahtzee_solver.notation.entries import fields_of, read_entries, rows_in
from yahtzee_solver.notation.headings import is_caption, is_heading, is_rule, is_title
from yahtzee_solver.notation.marks import is_mark, read_mark
from yahtzee_solver.notation.names import BoxNames
from yahtzee_solver.notation.sheets import find_sheet
from yahtzee_solver.notation.text import is_fence

Pairs: TypeAlias = tuple[tuple[str, object], ...]  # a JSON object, in which a key may come twice

_MOST_LINES = 300
_UPRIGHTS = tuple("│┃║┆┇┊┋╎╏")  # of a drawn frame


def read_layout(text: str, names: BoxNames, wants_one_card: bool) -> Layout:
    lines = [line for line in text.split("\n") if not is_rule(line)]
    if not lines:
        raise NotationError("found nothing, expected a card with lines such as 'fives 15'")
    if len(lines) > _MOST_LINES:
        raise NotationError(f"the card is over the limit of {_MOST_LINES} lines")
    if layout := _read_json(text, names):
        return layout
    if not any(_has_uprights_for_signs(line, names) for line in lines):
        lines = [re.sub("|".join(_UPRIGHTS), "|", line) for line in lines]
    if sheet := find_sheet(lines, names):
        return read_columns(sheet, names, wants_one_card)
    return _as_list(_read_list(lines, names), "\n".join(lines), names)


def read_plain_list(text: str, names: BoxNames) -> Layout | None:
    """Return None unless the text is filled boxes and nothing else, however its lines fall."""
    with suppress(YahtzeeError):
        entries = list(read_entries(fields_of(text), names))
        may_have_title = entries and not find_line(entries[0].name, names)  # "Score 2025"
        if all(entry.mark is not None for entry in entries) and not may_have_title:
            return _as_list(entries, text, names)
    return None


def _has_uprights_for_signs(line: str, names: BoxNames) -> bool:
    """In "Ones │ 1; Twos │ 2" they part no cells, as those of a frame would."""
    entries = _entries_on(line, names) if sum(map(line.count, _UPRIGHTS)) > 1 else []
    return sum(e.name.endswith(_UPRIGHTS) and not e.name.startswith(_UPRIGHTS) for e in entries) > 1


def _as_list(entries: list[Entry], text: str, names: BoxNames) -> Layout:
    remarked = [entry for entry in entries if REMARK_AFTER.search(entry.name)]
    if remarked and all(entry.is_bare for entry in remarked):
        raise NotationError(
            f"found {quoted(remarked[0].name)} on the card, expected its points outside brackets"
        )
    rows = list(rows_in(text, names))
    for name, cells in rows:
        first, *others = cells.values()
        for cell in others:
            if is_mark(first) and re.fullmatch(r"\d+\s+\d+", cell):  # "1 2" would be 2 in the ones
                raise bad_cell(cell, name)
    if len({place for _, cells in rows for place in cells}) < 2:
        return Layout({unnamed(1): entries})
    doubt = Note(
        "this is read as one player's card, but its columns could be several players'. "
        "If they are, put a header such as 'Box,Ann,Ben' above them"
    )
    return Layout({unnamed(1): entries}, doubts=[doubt])


def _read_list(lines: list[str], names: BoxNames) -> list[Entry]:
    fields: list[str] = []
    for place, line in enumerate(lines):
        is_at_the_top = not fields and place < len(lines) - 1
        if entries := _entries_on(line, names):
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
    return list(read_entries(fields, names))


def _entries_on(line: str, names: BoxNames) -> list[Entry]:
    try:
        return list(read_entries(fields_of(line), names))
    except NotationError:
        return []


def _is_title_too(line: str, entries: list[Entry], next_line: str, names: BoxNames) -> bool:
    """The game has the name of one of its boxes, and "Score" may be a title or a total."""
    if not any(find_line(entry.name, names) for entry in entries):
        return is_title(line, names)
    is_game = [entry[:2] for entry in entries] == [(YAHTZEE, None)]
    has_points = any(map(is_mark, fields_of(next_line)[:1]))
    return is_game and not has_points and (not REMARK_AFTER.search(line) or is_title(line, names))


def _heads_columns(line: str, names: BoxNames) -> bool:
    cells = re.split(r"\s*[,;|\t]\s*|\s{2,}", line.rstrip().strip("|"))
    return len(list(filter(None, cells[1:]))) > 1 and (not cells[0] or is_caption(cells[0], names))


def _read_json(text: str, names: BoxNames) -> Layout | None:
    bare = "\n".join("" if is_fence(line) else line for line in text.split("\n"))
    try:
        found = json.loads(bare, object_pairs_hook=tuple)
    except (ValueError, RecursionError) as error:
        if re.search(r"(?m)^ *\[\s*\{", bare):  # a faulty object may still do as a list of entries
            raise NotationError(f"the list of cards is not valid JSON: {error}") from None
        return None
    match found:
        case tuple([(str(key), list(listed))]) if "player" in names.meanings(key):
            found = listed
        case [_, *_] if all(entries := [_as_entry(each, names) for each in found]):
            found = tuple(entries)
    if isinstance(found, tuple):
        cards = [(key, card) for key, card in found if isinstance(card, tuple)]
        if not cards or len(cards) < len(found) or any(is_heading(k, names) for k, _ in cards):
            cards = [(unnamed(1), found)]
    elif isinstance(found, list) and found and all(isinstance(card, tuple) for card in found):
        cards = [(_name_in(card, names) or unnamed(n), card) for n, card in enumerate(found, 1)]
    else:
        return None
    players: dict[str, list[Entry]] = {}
    unread: list[Unread] = []
    for name, card in cards:
        if printable(name) in players:
            raise NotationError(f"two players are called {quoted(name)}")
        players[printable(name)] = list(_entries_in_json(card, names, unread))
    return Layout(players, unread)


def _as_entry(found: object, names: BoxNames) -> tuple[str, object] | None:
    """{"name": "ones", "score": 3} is one line of a card, and no player."""
    match found:
        case ((_, str(name)), (str(key), int() | str() | None as points)):
            if find_line(name, names) and "points" in names.meanings(key):
                return name, points
    return None


def _name_in(card: Pairs, names: BoxNames) -> str | None:
    said = (value for key, value in card if "player" in names.meanings(key))
    return next((name.strip() for name in said if isinstance(name, str)), None)


def _entries_in_json(
    pairs: Pairs, names: BoxNames, unread: list[Unread], depth: int = 0
) -> Iterator[Entry]:
    for key, value in pairs:
        meanings = set() if find_line(key, names) else names.meanings(key)
        is_part = meanings & {"points", "caption"} or is_heading(key, names)  # "scores", "upper"
        if isinstance(value, tuple) and is_part and depth < 2:
            yield from _entries_in_json(value, names, unread, depth + 1)
        elif isinstance(value, str | None) and meanings & {"caption", "player"}:
            continue  # a title, or the name of this card's player
        elif meanings & {"aside", "counter"} and not isinstance(value, tuple):
            unread.append(Unread(key, [str(value)]))
        elif isinstance(value, tuple | list) or not is_mark(str(value)):
            read_line(key, names)
            raise NotationError(
                f"found {quoted(value)} for {quoted(key)}, expected its points, "
                "or null if it is open"
            )
        else:
            yield Entry(read_line(key, names), read_mark(str(value)), key)
