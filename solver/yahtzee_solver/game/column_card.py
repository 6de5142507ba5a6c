"""A card with columns. column_step.py has the moves that are made on it."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple, NoReturn, Self

from yahtzee_solver.errors import ColumnsError, PositionError
from yahtzee_solver.game import card_checks
from yahtzee_solver.game.actions import Score
from yahtzee_solver.game.card_checks import Entries
from yahtzee_solver.game.column_step import FIELDS, CardInPlay
from yahtzee_solver.game.state import State, checked_own_rolls, checked_spare
from yahtzee_solver.notation.card_lines import SPARE_ROLLS
from yahtzee_solver.notation.cards import WrittenCard, write_card_text
from yahtzee_solver.notation.dice import DiceLike, read_faces
from yahtzee_solver.notation.names import plain_label
from yahtzee_solver.notation.text import naming
from yahtzee_solver.rules.column_scoring import Parts, column_parts, column_state, may_strike
from yahtzee_solver.rules.rules import Rules


class Place(NamedTuple):
    """A box of one column. `Score(*place)` fills it."""

    box: str
    column: str


class ColumnCard(CardInPlay):
    """What `Scorecard` returns under rules with columns. Immutable.

    `points` is by column and then by box, before any multiplier. `open` and `filled` list
    (box, column) pairs. Within a turn, `announced` is the box that was announced, and `kept` the
    dice that were last kept. Each is None until then.
    """

    __slots__ = ()

    @property
    def open(self) -> tuple[Place, ...]:  # type: ignore[override]
        return tuple(place for place, entry in self._places() if entry is None)

    @property
    def filled(self) -> tuple[Place, ...]:  # type: ignore[override]
        return tuple(place for place, entry in self._places() if entry is not None)

    @property
    def points(self) -> dict[str, dict[str, int]]:  # type: ignore[override]
        found: dict[str, dict[str, int]] = {column: {} for column in self.rules.columns}
        for (box, column), entry in self._places():
            if entry is not None:
                found[column][box] = entry
        return found

    @property
    def column_totals(self) -> dict[str, int]:
        """What each column has earned, with its bonuses and its multiplier."""
        return self._multiplied(sum)

    @property
    def total(self) -> int:
        return sum(self.column_totals.values())

    @property
    def upper_bonus(self) -> int:
        return sum(self._multiplied(lambda parts: parts.upper_bonus).values())

    @property
    def yahtzee_bonus(self) -> int:
        return sum(self._multiplied(lambda parts: parts.yahtzee_bonus).values())

    @property
    def extra_yahtzees(self) -> int:  # type: ignore[override]
        return sum(self.bonuses)

    @property
    def spare(self) -> int:
        return 0

    @property
    def state(self) -> Self:
        return self

    def _of_one_column(self) -> NoReturn:
        raise ColumnsError(
            f"this works only on a plain card, and that of {self.rules.name} has columns"
        )

    cell = entries = upper_subtotal = property(_of_one_column)

    def options(self, dice: DiceLike, rolls_left: int = 0) -> dict[Place, int]:  # type: ignore[override]
        """Return the boxes that the dice may fill, or else strike, and the entry in each."""
        roll, rolls_left = self.rules.sorted_roll(dice), checked_own_rolls(self, rolls_left)
        is_whole, places = self.is_whole_throw(roll, rolls_left), self.rules.derived(_places)
        legal = self._legal_entries(roll, rolls_left, is_whole)
        return {places[column][box]: points for (column, box), points in legal.items()}

    def announceable(self, rolls_left: int | None = None) -> tuple[str, ...]:
        """Return the boxes that may be announced. By default this is the turn's first roll."""
        is_first = self.kept is None and rolls_left in (None, self.rolls_in_turn - 1)
        boxes = self._to_announce() if is_first and not self.announced else 0
        return self.rules.names.in_bits(boxes)

    def after(
        self, box: str, dice: DiceLike, rolls_left: int = 0, column: str | None = None
    ) -> "ColumnCard":
        """Return the card once the dice are written in a box, or raise `IllegalMoveError`."""
        roll, rolls_left = self.rules.sorted_roll(dice), checked_own_rolls(self, rolls_left)
        return self.after_move(roll, rolls_left, Score(box, column))

    def after_announcing(self, box: str) -> "ColumnCard":
        """Return this card later in its turn, once a box has been announced."""
        return self.in_turn(self._checked_announcement(box), None)

    def after_keep(self, dice: DiceLike = ()) -> "ColumnCard":
        """Return this card later in its turn, once these dice were kept and the others thrown."""
        kept = tuple(sorted(read_faces(dice)))
        self._check_keep(kept)
        return self.in_turn(self.announced, kept)

    def to_text(self) -> str:
        """Return the entries as text that `Scorecard` reads."""
        columns = zip(self.points.items(), self.bonuses, strict=True)
        return "; ".join(
            f"{plain_label(name)}: {write_card_text(points, bonuses, self.rules.names)}"
            for (name, points), bonuses in columns
            if points
        )

    def _places(self) -> Iterator[tuple[Place, int | None]]:
        for places, entries in zip(self.rules.derived(_places), self.sheet, strict=True):
            yield from zip(places, entries, strict=True)

    def _multiplied(self, part: Callable[[Parts], int]) -> dict[str, int]:
        columns = zip(self.rules.columns.items(), self.sheet, self.bonuses, strict=True)
        return {
            name: column.times * part(column_parts(self.rules, entries, bonuses))
            for (name, column), entries, bonuses in columns
        }

    def check_between_turns(self, purpose: str) -> None:
        if self.announced or self.kept is not None:
            raise PositionError(f"{purpose} needs a card between turns, but this one's has begun")

    def _identity(self) -> tuple[object, ...]:
        return self.rules, self.sheet, self.bonuses, self.announced, self.kept

    def __reduce__(self) -> tuple[Any, ...]:
        return ColumnCard.of, tuple(getattr(self, field) for field in FIELDS)

    def __repr__(self) -> str:
        columns = zip(self.points.items(), self.bonuses, strict=True)
        points = {
            n: p | ({"extra_yahtzees": extra} if extra else {}) for (n, p), extra in columns if p
        }
        announced = f".after_announcing({self.announced!r})" * bool(self.announced)
        kept = f".after_keep({self.kept})" * (self.kept is not None)
        return f"Scorecard({self.rules.name!r}, {points}){announced}{kept}"


