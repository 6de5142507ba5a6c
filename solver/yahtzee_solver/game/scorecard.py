"""A state that also knows the points in each box."""

import os
from collections.abc import Mapping
from contextlib import nullcontext
from functools import partial
from typing import Any, Self

from yahtzee_solver.errors import MissingDetailError, NoTotalError, PositionError, quoted
from yahtzee_solver.game import card_checks
from yahtzee_solver.game.card_checks import Entries
from yahtzee_solver.game.state import State, check_order, checked_spare
from yahtzee_solver.notation import cards
from yahtzee_solver.notation.card_lines import SPARE_ROLLS
from yahtzee_solver.notation.cards import WrittenCard
from yahtzee_solver.notation.text import naming, parse_file
from yahtzee_solver.rules.boxes import UPPER_BOXES
from yahtzee_solver.rules.column_scoring import column_parts
from yahtzee_solver.rules.rules import Rules, RulesLike
from yahtzee_solver.rules.scoring import Cell, fill, with_spare


class Scorecard(State):
    """A card as it is written. Immutable, and accepted wherever a `State` is.

    `points` maps each filled box to its entry, or is text such as "ones=3, full house=25". Either
    may list open boxes too, and bonuses and totals, which are checked.
    `extra_yahtzees` counts the Yahtzee bonuses earned. `spare`, or a line "spare rolls=2", is
    required when the rules have spare rolls and the game is under way.

    Under rules with columns, `points` is by column, as in {"down": {"ones": 4}} or "down: ones=4".
    The card is then a `ColumnCard`.

    Raises `PositionError`, naming the box, for an entry that no roll can make, and
    `NotationError` for text that only names boxes.
    """

    __slots__ = ("_notes", "entries", "extra_yahtzees")
    entries: Entries
    extra_yahtzees: int

    def __new__(
        cls,
        rules: RulesLike = "basic",
        points: Mapping[str, Any] | str | None = None,
        extra_yahtzees: int = 0,
        *,
        spare: int | None = None,
    ) -> "Scorecard":
        rules = Rules.load(rules)
        if isinstance(points, str):
            written = cards.read_card_text(points, rules.names)
        elif points is None or isinstance(points, Mapping):
            written = cards.read_card_mapping(points or {}, rules.names)
        else:
            raise PositionError(f"found {quoted(points)}, expected a mapping of boxes to points")
        return _card_from(rules, written, extra_yahtzees, spare, cls)

    @staticmethod
    def load(
        path: str | os.PathLike[str], rules: RulesLike = "basic", *, spare: int | None = None
    ) -> "Scorecard":
        """Read one card from a file: a list of entries, a CSV or Markdown table, or JSON.

        Raises `NotationError`, naming the columns, for a sheet of several players.
        """
        loaded = Rules.load(rules)

        def read(text: str) -> Scorecard:
            (written,) = cards.read_sheet(text, loaded.names, wants_one_card=True).values()
            return filled_in(loaded, written, spare)

        return parse_file(path, "a card", read)

    @staticmethod
    def load_sheet(
        path: str | os.PathLike[str], rules: RulesLike = "basic"
    ) -> dict[str, "Scorecard"]:
        """Read each player's card from a file, by name and in the order of the columns."""
        loaded = Rules.load(rules)
        return parse_file(path, "a sheet", lambda text: read_sheet(text, loaded))

    @property
    def notes(self) -> tuple[str, ...]:
        """What was left out of the card, such as an app's id. A sheet's first card has them."""
        return tuple(getattr(self, "_notes", ()))  # a move's card was never read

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
        return self.rules.upper_bonuses[self.upper]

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

    def with_cell(self, cell: Cell) -> Self:
        following = object.__new__(Scorecard)
        _set_rules(following, self.rules)
        _set_cell(following, cell)
        _set_entries(following, self.entries)
        _set_bonuses(following, self.extra_yahtzees)
        return following  # type: ignore[return-value]

    def with_entry(self, cell: Cell, box: int, points: int, yahtzee_bonus: bool) -> Self:
        entries = list(self.entries)
        entries[box] = points
        following = object.__new__(Scorecard)
        _set_rules(following, self.rules)
        _set_cell(following, cell)
        _set_entries(following, tuple(entries))
        _set_bonuses(following, self.extra_yahtzees + yahtzee_bonus)
        return following  # type: ignore[return-value]

    def _fill_in(
        self, rules: Rules, written: WrittenCard, extra_yahtzees: int, spare: object
    ) -> None:
        bonuses = card_checks.written_bonuses(rules, written.bonuses)
        if bonuses and extra_yahtzees:
            raise PositionError(f"the {rules.yahtzee_word} bonuses are given twice")
        entries = card_checks.checked_entries(rules, written)
        cell = Cell(0, 0, 0)
        for box, entry in enumerate(entries):
            if entry is not None:
                cell, _, _ = fill(rules, cell, box, entry, rules.lattice.rolls[0])
        count = checked_spare(rules, cell.filled, written.bonuses.get(SPARE_ROLLS, spare))
        if spare is not None and checked_spare(rules, cell.filled, spare) != count:
            raise PositionError("the spare rolls are given twice, and differ")
        cell = with_spare(cell, count)
        _set_rules(self, rules)
        _set_cell(self, cell)
        _set_entries(self, entries)
        _set_bonuses(self, card_checks.checked_bonuses(rules, entries, bonuses or extra_yahtzees))
        check_order(rules, cell.filled)
        for line in written.sums:
            parts = column_parts(rules, entries, self.extra_yahtzees)
            card_checks.check_sum(rules, line, parts, self.total)

    def _identity(self) -> tuple[object, ...]:
        return self.rules, self.entries, self.extra_yahtzees, self.spare

    def __reduce__(self) -> tuple[Any, ...]:
        return partial(Scorecard, spare=self.spare), (self.rules, self.points, self.extra_yahtzees)

    def __repr__(self) -> str:
        extra = f", extra_yahtzees={self.extra_yahtzees}" if self.extra_yahtzees else ""
        extra += f", spare={self.spare}" * self.rules.has_spare_rolls
        return f"Scorecard({self.rules.name!r}, {self.points}{extra})"


