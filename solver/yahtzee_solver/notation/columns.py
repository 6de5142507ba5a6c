"""Which of a table's columns are players' cards. A column is dropped only if it cannot be one."""

import re
from typing import NamedTuple

from yahtzee_solver.errors import NotationError, joined, printable, quoted
from yahtzee_solver.notation.card_lines import BONUSES, TOTAL, YAHTZEE, CardLine, Entry, find_line
from yahtzee_solver.notation.column_names import TRAITS
from yahtzee_solver.notation.headings import IS_USED, is_caption, is_heading, strangers
from yahtzee_solver.notation.marks import is_dice, is_mark, read_mark
from yahtzee_solver.notation.names import BoxNames
from yahtzee_solver.notation.words import words_of

_SURELY_PRINTED = 3  # so many boxes at their fixed pay, and no other entry, are hardly a player's
_MULTIPLIER = re.compile(r"(?i)(?<!\w)(?:[x\xd7*] ?\d|\d ?[x\xd7])(?!\w)|[←-⇿⬆⬇]")

_MORE = re.compile(r"(?i)^[x\xd7] ?\d$|^\d ?[x\xd7]$|\+ ?\d|\b(?:bonus|twice)\b")


class Column(NamedTuple):
    heading: str
    entries: list[Entry]
    cells: tuple[str, ...] = ()  # as a table has them, one for each entry

    @property
    def boxes(self) -> dict[str, int]:
        """The number in each box that has one."""
        return {e.line.name: e.mark for e in self.entries if e.line.is_box and type(e.mark) is int}

    @property
    def has_points(self) -> bool:
        return any(read_mark(cell) is not None and not is_dice(cell) for cell in self.cells)


def cards_in_table(
    corner: str, left: list[Column], right: list[Column], names: BoxNames, wants_one_card: bool
) -> list[Column]:
    """Return the players' columns, from those on either side of the names of the boxes."""
    left = [column for column in left if column.heading or any(column.cells)]
    if any(any(column.cells) for column in right):
        left = [column for column in left if not _is_margin(column, names)]
    columns = [column for column in left + right if not _is_aside(column, names)]
    is_first_round = all(
        sum(e.line.is_box and e.mark is not None for e in column.entries) <= 1 for column in columns
    )
    has_seats = is_first_round and not wants_one_card  # so an empty column may be a player's
    cards = [c for c in columns if any(c.cells) or _is_seat(c.heading, has_seats, names)]
    if cards and not wants_one_card and not any(column.heading for column in left + right):
        last = max(at for at, column in enumerate(columns) if any(column.cells))
        cards = columns[: last + 1]
    cards = _without_totals(_without_printed_points(cards, names), names)
    cards = cards or [column for column in columns if _is_game(column.heading, names)][:1]
    _check_remarks(left + right, cards, names)
    if not cards and any(any(column.cells) for column in left + right):
        raise NotationError("found no column of points beside the boxes")
    headings = [card.heading for card in cards]
    is_name = corner and not is_caption(corner, names) and find_line(corner, names) != YAHTZEE
    is_among_names = len(strangers([corner, *headings], names)) > len(cards) > 0
    if is_name and (not all(headings) or (has_seats and is_among_names)):
        raise NotationError(
            f"{quoted(corner)} stands over the boxes, so each name may stand over the wrong card; "
            "start the header with a cell such as Box"
        )
    if any(headings) and not all(headings):
        raise NotationError("a column of points has no heading; give each player's its name")
    for card in cards:
        for entry, cell in zip(card.entries, card.cells, strict=True):
            if not is_mark(cell):
                under = f" under {quoted(card.heading)}" if card.heading else ""
                raise NotationError(
                    f"found {quoted(cell)} for {quoted(entry.name)}{under}, "
                    "expected its points, or nothing if it is open"
                )
    return cards or [Column("", right[0].entries if right else [])]


def by_player(cards: list[Column], names: BoxNames) -> dict[str, list[Entry]]:
    """Name the cards, or raise `NotationError` if they may be anything but one for each player."""
    refuse_own_columns([card.heading for card in cards], names)
    players: dict[str, list[Entry]] = {}
    for number, card in enumerate(cards, 1):
        player = printable(" ".join(card.heading.strip("*").split())) or f"player {number}"
        if player in players:
            raise NotationError(f"two players are called {quoted(player)}")
        if cards[1:] and (doubt := _doubt(card, cards, names)):
            raise NotationError(f"the column {quoted(player)} {doubt}")
        players[player] = card.entries
    return players


def refuse_own_columns(headings: list[str], names: BoxNames) -> None:
    own = [heading for heading in headings if _heads_own_column(heading, names)]
    if own[1:] or any(
        _MULTIPLIER.search(h) or (headings[1:] and _is_column(h, names)) for h in own
    ):
        raise NotationError(
            f"{joined(map(quoted, own))} may be one player's columns, or one player's games. "
            "These rules have one column. For a card with several, give the rules triple-yahtzee, "
            "yams or yamb, or a file with [columns]. Otherwise keep one column for each player, "
            "under that player's name"
        )


