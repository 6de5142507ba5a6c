"""A position between turns: all that the best play depends on."""

from collections.abc import Callable, Iterable
from typing import Any, ClassVar, NoReturn, Self, cast

from yahtzee_solver.errors import MissingDetailError, PositionError, counted, quoted, whole_number
from yahtzee_solver.game.actions import Score
from yahtzee_solver.game.step import step
from yahtzee_solver.notation.dice import Dice, DiceLike
from yahtzee_solver.notation.names import plain_label
from yahtzee_solver.rules.boxes import UPPER_BITS, UPPER_BOXES
from yahtzee_solver.rules.rules import Rules, RulesLike
from yahtzee_solver.rules.scoring import (
    Cell,
    holds_50,
    is_in_order,
    legal_points,
    most_spare,
    pack_carry,
    playable,
    possible_subtotals,
    remembers_50,
    spare_in,
)
from yahtzee_solver.rules.settings import highest_subtotal
from yahtzee_solver.showing import Tabular


class State(Tabular):
    """The open boxes, the upper subtotal and the Yahtzee box, under one rule set. Immutable.

    Give the `open` boxes or the `filled` ones; with neither, the card is empty. `upper` is
    required when an upper bonus is at stake, with some upper boxes filled and others open.
    `yahtzee_50`, whether that box holds its 50, is required when it is filled and a Yahtzee bonus
    or an open box depends on it. `spare`, the spare rolls in hand, is required when the rules have
    them and the game is under way.

    Raises `PositionError` if one of these is missing or impossible.
    """

    __slots__ = ("_lacks_upper", "cell", "rules")
    rules: Rules
    cell: Cell
    # Makes a card under rules with columns. That is a subclass, so column_card.py sets this.
    with_columns: ClassVar[Callable[..., Any]]

    def __new__(
        cls,
        rules: RulesLike = "basic",
        *,
        open: str | Iterable[str] | None = None,
        filled: str | Iterable[str] | None = None,
        upper: int | None = None,
        yahtzee_50: bool | None = None,
        spare: int | None = None,
    ) -> "State":
        rules = Rules.load(rules)
        if rules.columns:
            if open is None and not (filled or upper or yahtzee_50 or spare):
                return cast(State, State.with_columns(rules, {}))
            raise PositionError(
                f"{rules.name} has columns, so a list of boxes will not do: give the whole card, "
                f"as in '{plain_label(next(iter(rules.columns)))}: ones=3, twos=6'"
            )
        if open is not None and filled is not None:
            raise PositionError("found both the open and the filled boxes, expected one list")
        if open is not None:
            bits = rules.all_filled & ~_bits(rules, open)
        else:
            bits = 0 if filled is None else _bits(rules, filled)
        check_order(rules, bits)
        knows_upper = upper is not None or not bits & UPPER_BITS
        upper = _checked_upper(rules, bits, upper)
        carry = pack_carry(
            _checked_yahtzee(rules, bits, yahtzee_50), checked_spare(rules, bits, spare)
        )
        return cls.at(rules, Cell(bits, upper, carry), knows_upper)

    @classmethod
    def at(cls, rules: Rules, cell: Cell, knows_upper: bool = True) -> Self:
        """Return the state at a cell of the table, unchecked."""
        state = object.__new__(cls)
        object.__setattr__(state, "rules", rules)
        object.__setattr__(state, "cell", cell)
        object.__setattr__(state, "_lacks_upper", not knows_upper)
        return state

    @property
    def open(self) -> tuple[str, ...]:
        """The open boxes, in card order."""
        return self.rules.names.in_bits(~self.cell.filled)

    @property
    def filled(self) -> tuple[str, ...]:
        """The filled boxes, in card order."""
        return self.rules.names.in_bits(self.cell.filled)

    @property
    def upper(self) -> int:
        """The upper subtotal, capped at the bonus threshold. Filled boxes left unsaid count 0."""
        return self.cell.upper

    @property
    def knows_upper(self) -> bool:
        """False if upper boxes are filled and `upper` was left out, as no move depends on it."""
        return not getattr(self, "_lacks_upper", False)  # a Scorecard never sets it

    @property
    def yahtzee_50(self) -> bool:
        """Whether the Yahtzee box holds its points, if the rules have a use for that."""
        return bool(holds_50(self.cell.carry))

    @property
    def spare(self) -> int:
        """The spare rolls in hand, beside the turn's own."""
        return int(spare_in(self.cell.carry))

    @property
    def turns_left(self) -> int:
        return len(self.rules.boxes) - self.cell.filled.bit_count()

    @property
    def rolls_in_turn(self) -> int:
        """The turn's own rolls, the first included."""
        return self.rules.rolls

    def check_between_turns(self, purpose: str) -> None:
        """Only a card with columns can be within a turn."""

    def options(self, dice: DiceLike, rolls_left: int = 0) -> dict[str, int]:
        """Return the boxes that the dice may fill and the points of each, bonuses aside.

        `rolls_left` matters only where a box pays more straight after the turn's first roll.
        """
        rules = self.rules
        roll, rolls_left = rules.sorted_roll(dice), checked_own_rolls(self, rolls_left)
        if roll[0] != roll[-1] and not rules.lockable_bits:  # the plain case
            pays = rules.derived(_points_by_name)[rolls_left][roll]
            return {
                box: pays[box] for box in rules.names.in_bits(playable(rules, self.cell.filled))
            }
        points = legal_points(rules, self.cell, roll, rolls_left)
        return {rules.boxes[box]: pay for box, pay in points.items()}

    def after(self, box: str, dice: DiceLike, rolls_left: int = 0) -> Self:
        """Return the state once the dice are written in the box, or raise `IllegalMoveError`."""
        roll = self.rules.sorted_roll(dice)
        return step(self, roll, checked_own_rolls(self, rolls_left), Score(box))[0]

    def with_cell(self, cell: Cell) -> Self:
        """Return this card at a cell that differs only in its spare rolls."""
        return State.at(self.rules, cell, self.knows_upper)  # type: ignore[return-value]

    def with_entry(self, cell: Cell, box: int, points: int, yahtzee_bonus: bool) -> Self:
        """Return the state that `step` has worked out."""
        return State.at(self.rules, cell, self.knows_upper)  # type: ignore[return-value]

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f"a {type(self).__name__} is immutable; after() returns the next one")

    def __delattr__(self, name: str) -> NoReturn:
        self.__setattr__(name, None)

    def _identity(self) -> tuple[object, ...]:
        return self.rules, self.cell

    def __eq__(self, other: object) -> bool:
        return self._identity() == other._identity() if isinstance(other, State) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._identity())

    def __reduce__(self) -> tuple[Any, ...]:
        return State.at, (self.rules, self.cell, self.knows_upper)

    def __repr__(self) -> str:
        parts = [repr(self.rules.name)]
        if self.filled:
            shorter = "open" if len(self.open) <= len(self.filled) else "filled"
            parts.append(f"{shorter}={list(getattr(self, shorter))}")
        has_subtotal = self.cell.filled & UPPER_BITS and self.knows_upper
        if has_subtotal and (self.rules.upper_bonus or self.upper):
            parts.append(f"upper={self.cell.upper}")
        if remembers_50(self.rules) and "yahtzee" in self.filled:
            parts.append(f"yahtzee_50={self.yahtzee_50}")
        if self.rules.has_spare_rolls:
            parts.append(f"spare={self.spare}")
        return f"State({', '.join(parts)})"