def checked_card(card: object, purpose: str) -> Scorecard:
    if not isinstance(card, Scorecard):
        found = "a State, which has no total" if isinstance(card, State) else quoted(card)
        raise NoTotalError(f"{purpose} needs a Scorecard, found {found}")
    card.check_between_turns(purpose)
    return card


def start_card(start: Scorecard | str | None, rules: "RulesLike | None") -> Scorecard:
    """Return the card that games start from. The rules default to its own, and then to basic."""
    if start is None or isinstance(start, str):
        card = card_in_text(Rules.load("basic" if rules is None else rules), start or "")
    else:
        card = checked_card(start, "start")
    if rules is not None and (loaded := Rules.load(rules)) != card.rules:
        raise PositionError(
            f"the start card is under {card.rules}, but the games are under {loaded}"
        )
    if not card.open:
        raise PositionError("the start card is full, so there is no move to make")
    return card


def read_sheet(text: str, rules: Rules) -> dict[str, Scorecard]:
    sheet, found = cards.read_sheet(text, rules.names), {}
    for player, written in sheet.items():
        with naming(f"column {quoted(player)}") if len(sheet) > 1 else nullcontext():
            found[player] = filled_in(rules, written)
    card_checks.check_sheet(rules, sheet)
    return found


def card_in_text(rules: Rules, text: str) -> Scorecard:
    """For where there is no `spare` to give, so that an error asks for the line."""
    return filled_in(rules, cards.read_card_text(text, rules.names))


def filled_in(rules: Rules, written: WrittenCard, spare: int | None = None) -> Scorecard:
    try:
        return _card_from(rules, written, 0, spare)
    except MissingDetailError as error:
        raise PositionError(f"{error.problem}: add a line such as 'spare rolls=1'") from None


def _card_from(
    rules: Rules, written: WrittenCard, extra_yahtzees: int, spare: object, kind: type = Scorecard
) -> Scorecard:
    card_checks.check_titles(rules, written)
    card: Scorecard = object.__new__(kind)
    if rules.columns:
        if extra_yahtzees:
            raise PositionError(
                "a bonus belongs to a column, so put extra_yahtzees among its points"
            )
        checked_spare(rules, 0, spare)
        card = State.with_columns(rules, written.columns)
    else:
        card._fill_in(rules, written, extra_yahtzees, spare)
    object.__setattr__(card, "_notes", written.notes)
    return card


# The slots' own setters get past the guard on assignment, and faster than object.__setattr__.
_set_rules, _set_cell, _set_entries, _set_bonuses = (
    getattr(Scorecard, slot).__set__ for slot in ("rules", "cell", "entries", "extra_yahtzees")
)
