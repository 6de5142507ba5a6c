"""A state that also knows the points in each box."""

from collections.abc import Mapping
from typing import Any, Self, TypeAlias

from yahtzee_solver.errors import NoTotalError, PositionError, quoted, whole_number
from yahtzee_solver.game.state import State, check_order
from yahtzee_solver.notation.cards import read_card_text
from yahtzee_solver.notation.names import plain_label
from yahtzee_solver.rules.boxes import UPPER_BOXES
from yahtzee_solver.rules.lattice import FACES
from yahtzee_solver.rules.rules import Rules, RulesLike
from yahtzee_solver.rules.scoring import Cell, fill, possible_entries, upper_bonus_at
from yahtzee_solver.rules.settings import MAX_BOXES, MAX_POINTS

Entries: TypeAlias = tuple[int | None, ...]  # in card order; None is an open box


class Scorecard(State):
    """A card as it is written. Immutable, and accepted wherever a `State` is.

    `points` maps each filled box to its entry, or is text such as "ones=3, full house=25".
    `extra_yahtzees` counts the Yahtzee bonuses earned.

    Raises `PositionError`, naming the box, for an entry that no roll can make.
    """

    __slots__ = ("entries", "extra_yahtzees")
    entries: Entries
    extra_yahtzees: int

    def __init__(
        self,
        rules: RulesLike = "basic",
        points: Mapping[str, int] | str | None = None,
        extra_yahtzees: int = 0,
    ) -> None:
        rules = Rules.load(rules)
        sums: dict[str, int] = {}
        if isinstance(points, str):
            points, sums = read_card_text(points, rules.names)
            written_bonuses = _take_bonuses(sums, rules)
            if extra_yahtzees and written_bonuses:
                raise PositionError(f"the {rules.yahtzee_word} bonuses are given twice")
            extra_yahtzees = extra_yahtzees or written_bonuses
        entries = _checked_entries(rules, {} if points is None else points)
        cell: Cell = 0, 0, False
        for box, entry in enumerate(entries):
            if entry is not None:
                cell, _, _ = fill(rules, cell, box, entry, rules.lattice.rolls[0])
        check_order(rules, cell[0])
        _set_rules(self, rules)
        _set_cell(self, cell)
        _set_entries(self, entries)
        _set_bonuses(self, _checked_bonuses(rules, entries, extra_yahtzees))
        for name, written in sums.items():
            if written != getattr(self, name):
                made = getattr(self, name)
                raise PositionError(
                    f"the {plain_label(name)} is {written}, but the entries make {made}"
                )

    @property
    def points(self) -> dict[str, int]:
        """The entry of each filled box, in card order."""
        pairs = zip(self.rules.boxes, self.entries, strict=True)
        return {box: entry for box, entry in pairs if entry is not None}

    @property
    def upper_subtotal(self) -> int:
        """The sum of the upper boxes, not capped."""
        return sum(filter(None, self.entries[:UPPER_BOXES]))

    @property
    def upper_bonus(self) -> int:
        """The upper bonus, if it has been earned."""
        return upper_bonus_at(self.rules, self.upper)

    @property
    def yahtzee_bonus(self) -> int:
        """The points from Yahtzee bonuses so far."""
        return self.extra_yahtzees * self.rules.yahtzee_bonus

    @property
    def total(self) -> int:
        """The score so far, bonuses included."""
        return sum(filter(None, self.entries)) + self.upper_bonus + self.yahtzee_bonus

    @property
    def state(self) -> State:
        """The same position without the points."""
        return State.at(self.rules, self.cell)

    def with_entry(self, cell: Cell, box: int, points: int, yahtzee_bonus: bool) -> Self:
        entries = list(self.entries)
        entries[box] = points
        following = object.__new__(Scorecard)
        _set_rules(following, self.rules)
        _set_cell(following, cell)
        _set_entries(following, tuple(entries))
        _set_bonuses(following, self.extra_yahtzees + yahtzee_bonus)
        return following  # type: ignore[return-value]

    def _identity(self) -> tuple[object, ...]:
        return self.rules, self.entries, self.extra_yahtzees

    def __reduce__(self) -> tuple[Any, ...]:
        return Scorecard, (self.rules, self.points, self.extra_yahtzees)

    def __repr__(self) -> str:
        extra = f", extra_yahtzees={self.extra_yahtzees}" if self.extra_yahtzees else ""
        return f"Scorecard({self.rules.name!r}, {self.points}{extra})"


