"""The step on a card with columns. cython_ext/columns/column_turn.pyx is the kernels' twin."""

from functools import reduce
from operator import and_
from typing import Any, NoReturn, Self

from yahtzee_solver.errors import (
    IllegalMoveError,
    MissingDetailError,
    PositionError,
    joined,
    quoted,
)
from yahtzee_solver.game.actions import Action, Announce, Keep, Score
from yahtzee_solver.game.card_checks import Entries
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.notation.column_names import read_column
from yahtzee_solver.notation.dice import Dice, write_dice
from yahtzee_solver.notation.names import plain_label
from yahtzee_solver.rules.column_scoring import column_state, never_struck
from yahtzee_solver.rules.columns import ANNOUNCED, ANY, FIRST_ROLL, WHOLE_THROW, Column
from yahtzee_solver.rules.scoring import open_points

_TAKEN = {
    WHOLE_THROW: "a throw of all the dice",
    FIRST_ROLL: "the turn's first roll",
    ANNOUNCED: "a box that was announced",
}
_Entries = dict[tuple[int, int], int]
FIELDS = "rules", "sheet", "bonuses", "column_states", "announced", "kept"


class CardInPlay(Scorecard):
    """The part of a `ColumnCard` that knows which moves are legal, and makes them."""

    __slots__ = (*FIELDS[1:], "turns_left")
    sheet: tuple[Entries, ...]  # by column
    bonuses: tuple[int, ...]  # the Yahtzee bonuses in each column
    column_states: tuple[tuple[int, int, int, int, int], ...]
    announced: str | None
    kept: Dice | None
    turns_left: int

    @classmethod
    def of(cls, *fields: Any) -> Self:
        """Return the card with these fields, unchecked."""
        card = object.__new__(cls)
        for name, value in zip(FIELDS, fields, strict=True):
            object.__setattr__(card, name, value)
        object.__setattr__(card, "turns_left", sum([each.count(None) for each in card.sheet]))
        return card

    def in_turn(self, announced: str | None, kept: Dice | None) -> Self:
        """Return this card at another point of its turn, unchecked."""
        return self.of(self.rules, self.sheet, self.bonuses, self.column_states, announced, kept)

    @property
    def rolls_in_turn(self) -> int:
        return self.rules.last_turn_rolls if self.turns_left == 1 else self.rules.rolls

    def after_move(self, dice: Dice, rolls_left: int, action: Action) -> Self:
        """Return the card after a move on sorted dice, or raise `IllegalMoveError`."""
        rules = self.rules
        if isinstance(action, Score):
            column, box, points = self.entry_for(dice, rolls_left, action)
            sheet, bonuses, states = list(self.sheet), list(self.bonuses), list(self.column_states)
            bonuses[column] += self.earns_bonus(dice)
            sheet[column] = (*sheet[column][:box], points, *sheet[column][box + 1 :])
            states[column] = column_state(rules, sheet[column])
            return self.of(rules, tuple(sheet), tuple(bonuses), tuple(states), None, None)
        if isinstance(action, Announce):
            is_late = rolls_left < self.rolls_in_turn - 1
            return self.in_turn(self._checked_announcement(action.spelling, is_late), None)
        if not isinstance(action, Keep):
            raise IllegalMoveError(
                f"found {quoted(action)}, expected a Keep, a Score or an Announce"
            )
        if not rolls_left:
            raise IllegalMoveError(f"cannot {action}: no roll is left, so a box must be scored")
        if action.dice not in rules.lattice.keeps_of[dice]:
            raise IllegalMoveError(f"cannot {action}: the dice are {write_dice(dice, ' ')}")
        self._check_keep(action.dice)
        return self.in_turn(self.announced, action.dice)

    def earns_bonus(self, dice: Dice) -> bool:
        """Return whether the sorted dice earn the Yahtzee bonus, wherever they go."""
        is_paid = dice[0] == dice[-1] and self.rules.yahtzee_bonus > 0
        return is_paid and all(holds_50 for _, _, holds_50, *_ in self.column_states)

    def _check_keep(self, kept: Dice) -> None:
        if len(kept) >= self.rules.dice:
            raise IllegalMoveError("cannot keep every die: a reroll throws at least one")
        if self.must_announce:
            raise IllegalMoveError("only the announced column is open, so announce a box first")

    def _to_announce(self) -> int:
        """Return the bits of the announced column's boxes that may be filled next."""
        return sum(boxes for column, boxes in self._playable() if ANNOUNCED in column.takes)

    @property
    def must_announce(self) -> bool:
        """Whether only the announced column is open, and nothing has been announced yet."""
        open_columns = [column for column, boxes in self._playable() if boxes]
        return not self.announced and len(open_columns) == 1 and ANNOUNCED in open_columns[0].takes

    def _checked_announcement(self, name: str, is_late: bool = False) -> str:
        """Return the box that `name` means, if it may be announced."""
        names = self.rules.names
        box, allowed = names.read(name), names.in_bits(self._to_announce())
        if self.announced:
            problem = f"{names.labels[self.announced]} is announced already"
        elif is_late or self.kept is not None:
            problem = "it is too late, since that is done straight after the turn's first roll"
        elif box not in allowed:
            problem = f"the boxes that may be announced are {names.join(allowed) or 'none'}"
        else:
            return box
        raise IllegalMoveError(f"cannot announce {names.labels[box]}: {problem}")

    def is_whole_throw(self, dice: Dice, rolls_left: int, is_needed: bool = True) -> bool:
        """Return whether all the sorted dice were just thrown, or raise `PositionError`."""
        if rolls_left == self.rolls_in_turn - 1:
            if self.kept is not None:
                raise PositionError("the card says that dice were kept, but this is the first roll")
            return True
        if self.kept is not None:
            if self.kept not in self.rules.lattice.keeps_of[dice]:
                kept = write_dice(self.kept)
                raise PositionError(f"the dice {write_dice(dice)} do not include the kept {kept}")
            return not self.kept
        if self.must_announce:
            problem = "only the announced column is open, so a box was announced"
            raise MissingDetailError(problem, "card.after_announcing(box)", "to say which")
        for name, (column, boxes) in zip(self.rules.columns, self._playable(), strict=True):
            matters = boxes and WHOLE_THROW in column.takes and ANY not in column.takes
            if matters and is_needed and not self.announced:
                problem = f"the column {plain_label(name)} takes a throw of all the dice"
                raise MissingDetailError(problem, "card.after_keep(dice)", "to say what was kept")
        return True

    def _legal_entries(self, dice: Dice, rolls_left: int, is_whole: bool) -> _Entries:
        """Return {(column, box): entry} for where the sorted dice may go, striking included."""
        allowed, struck = self._allowed_and_struck(dice, rolls_left, is_whole)
        return allowed if allowed or rolls_left else struck

    def must_strike(self, dice: Dice, rolls_left: int) -> bool:
        is_whole = self.is_whole_throw(dice, rolls_left)
        allowed, struck = self._allowed_and_struck(dice, rolls_left, is_whole)
        return bool(struck) and not (allowed or rolls_left)

    def _allowed_and_struck(
        self, dice: Dice, rolls_left: int, is_whole: bool
    ) -> tuple[_Entries, _Entries]:
        rules, is_first = self.rules, rolls_left == self.rolls_in_turn - 1
        throw = {ANY, *[WHOLE_THROW] * is_whole, *[FIRST_ROLL] * is_first}
        everywhere = reduce(and_, (filled for filled, *_ in self.column_states))
        pays = rules.points_of[-1 if is_first else 0][dice]
        by_joker = open_points(rules, everywhere, dice, (rules.rolls - 1) * is_first)
        allowed, struck = {}, {}
        for at, (column, boxes) in enumerate(() if self.must_announce else self._playable()):
            locked = 0 if self.column_states[at][2] else rules.lockable_bits
            for box in map(rules.names.index, rules.names.in_bits(boxes)):
                points = 0 if locked >> box & 1 else by_joker.get(box, pays[box])
                if self.announced == rules.boxes[box] and ANNOUNCED in column.takes:
                    return {(at, box): points}, {}
                if box in by_joker and not throw.isdisjoint(column.takes):
                    allowed[at, box] = points
                struck[at, box] = points * (rules.derived(never_struck) >> box & 1)
        return allowed, struck

    def entry_for(self, dice: Dice, rolls_left: int, score: Score) -> tuple[int, int, int]:
        """Return the column, the box and the entry of a move, or raise `IllegalMoveError`."""
        rules, columns = self.rules, list(self.rules.columns)
        box = rules.names.index(score.spelling)
        named = None if score.column is None else read_column(score.column, rules.names)
        takes_any = named is not None and ANY in rules.columns[named].takes
        is_whole = self.is_whole_throw(dice, rolls_left, is_needed=not takes_any)
        legal = self._legal_entries(dice, rolls_left, is_whole)
        fitting = [
            at for at, name in enumerate(columns) if (at, box) in legal and named in (None, name)
        ]
        if len(fitting) != 1:
            self._refuse(box, named, [plain_label(columns[at]) for at in fitting])
        return fitting[0], box, legal[fitting[0], box]

    def _refuse(self, box: int, named: str | None, fitting: list[str]) -> NoReturn:
        labels, problem = self.rules.names.labels, "no column takes it now"
        label = labels[self.rules.boxes[box]]
        if fitting:
            problem = f"say in which column, {joined(fitting, 'or')}"
        elif self.announced:
            problem = f"{labels[self.announced]} was announced, so the turn must end there"
        elif named:
            at, label = list(self.rules.columns).index(named), f"{label} in {plain_label(named)}"
            column, boxes = self._playable()[at]
            if self.sheet[at][box] is not None:
                problem = "it is already filled"
            elif not boxes >> box & 1:
                problem = f"the column's next box is {labels[self.rules.names.in_bits(boxes)[0]]}"
            elif self.must_announce:
                problem = "only the announced column is open, so announce a box first"
            elif ANY in column.takes:
                problem = "the forced joker puts these dice in another box"
            else:
                taken = joined((_TAKEN[throw] for throw in column.takes), "or")
                problem = f"the column takes only {taken}"
        raise IllegalMoveError(f"cannot score {label}: {problem}")

    def _playable(self) -> list[tuple[Column, int]]:
        columns, every_box = self.rules.columns.values(), self.rules.all_filled
        pairs = zip(columns, self.column_states, strict=True)
        return [(column, column.playable(every_box & ~state[0])) for column, state in pairs]