def column_card(rules: Rules, written: Mapping[str, WrittenCard]) -> ColumnCard:
    """Return the card with what is written in each column, or raise `PositionError`."""
    sheet, bonuses = [], []
    for name in rules.columns:
        with naming(f"column {plain_label(name)}"):
            entries, count = _checked_column(rules, name, written.get(name) or WrittenCard.empty())
        sheet.append(entries)
        bonuses.append(count)
    states = tuple(column_state(rules, entries) for entries in sheet)
    card = ColumnCard.of(rules, tuple(sheet), tuple(bonuses), states, None, None)
    for name, entries, count in zip(rules.columns, sheet, bonuses, strict=True):
        with naming(f"column {plain_label(name)}"):
            if count and not card.earns_bonus(rules.lattice.all_alike(1)):
                raise PositionError(f"a bonus needs points in every {rules.yahtzee_word} box")
            for line in written[name].sums if name in written else ():
                parts, times = column_parts(rules, entries, count), rules.columns[name].times
                card_checks.check_sum(rules, line, parts, card.total, times)
    return card


def _checked_column(rules: Rules, name: str, written: WrittenCard) -> tuple[Entries, int]:
    checked_spare(rules, 0, written.bonuses.get(SPARE_ROLLS))
    column, labels = rules.columns[name], rules.names.labels
    entries = card_checks.checked_entries(rules, written, may_strike(rules, column))
    open_boxes = rules.all_filled
    for _ in written.points if column.order != "free" else ():
        (box,) = rules.names.in_bits(column.playable(open_boxes))
        if box not in written.points:
            early = next(b for b in rules.names.in_bits(open_boxes) if b in written.points)
            raise PositionError(
                f"{labels[early]} is filled while {labels[box]} is open, but this column is "
                f"filled from the {'top' if column.order == 'forced' else 'bottom'}"
            )
        open_boxes &= ~column.playable(open_boxes)
    count = card_checks.written_bonuses(rules, written.bonuses)
    return entries, card_checks.checked_bonuses(rules, entries, count)


def _places(rules: Rules) -> list[list[Place]]:
    return [[Place(box, column) for box in rules.boxes] for column in rules.columns]


State.with_columns = staticmethod(column_card)