def checked_state(state: object) -> State:
    if not isinstance(state, State):
        raise PositionError(f"found {quoted(state)}, expected a State or a Scorecard")
    return state


def checked_rolls_left(state: State, rolls_left: int | None) -> int:
    """Check that there is a move to make, and return the rolls left, or their default."""
    if not state.turns_left:
        raise PositionError("the card is full, so there is no move to make")
    if rolls_left is not None:
        return checked_own_rolls(state, rolls_left)
    if getattr(state, "kept", None) is not None:
        raise MissingDetailError(
            "dice were kept in this turn", "rolls_left", "which has no default"
        )
    return state.rolls_in_turn - 1


def checked_spare(rules: Rules, filled: int, spare: object) -> int:
    """An empty card has the rules' extra rolls, and on a full one they are worth nothing."""
    if spare is None:
        if rules.has_spare_rolls and 0 < filled < rules.all_filled:
            raise MissingDetailError(
                "the number of spare rolls is missing", "spare", "how many are in hand"
            )
        return 0 if filled else rules.extra_rolls
    name, most = "the number of spare rolls", most_spare(rules, filled.bit_count())
    if isinstance(spare, int) and spare > most:
        when = f" after {counted(filled.bit_count(), 'turn')}" * rules.save_rolls
        limit = f"at most {most}{when}" if rules.has_spare_rolls else "none"
        raise PositionError(
            f"{name} is {quoted(spare)}, but under {rules.name} a player has {limit}"
        )
    return whole_number(spare, name, 0, most, PositionError)


