"""A state that also knows the points in each box."""

from collections.abc import Mapping
from typing import Any, TypeAlias

from yahtzee_solver.errors import NoTotalError, PositionError, quoted, whole_number
from yahtzee_solver.game.boxes import UPPER_BOXES
from yahtzee_solver.game.card_text import read_card_text
from yahtzee_solver.game.dice import DICE_PER_ROLL, FACES, ROLL_INDEX, Dice, DiceLike, sorted_roll
from yahtzee_solver.game.names import label
from yahtzee_solver.game.rules import Rules, RulesLike
from yahtzee_solver.game.scoring import Cell, cell_after, earns_yahtzee_bonus
from yahtzee_solver.game.settings import MAX_BOXES, MAX_POINTS
from yahtzee_solver.game.state import State, checked_entry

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
            points, written_bonuses, sums = read_card_text(points, rules)
            if extra_yahtzees and written_bonuses:
                raise PositionError("the Yahtzee bonuses are given twice")
            extra_yahtzees = extra_yahtzees or written_bonuses
        entries = _checked_entries(rules, {} if points is None else points)
        cell: Cell = 0, 0, False
        for box, entry in enumerate(entries):
            if entry is not None:
                cell = cell_after(rules, cell, box, entry)
        _set_fields(self, rules, cell, entries, _checked_bonuses(rules, entries, extra_yahtzees))
        for name, written in sums.items():
            if written != getattr(self, name):
                raise PositionError(
                    f"the {label(name)} is {written}, but the entries make {getattr(self, name)}"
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
        return self.rules.upper_bonus if self.upper == self.rules.upper_threshold else 0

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

    def after(self, box: str, dice: DiceLike) -> "Scorecard":
        """Return the card once the dice are written in the box, or raise `IllegalMoveError`."""
        roll = sorted_roll(dice)
        return card_after(self, *checked_entry(self, box, roll), roll)

    def _identity(self) -> tuple[object, ...]:
        return self.rules, self.entries, self.extra_yahtzees

    def __reduce__(self) -> tuple[Any, ...]:
        return Scorecard, (self.rules, self.points, self.extra_yahtzees)

    def __repr__(self) -> str:
        extra = f", extra_yahtzees={self.extra_yahtzees}" if self.extra_yahtzees else ""
        return f"Scorecard({self.rules.name!r}, {self.points}{extra})"


def card_after(card: Scorecard, box: int, points: int, dice: Dice) -> Scorecard:
    """Return the card with an entry that is known to be legal."""
    entries = list(card.entries)
    entries[box] = points
    cell = cell_after(card.rules, card.cell, box, points)
    bonuses = card.extra_yahtzees + earns_yahtzee_bonus(card.cell, dice)
    following = object.__new__(Scorecard)
    _set_fields(following, card.rules, cell, tuple(entries), bonuses)
    return following


def checked_card(card: object, purpose: str) -> Scorecard:
    if not isinstance(card, Scorecard):
        found = "a State, which has no total" if isinstance(card, State) else quoted(card)
        raise NoTotalError(f"{purpose} needs a Scorecard, found {found}")
    return card


def possible_entries(rules: Rules, box: int) -> list[int]:
    """Return every number that a box can hold, in rising order."""
    return sorted({*rules.roll_points[box], *rules.joker_points[box]})


# The slots' own setters get past the guard on assignment, and faster than object.__setattr__.
_set_rules, _set_cell, _set_entries, _set_bonuses = (
    getattr(Scorecard, slot).__set__ for slot in ("rules", "cell", "entries", "extra_yahtzees")
)


def _set_fields(card: Scorecard, rules: Rules, cell: Cell, entries: Entries, bonuses: int) -> None:
    _set_rules(card, rules)
    _set_cell(card, cell)
    _set_entries(card, entries)
    _set_bonuses(card, bonuses)


def _checked_entries(rules: Rules, points: Mapping[str, int]) -> Entries:
    if not isinstance(points, Mapping):
        raise PositionError(f"found {quoted(points)}, expected a mapping of boxes to points")
    entries: list[int | None] = [None] * len(rules.boxes)
    for given, entry in points.items():
        box = rules.box_index(given)
        name = rules.boxes[box]
        if entries[box] is not None:
            raise PositionError(f"{name} is on the card twice")
        entries[box] = whole_number(entry, name, 0, MAX_POINTS, PositionError)
        if entry not in (possible := possible_entries(rules, box)):
            raise PositionError(f"{name} cannot hold {entry}, expected {_listed(possible)}")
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


def _checked_bonuses(rules: Rules, entries: Entries, extra_yahtzees: int) -> int:
    name = "the number of extra Yahtzees"
    count = whole_number(extra_yahtzees, name, 0, MAX_BOXES - 1, PositionError)
    if count == 0:
        return 0
    if not rules.yahtzee_bonus:
        raise PositionError(f"{name} is {count}, but {rules.name} pays no Yahtzee bonus")
    if not entries[rules.yahtzee_box]:
        raise PositionError(f"{name} is {count}, but a bonus needs points in the Yahtzee box")
    five_alike = [ROLL_INDEX[(face,) * DICE_PER_ROLL] for face in FACES]
    most = sum(
        entry in (*rules.joker_points[box], *(rules.roll_points[box][roll] for roll in five_alike))
        for box, entry in enumerate(entries)
        if box != rules.yahtzee_box
    )
    if count > most:
        raise PositionError(
            f"{name} is {count}, but only {most} of the other entries could be five alike; "
            "each extra Yahtzee also fills a box"
        )
    return count
