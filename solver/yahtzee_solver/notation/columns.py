"""Which of a sheet's columns are players' cards, and what is left over."""

from collections.abc import Iterator
from typing import NamedTuple

from yahtzee_solver.errors import NotationError, printable, quoted
from yahtzee_solver.notation.accounting import Layout, Note, Unread
from yahtzee_solver.notation.card_lines import TOTAL, YAHTZEE, CardLine, Entry, find_line
from yahtzee_solver.notation.headings import is_caption, is_heading, strangers
from yahtzee_solver.notation.marks import is_dice, is_mark, read_mark
from yahtzee_solver.notation.names import BoxNames


class Column(NamedTuple):
    place: int  # counted from the column of names, so negative to its left
    heading: str
    cells: list[str]  # one for each line of the card

    @property
    def filled(self) -> list[str]:
        return list(filter(None, self.cells))

    @property
    def points(self) -> list[int]:
        return [mark if isinstance(mark, int) else 0 for mark in map(read_mark, self.cells)]

    @property
    def counts_rows(self) -> bool:
        counts = [[str(first + n) for n in range(len(self.filled))] for first in (0, 1)]
        return self.place < 0 and any(self.cells) and self.filled in counts


class Sheet(NamedTuple):
    lines: list[CardLine]
    labels: Column  # the lines as they were written. Its heading is the corner cell
    columns: list[Column]  # all the others
    header_is_short: bool  # by one cell
    other_words: list[str]  # of the other rows that could be a header


def read_columns(sheet: Sheet, names: BoxNames, wants_one_card: bool) -> Layout:
    cards = _cards(sheet, names, wants_one_card)
    _check_corner(sheet, cards, names)
    players: dict[str, list[Entry]] = {}
    for number, column in enumerate(cards, 1):
        player = printable(" ".join(column.heading.strip("*").split())) or unnamed(number)
        if player in players:
            raise NotationError(f"two columns are headed {quoted(player)}")
        players[player] = list(_entries(sheet, column))
    if not players:
        if any(column.filled for column in sheet.columns):
            header = ", ".join(
                c.heading for c in sorted([sheet.labels, *sheet.columns]) if c.heading
            )
            raise NotationError(f"found no column of points under the header {quoted(header)}")
        players[unnamed(1)] = list(_entries(sheet, Column(1, "", [""] * len(sheet.lines))))
    return Layout(players, list(_unread(sheet, cards, names)), list(_doubts(cards, names)))


def unnamed(number: int) -> str:
    return f"player {number}"


def bad_cell(cell: object, label: str, heading: str = "") -> NotationError:
    under = f" under {quoted(heading)}" if heading else ""
    return NotationError(
        f"found {quoted(cell)} for {quoted(label)}{under}, "
        "expected its points, or nothing if it is open"
    )


def _cards(sheet: Sheet, names: BoxNames, wants_one_card: bool) -> list[Column]:
    has_margin = any(column.filled for column in sheet.columns if column.place > 0)
    cards = [column for column in sheet.columns if _may_be_a_card(column, has_margin, names)]
    cards = [column for column in cards if not _is_sum(column.heading, names)] or cards
    marked = [column for column in cards if any(map(is_mark, column.filled))]
    if len(marked) == 1 and "points" in names.meanings(marked[0].heading):
        return marked  # the header says what each column holds, not whose it is
    # An empty "Game 2" is spare room. So is "Player 4", once the first round is over.
    has_seats = _is_first_round(sheet, cards) and not wants_one_card
    spare = {"caption"} if has_seats else {"caption", "player"}
    return [column for column in cards if column.filled or not spare & _caption(column, names)]


def _may_be_a_card(column: Column, has_margin: bool, names: BoxNames) -> bool:
    if column.heading == "#" or names.meanings(column.heading) & {"aside", "counter"}:
        return False
    if not column.filled:
        return bool(column.heading)  # a player who has yet to score
    is_margin = has_margin and column.place < 0
    if is_margin and (column.counts_rows or all(is_heading(c, names) for c in column.filled)):
        return False
    # Next to the names, dice would stand in place of the points.
    return column.place == 1 or not all(map(is_dice, column.filled))


def _unread(sheet: Sheet, cards: list[Column], names: BoxNames) -> Iterator[Unread]:
    """Yield all that is not in a card, unless it is found to be what its heading says."""
    has_players = strangers([card.heading for card in cards], names)
    corner = [sheet.labels.heading] if has_players else []  # else it is the card's title
    yield from map(Unread, strangers(corner + sheet.other_words, names))
    for column in sheet.columns:
        heading, caption = column.heading, _caption(column, names)
        is_counter = heading == "#" or caption & {"counter", "aside", "caption"}
        is_next_game = not column.filled and heading[-1:].isdigit() and "caption" in caption
        is_total = find_line(heading, names) == TOTAL and _adds_up(column, cards)
        if not (column in cards or is_next_game or is_total or (is_counter and column.counts_rows)):
            yield Unread(heading, column.filled)


def _doubts(cards: list[Column], names: BoxNames) -> Iterator[Note]:
    headings = [card.heading for card in cards]
    if any(headings) and not all(headings):
        yield Note("a column of points has no name, so the names may stand over the wrong cards")
    for number, card in enumerate(cards, 1):
        # Under a name, one cell that adds up is a common accident.
        if (card.filled[1:] or not card.heading) and _adds_up(card, cards):
            yield Note(
                f"{quoted(card.heading or unnamed(number))} is read as a player, "
                "though that column is the sum of the others",
                "If it holds totals, head it 'Total'",
            )
    lines = [None if is_mark(heading) else find_line(heading, names) for heading in headings]
    if lines and all(line and line.is_box for line in lines):
        yield Note("the header is read as the players' names, though it lists boxes")


def _check_corner(sheet: Sheet, cards: list[Column], names: BoxNames) -> None:
    """Without a corner cell, each name would stand over the card of the player before."""
    corner = sheet.labels.heading
    if not corner or not cards or is_caption(corner, names) or find_line(corner, names) == YAHTZEE:
        return
    has_name_over = len(strangers([corner, *(c.heading for c in cards)], names)) > len(cards)
    has_empty_card = sheet.header_is_short and has_name_over and _is_first_round(sheet, cards)
    if has_empty_card or not cards[-1].heading:
        raise NotationError(
            f"the last column has no name, and {quoted(corner)} stands over the boxes; "
            "if that is a player, start the header with a cell such as Box"
        )


def _entries(sheet: Sheet, column: Column) -> Iterator[Entry]:
    for line, label, cell in zip(sheet.lines, sheet.labels.cells, column.cells, strict=True):
        if not is_mark(cell):
            raise bad_cell(cell, label, column.heading)
        yield Entry(line, read_mark(cell), label)


def _adds_up(column: Column, cards: list[Column]) -> bool:
    """Whether each cell is the sum of its row, over two or more other cards."""
    others = [card.points for card in cards if card != column and any(card.points)]
    return len(others) > 1 and column.points == list(map(sum, zip(*others, strict=True)))


def _is_first_round(sheet: Sheet, cards: list[Column]) -> bool:
    boxes = [at for at, line in enumerate(sheet.lines) if line.is_box]
    return all(sum(read_mark(card.cells[at]) is not None for at in boxes) <= 1 for card in cards)


def _is_sum(heading: str, names: BoxNames) -> bool:
    line = find_line(heading, names)
    return line is not None and not line.is_box


def _caption(column: Column, names: BoxNames) -> set[str]:
    return names.meanings(column.heading.rstrip("0123456789"))
