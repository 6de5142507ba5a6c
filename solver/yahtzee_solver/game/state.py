"""A position between turns: all that the best play depends on."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, NoReturn

from yahtzee_solver.errors import IllegalMoveError, PositionError, quoted, whole_number
from yahtzee_solver.game.actions import Action, Keep, Score
from yahtzee_solver.game.boxes import UPPER_BITS, UPPER_BOXES
from yahtzee_solver.game.dice import Dice, DiceLike, sorted_roll, without, write_dice
from yahtzee_solver.game.names import read_boxes
from yahtzee_solver.game.rules import Rules, RulesLike
from yahtzee_solver.game.scoring import Cell, cell_after, legal_points, possible_subtotals
from yahtzee_solver.game.settings import MAX_THRESHOLD


class State:
    """The open boxes, the upper subtotal and the Yahtzee box, under one rule set. Immutable.

    Give the `open` boxes or the `filled` ones; with neither, the card is empty. `upper` is
    required when some upper boxes are filled and others open. `yahtzee_50`, whether that box
    holds its 50, is required when it is filled and the rules pay a Yahtzee bonus.

    Raises `PositionError` if one of these is missing or impossible.
    """

    __slots__ = ("cell", "rules")
    rules: Rules
    cell: Cell

    def __init__(
        self,
        rules: RulesLike = "basic",
        *,
        open: str | Iterable[str] | None = None,
        filled: str | Iterable[str] | None = None,
        upper: int | None = None,
        yahtzee_50: bool | None = None,
    ) -> None:
        rules = Rules.load(rules)
        if open is not None and filled is not None:
            raise PositionError("found both the open and the filled boxes, expected one list")
        if open is not None:
            bits = rules.all_filled & ~_bits(rules, open)
        else:
            bits = 0 if filled is None else _bits(rules, filled)
        cell = bits, _checked_upper(rules, bits, upper), _checked_yahtzee(rules, bits, yahtzee_50)
        object.__setattr__(self, "rules", rules)
        object.__setattr__(self, "cell", cell)

    @classmethod
    def at(cls, rules: Rules, cell: Cell) -> "State":
        """Return the state at a cell of the table, unchecked."""
        state = object.__new__(cls)
        object.__setattr__(state, "rules", rules)
        object.__setattr__(state, "cell", cell)
        return state

    @property
    def open(self) -> tuple[str, ...]:
        """The open boxes, in card order."""
        return _names(self.rules.boxes, ~self.cell[0])

    @property
    def filled(self) -> tuple[str, ...]:
        """The filled boxes, in card order."""
        return _names(self.rules.boxes, self.cell[0])

    @property
    def upper(self) -> int:
        """The upper subtotal, capped at the bonus threshold."""
        return self.cell[1]

    @property
    def yahtzee_50(self) -> bool:
        """Whether another five alike would earn the Yahtzee bonus."""
        return self.cell[2]

    def options(self, dice: DiceLike) -> dict[str, int]:
        """Return the boxes that the dice may fill and the points of each, bonuses aside."""
        roll = sorted_roll(dice)
        if roll[0] != roll[-1]:  # no joker to think about
            pays = self.rules.points_by_name[roll]
            return {box: pays[box] for box in self.open}
        points = legal_points(self.rules, self.cell[0], roll)
        return {self.rules.boxes[box]: pay for box, pay in points.items()}

    def after(self, box: str, dice: DiceLike) -> "State":
        """Return the state once the dice are written in the box, or raise `IllegalMoveError`."""
        index, points = checked_entry(self, box, sorted_roll(dice))
        return State.at(self.rules, cell_after(self.rules, self.cell, index, points))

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
        return State.at, (self.rules, self.cell)

    def __repr__(self) -> str:
        parts = [repr(self.rules.name)]
        if self.filled:
            shorter = "open" if len(self.open) <= len(self.filled) else "filled"
            parts.append(f"{shorter}={list(getattr(self, shorter))}")
        if self.cell[0] & UPPER_BITS:
            parts.append(f"upper={self.cell[1]}")
        if self.rules.yahtzee_bonus and "yahtzee" in self.filled:
            parts.append(f"yahtzee_50={self.yahtzee_50}")
        return f"State({', '.join(parts)})"


def checked_state(state: object) -> State:
    if not isinstance(state, State):
        raise PositionError(f"found {quoted(state)}, expected a State or a Scorecard")
    return state


def checked_rolls_left(state: State, rolls_left: int | None) -> int:
    """Check that there is a move to make, and return the rolls left, or their default."""
    rules = state.rules
    if state.cell[0] == rules.all_filled:
        raise PositionError("the card is full, so there is no move to make")
    if rolls_left is None:
        return rules.rolls - 1
    return whole_number(rolls_left, "the number of rolls left", 0, rules.rolls - 1, PositionError)


def checked_entry(state: State, box: str, dice: Dice) -> tuple[int, int]:
    """Return the box's index and what the sorted dice score there, if they may go there."""
    rules = state.rules
    index = rules.box_index(box)
    legal = legal_points(rules, state.cell[0], dice)
    if index in legal:
        return index, legal[index]
    if state.cell[0] >> index & 1:
        raise IllegalMoveError(f"{rules.boxes[index]} is already filled")
    allowed = " or ".join(rules.boxes[other] for other in legal)
    raise IllegalMoveError(
        f"the forced joker puts {write_dice(dice)} in {allowed}, not in {rules.boxes[index]}"
    )


def check_action(state: State, dice: Dice, rolls_left: int, action: Action) -> None:
    """Raise `IllegalMoveError` unless the action is legal with these sorted dice."""
    if isinstance(action, Score):
        checked_entry(state, action.box, dice)
    elif not isinstance(action, Keep):
        raise IllegalMoveError(f"found {quoted(action)}, expected a Keep or a Score")
    elif rolls_left == 0:
        raise IllegalMoveError(f"cannot {action}: no roll is left, so a box must be scored")
    elif without(dice, action.dice) is None:
        raise IllegalMoveError(f"cannot {action}: the dice are {write_dice(dice, ' ')}")


@lru_cache(maxsize=2**15)
def _names(boxes: tuple[str, ...], bits: int) -> tuple[str, ...]:
    return tuple(name for box, name in enumerate(boxes) if bits >> box & 1)


def _bits(rules: Rules, names: str | Iterable[str]) -> int:
    return sum({1 << rules.boxes.index(name) for name in read_boxes(names, rules.boxes)})


def _checked_upper(rules: Rules, filled: int, upper: int | None) -> int:
    names = _names(rules.boxes, filled & UPPER_BITS)
    if upper is None:
        if 0 < len(names) < UPPER_BOXES:
            raise PositionError(
                f"the upper total is missing: give upper, the points in {', '.join(names)}"
            )
        return 0
    upper = whole_number(upper, "the upper total", 0, MAX_THRESHOLD, PositionError)
    possible = possible_subtotals(filled)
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
    is_filled = filled >> rules.yahtzee_box & 1
    if yahtzee_50 is None:
        if is_filled and rules.yahtzee_bonus and filled != rules.all_filled:
            raise PositionError(
                "the Yahtzee box is filled and these rules pay a bonus for more Yahtzees: "
                "give yahtzee_50, whether it holds 50"
            )
        return False
    if getattr(yahtzee_50, "ndim", 0) or yahtzee_50 not in (False, True):
        raise PositionError(f"yahtzee_50 is {quoted(yahtzee_50)}, expected True or False")
    if yahtzee_50 and not is_filled:
        raise PositionError("the Yahtzee box cannot both be open and hold 50")
    return bool(yahtzee_50 and rules.yahtzee_bonus)
