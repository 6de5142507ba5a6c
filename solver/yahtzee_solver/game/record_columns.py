"""The numbers beside a record's rolls. Some say which roll it is, and all are checked."""

import re
from collections.abc import Mapping

from yahtzee_solver.errors import NotationError, PositionError, quoted
from yahtzee_solver.game.column_card import ColumnCard
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.notation.marks import is_mark, read_mark

_WORDS = {
    "roll": "the roll's number",
    "row": "the row's number",
    "rolls left": "the rolls left",
    "spare": "the spare rolls",
}


class NumberColumns:
    """Follows a record down its rows.

    People count in several ways, such as turns from the empty card or from the record's start.
    One of them must hold for the whole of a column.
    """

    def __init__(self) -> None:
        self._ways: dict[str, set[int]] = {}
        self._rows = self._turns = 0

    def check(
        self, cells: Mapping[str, str], cards: tuple[Scorecard, ...], roll: int, rolls_left: int
    ) -> None:
        """Check a row against its player's cards: the first, and those before and after it."""
        start, before, after = cards
        turn, own_turns = len(before.filled) + 1, len(before.filled) - len(start.filled)
        turns = (turn, own_turns + 1, self._turns + 1, own_turns)
        entry = _entered(after) - _entered(before)
        # A bare "#" may also count whichever of these has no column of its own.
        counts = {"turn": turn, "roll": roll}
        uncounted = [None if name in cells else count for name, count in counts.items()]
        expected: dict[str, tuple[int | None, ...]] = {
            "roll": (roll,),
            "rolls left": (rolls_left,),
            "spare": (before.spare, after.spare),
            "turn": turns,
            "row": (self._rows + 1, self._rows, *uncounted),
            "points": (entry, after.total - before.total, after.total),
            "total": (after.total,),
        }
        for meaning, values in expected.items():
            if (found := _number(cells, meaning)) is not None:
                if meaning == "points" and found == -entry > 0:  # written without its minus
                    found = entry
                ways = self._ways.get(meaning, {*range(len(values))})
                self._ways[meaning] = {way for way in ways if values[way] == found}
                if not self._ways[meaning]:
                    raise PositionError(
                        f"found {quoted(cells[meaning])} for {_words(meaning)}, "
                        f"but the record so far makes it {values[min(ways)]}"
                    )
        self._rows += 1
        self._turns += len(after.filled) - len(before.filled)


def roll_number(
    cells: Mapping[str, str], card: Scorecard, rolls_left: int, is_stated: bool
) -> int | None:
    """Return which roll of its turn a row is, if it says. `is_stated` if other rows do."""
    number, left = _number(cells, "roll"), _number(cells, "rolls left")
    if is_stated and number is None and left is None:
        raise NotationError("the row does not say which roll it is, as the others do")
    if number is not None or left is None or not 0 <= left < rolls_left:
        return number
    if card.spare:
        raise NotationError("the missing rolls may include spare ones; give the roll's number")
    return card.rolls_in_turn - left


def _entered(card: Scorecard) -> int:
    sheet = card.sheet if isinstance(card, ColumnCard) else [card.entries]
    return sum(entry or 0 for entries in sheet for entry in entries)


def _number(cells: Mapping[str, str], meaning: str) -> int | None:
    text = re.sub(r"(?i)^#|(?<=\d)(st|nd|rd|th|\.)$", "", cells.get(meaning, ""))
    mark = read_mark(text)
    if not is_mark(text):
        raise NotationError(
            f"found {quoted(cells[meaning])} for {_words(meaning)}, expected a number"
        )
    if isinstance(mark, str):  # a stroke or a cross
        return 0 if meaning == "points" else None
    return mark


def _words(meaning: str) -> str:
    return _WORDS.get(meaning, f"the {meaning}")
