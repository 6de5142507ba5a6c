"""Cards in JSON, as programs and score-keeping apps save them."""

import json
import re
from collections.abc import Iterator
from typing import TypeAlias

from yahtzee_solver.errors import NotationError, quoted
from yahtzee_solver.notation.card_lines import Entry, find_line, read_line
from yahtzee_solver.notation.columns import Column
from yahtzee_solver.notation.headings import is_heading
from yahtzee_solver.notation.marks import is_mark, read_mark
from yahtzee_solver.notation.names import BoxNames
from yahtzee_solver.notation.text import is_fence

Pairs: TypeAlias = tuple[tuple[str, object], ...]  # a JSON object, in which a key may come twice


def cards_in_json(text: str, names: BoxNames, left_out: list[str]) -> list[Column] | None:
    """Return None if the text holds no JSON cards. Add the app's own keys to `left_out`."""
    bare = "\n".join("" if is_fence(line) else line for line in text.split("\n"))
    try:
        found = json.loads(bare, object_pairs_hook=tuple)
    except (ValueError, RecursionError) as error:
        if re.search(r"(?m)^ *\[\s*\{", bare):  # a faulty object may still do as a list of entries
            raise NotationError(f"the list of cards is not valid JSON: {error}") from None
        return None
    if isinstance(found, tuple):
        found = _without_details(found, names, left_out)
    match found:
        case tuple([(str(key), list() | tuple([(_, tuple()), *_]) as listed)]):
            found = listed if "player" in names.meanings(key) else found
        case list([_, *_]) if all(entries := [_as_entry(each, names) for each in found]):
            found = tuple(entries)
    if isinstance(found, tuple):
        cards = [(key, card) for key, card in found if isinstance(card, tuple)]
        if not cards or len(cards) < len(found) or any(is_heading(k, names) for k, _ in cards):
            cards = [("", found)]
    elif isinstance(found, list) and found and all(isinstance(card, tuple) for card in found):
        cards = [(_name_in(card, names), card) for card in found]
    else:
        return None
    return [Column(name, list(_entries(card, names, left_out))) for name, card in cards]


def _without_details(pairs: Pairs, names: BoxNames, left_out: list[str]) -> Pairs:
    details = [
        (key, value)
        for key, value in pairs
        if not isinstance(value, tuple | list)
        and not find_line(key, names)
        and names.meanings(key) & {"id", "detail", "aside", "remark"}
    ]
    left_out += [key for key, _ in details]
    return tuple(pair for pair in pairs if pair not in details)


def _as_entry(found: object, names: BoxNames) -> tuple[str, object] | None:
    """{"name": "ones", "score": 3} is one line of a card, and no player."""
    match found:
        case ((_, str(name)), (str(key), int() | str() | None as points)):
            if find_line(name, names) and "points" in names.meanings(key):
                return name, points
    return None


def _name_in(card: Pairs, names: BoxNames) -> str:
    said = (value for key, value in card if "player" in names.meanings(key))
    return next((name.strip() for name in said if isinstance(name, str)), "")


def _entries(pairs: Pairs, names: BoxNames, left_out: list[str], depth: int = 0) -> Iterator[Entry]:
    for key, value in _without_details(pairs, names, left_out):
        line = find_line(key, names)
        meanings = set() if line else names.meanings(key)
        is_part = meanings & {"points", "caption"} or is_heading(key, names)  # "scores", "upper"
        if isinstance(value, tuple) and is_part and depth < 2:
            yield from _entries(value, names, left_out, depth + 1)
        elif isinstance(value, str | None) and meanings & {"caption", "player"}:
            continue  # a title, or the name of this card's player
        elif not line and value in ((), []):
            left_out.append(key)
        elif isinstance(value, tuple | list) or not is_mark(str(value)):
            read_line(key, names)
            raise NotationError(
                f"found {quoted(value)} for {quoted(key)}, expected its points, "
                "or null if it is open"
            )
        else:
            yield Entry(read_line(key, names), read_mark(str(value)), key)