def _doubt(card: Column, cards: list[Column], names: BoxNames) -> str | None:
    """Say why one of several columns may not be a player's."""
    others = [other for other in cards if other is not card and any(other.boxes.values())]
    is_declared = any("player" in names.meanings(word) for word in words_of(card.heading))
    if others[1:] and _adds_up(card, others) and not is_declared:
        return "is the sum of the others; head it 'Total', or put 'Player' before a player's name"
    if _printed_pays(card, names) >= _SURELY_PRINTED:
        return "holds just what the boxes pay, so it is not read as a player; remove it"
    line = None if is_mark(card.heading) else find_line(card.heading, names)
    is_box = all((found := find_line(c.heading, names)) and found.is_box for c in cards)
    if (line and (is_box or not line.is_box)) or names.meanings(card.heading) & {"points", "id"}:
        return "may hold a player's card, or what its heading says; rename it or remove it"
    return None


def _heads_own_column(heading: str, names: BoxNames) -> bool:
    meanings = set().union(*map(names.meanings, words_of(heading)))
    is_worded = bool(meanings & TRAITS) and "player" not in meanings  # but not "Player Two"
    return is_worded or bool(_MULTIPLIER.search(heading)) or _is_game(heading, names)


def _is_column(heading: str, names: BoxNames) -> bool:
    return bool(names.meanings(heading) & TRAITS) or _is_game(heading, names)


def _is_game(heading: str, names: BoxNames) -> bool:
    return heading[-1:].isdigit() and "caption" in names.meanings(heading.rstrip("0123456789"))


def _is_seat(heading: str, has_seats: bool, names: BoxNames) -> bool:
    """Whether an empty column is a player who has yet to score, and not just spare room."""
    if heading and not _is_game(heading, names):
        is_numbered = "player" in names.meanings(heading.rstrip("0123456789"))
        return has_seats or bool(strangers([heading], names) and not is_numbered)
    return False


def _is_margin(column: Column, names: BoxNames) -> bool:
    """Whether it numbers the rows, or holds the headings of sections."""
    cells = list(filter(None, column.cells))
    counts = cells in ([str(first + n) for n in range(len(cells))] for first in (0, 1))
    is_counter = not words_of(column.heading) or names.meanings(column.heading) & {"id", "caption"}
    return bool(cells) and (
        (counts and bool(is_counter)) or all(is_heading(c, names) for c in cells)
    )


def _is_aside(column: Column, names: BoxNames) -> bool:
    meanings, cells = names.meanings(column.heading), list(filter(None, column.cells))
    if "remark" in meanings and column.has_points and all(map(is_mark, cells)):
        raise NotationError(
            f"the column {quoted(column.heading)} holds only points; if it is a player's card, "
            "put the player's name over it, and otherwise remove it"
        )
    is_dice_only = bool(cells) and not column.heading and all(map(is_dice, cells))
    return is_dice_only or bool(meanings & {"aside", "remark"})


def _check_remarks(columns: list[Column], cards: list[Column], names: BoxNames) -> None:
    """Refuse a note that may say more than the points do: of a bonus, or of a box that is blank."""
    for column in columns:
        if "remark" in names.meanings(column.heading):
            has_bonus = any(entry.line.name in BONUSES for entry in column.entries)
            for at, (entry, cell) in enumerate(zip(column.entries, column.cells, strict=True)):
                is_used = IS_USED.search(cell) and not any(card.cells[at] for card in cards)
                if is_used or (entry.line == YAHTZEE and not has_bonus and _MORE.search(cell)):
                    raise NotationError(
                        f"the note {quoted(cell)} for {quoted(entry.name)} may change the card; "
                        "write it as points, with a row for any bonus, or remove it"
                    )


def _without_printed_points(cards: list[Column], names: BoxNames) -> list[Column]:
    """A column headed "Points" is either the one card, or what the boxes pay."""
    for card in [card for card in cards if "points" in names.meanings(card.heading)]:
        others = [other for other in cards if other is not card]
        pays, are_filled = _printed_pays(card, names), any(other.has_points for other in others)
        if others and (pays >= _SURELY_PRINTED or (pays >= 0 and are_filled)):
            cards = others
        elif pays >= _SURELY_PRINTED:
            raise NotationError(
                f"the column {quoted(card.heading)} may hold a card, or just what the boxes pay; "
                "put the player's name over it, or add an empty column under that name"
            )
        elif not are_filled and (pays < 0 or not any(card.cells)):
            return [card]
    return cards


def _without_totals(cards: list[Column], names: BoxNames) -> list[Column]:
    totals = (TOTAL, CardLine("grand_total", is_box=False))
    others = [card for card in cards if find_line(card.heading, names) not in totals]
    so_far = sum(sum(card.boxes.values()) for card in others)

    def is_total(card: Column) -> bool:
        is_running = len(others) == 1 and so_far in card.boxes.values()
        return is_running or _adds_up(card, others)

    return [card for card in cards if card in others or not (others and is_total(card))]


def _adds_up(column: Column, others: list[Column]) -> bool:
    boxes = {box for each in (column, *others) for box in each.boxes}
    return all(column.boxes.get(b, 0) == sum(o.boxes.get(b, 0) for o in others) for b in boxes)


def _printed_pays(column: Column, names: BoxNames) -> int:
    """Count the boxes that show the most they pay. Return -1 unless it all restates the rules."""
    fixed = [e for e in column.entries if e.line.is_box and names.printed(e.line.name).pay]
    is_printed = all(n in names.printed(box).figures for box, n in column.boxes.items())
    upper = [
        (n, names.printed(box).figures) for box, n in column.boxes.items() if box in names.boxes[:6]
    ]
    full = sum(n == max(each for each in figures if isinstance(each, int)) for n, figures in upper)
    return len(fixed) + full if is_printed and all(e.mark for e in fixed) else -1