def checked_card(card: object, purpose: str) -> Scorecard:
    if not isinstance(card, Scorecard):
        found = "a State, which has no total" if isinstance(card, State) else quoted(card)
        raise NoTotalError(f"{purpose} needs a Scorecard, found {found}")
    return card


def checked_entry(rules: Rules, box: int, entry: object) -> int:
    label = rules.names.labels[rules.boxes[box]]
    points = whole_number(entry, label, 0, MAX_POINTS, PositionError)
    if points not in (possible := possible_entries(rules, box)):
        raise PositionError(f"{label} cannot hold {points}, expected {_listed(possible)}")
    return points


# The slots' own setters get past the guard on assignment, and faster than object.__setattr__.
_set_rules, _set_cell, _set_entries, _set_bonuses = (
    getattr(Scorecard, slot).__set__ for slot in ("rules", "cell", "entries", "extra_yahtzees")
)


def _checked_entries(rules: Rules, points: Mapping[str, int]) -> Entries:
    if not isinstance(points, Mapping):
        raise PositionError(f"found {quoted(points)}, expected a mapping of boxes to points")
    entries: list[int | None] = [None] * len(rules.boxes)
    for given, entry in points.items():
        box = rules.names.index(given)
        if entries[box] is not None:
            raise PositionError(f"{rules.names.labels[rules.boxes[box]]} is on the card twice")
        entries[box] = checked_entry(rules, box, entry)
    return tuple(entries)


def _listed(numbers: list[int]) -> str:
    """Write rising numbers briefly: "0 or 5 to 30"."""
    runs: list[list[int]] = []
    for number in numbers:
        if runs and runs[-1][-1] == number - 1:
            runs[-1].append(number)
        else:
            runs.append([number])
    *others, last = (
        part
        for run in runs
        for part in ([f"{run[0]} to {run[-1]}"] if len(run) > 2 else map(str, run))
    )
    return f"{', '.join(others)} or {last}" if others else last


def _take_bonuses(lines: dict[str, int], rules: Rules) -> int:
    """Remove the lines on Yahtzee bonuses, which give their points or how many, and count them."""
    count, written = lines.pop("extra_yahtzees", None), lines.pop("yahtzee_bonus", None)
    if written is None:
        return count or 0
    word = rules.yahtzee_word
    if rules.yahtzee_bonus and written % rules.yahtzee_bonus == 0:
        written //= rules.yahtzee_bonus
    elif not 0 <= written < MAX_BOXES:
        expected = f"a multiple of {rules.yahtzee_bonus}" if rules.yahtzee_bonus else "0"
        raise PositionError(
            f"the {word} bonus is {written}, expected {expected} under {rules.name}"
        )
    if count not in (None, written):
        raise PositionError(f"the {word} bonus and the extra {word}s do not agree")
    return written


def _checked_bonuses(rules: Rules, entries: Entries, extra_yahtzees: int) -> int:
    word = rules.yahtzee_word
    name = f"the number of extra {word}s"
    count = whole_number(extra_yahtzees, name, 0, MAX_BOXES - 1, PositionError)
    if count == 0:
        return 0
    if not rules.yahtzee_bonus:
        raise PositionError(f"{name} is {count}, but {rules.name} pays no {word} bonus")
    yahtzee_box = rules.names.index("yahtzee")
    if not entries[yahtzee_box]:
        raise PositionError(f"{name} is {count}, but a bonus needs points in the {word} box")
    all_alike = [rules.lattice.roll_index[rules.lattice.all_alike(face)] for face in FACES]
    most = sum(
        any(
            entry in (*as_joker[box], *(by_roll[box][roll] for roll in all_alike))
            for by_roll, as_joker in rules.payouts
        )
        for box, entry in enumerate(entries)
        if box != yahtzee_box
    )
    if count > most:
        raise PositionError(
            f"{name} is {count}, but only {most} of the other entries could be dice all alike; "
            f"each extra {word} also fills a box"
        )
    return count