def check_order(rules: Rules, filled: int) -> None:
    if not is_in_order(rules, filled):
        skipped, last = rules.names.in_bits(~filled)[0], rules.names.in_bits(filled)[-1]
        labels = rules.names.labels
        raise PositionError(
            f"{labels[last]} is filled while {labels[skipped]} is open, "
            f"but under {rules.name} the boxes are filled from the top"
        )


def checked_own_rolls(state: State, rolls_left: int) -> int:
    rules = state.rules
    rolls = rules.rolls if rules.rolls == rules.last_turn_rolls else state.rolls_in_turn
    if type(rolls_left) is int and 0 <= rolls_left < rolls:
        return rolls_left
    name = "the number of rolls left" + ", without the spare ones," * rules.has_spare_rolls
    return whole_number(rolls_left, name, 0, rolls - 1, PositionError)


def _points_by_name(rules: Rules) -> list[dict[Dice, dict[str, int]]]:
    return [
        {roll: dict(zip(rules.boxes, points, strict=True)) for roll, points in by_roll.items()}
        for by_roll in rules.points_of
    ]


def _bits(rules: Rules, names: str | Iterable[str]) -> int:
    return sum({1 << rules.names.index(name) for name in rules.names.read_many(names)})


def _checked_upper(rules: Rules, filled: int, upper: int | None) -> int:
    names = [rules.names.labels[box] for box in rules.names.in_bits(filled & UPPER_BITS)]
    if upper is None:
        if rules.upper_bonus and 0 < len(names) < UPPER_BOXES:
            raise MissingDetailError(
                "the upper total is missing", "upper", f"the points in {', '.join(names)}"
            )
        return 0
    upper = whole_number(upper, "the upper total", 0, highest_subtotal(rules.dice), PositionError)
    possible = possible_subtotals(rules, filled)
    if upper in possible or upper == rules.upper_threshold <= max(possible):
        return min(upper, rules.upper_threshold)
    if not names:
        raise PositionError(f"the upper total is {upper}, but no upper box is filled")
    nearest = sorted(sorted(possible, key=lambda total: abs(total - upper))[:2])
    raise PositionError(
        f"the filled upper boxes ({', '.join(names)}) cannot make an upper total of {upper}; "
        f"the nearest are {nearest[0]} and {nearest[1]}"
    )


def _checked_yahtzee(rules: Rules, filled: int, yahtzee_50: bool | None) -> bool:
    is_filled, word = filled & rules.yahtzee_bit, rules.yahtzee_word
    if yahtzee_50 is None:
        if is_filled and rules.yahtzee_bonus and filled != rules.all_filled:
            raise MissingDetailError(
                f"the {word} box is filled and these rules pay a bonus for another {word}",
                "yahtzee_50",
                "whether it holds 50",
            )
        for box in rules.names.in_bits(rules.lockable_bits & ~filled) if is_filled else ():
            raise MissingDetailError(
                f"the {word} box is filled, and {rules.names.labels[box]} depends on it",
                "yahtzee_50",
                "whether it holds its points",
            )
        return False
    if getattr(yahtzee_50, "ndim", 0) or yahtzee_50 not in (False, True):
        raise PositionError(f"yahtzee_50 is {quoted(yahtzee_50)}, expected True or False")
    if yahtzee_50 and not is_filled:
        problem = "cannot both be open and hold 50" if rules.yahtzee_bit else "is not on this card"
        raise PositionError(f"the {word} box {problem}")
    return bool(yahtzee_50 and remembers_50(rules))
