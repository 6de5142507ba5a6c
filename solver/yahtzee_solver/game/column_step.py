"""The step on a card with columns. cython_ext/columns/column_turn.pyx is the kernels' twin."""

from functools import reduce
from operator import and_
from typing import TYPE_CHECKING, NoReturn

from yahtzee_solver.errors import (
    IllegalMoveError,
    MissingDetailError,
    PositionError,
    joined,
    quoted,
)
from yahtzee_solver.game.actions import Action, Announce, Keep, Score
from yahtzee_solver.notation.column_names import read_column
from yahtzee_solver.notation.dice import Dice, write_dice
from yahtzee_solver.notation.names import plain_label
from yahtzee_solver.rules.column_scoring import column_state, never_struck
from yahtzee_solver.rules.columns import ANNOUNCED, ANY, FIRST_ROLL, WHOLE_THROW, Column
from yahtzee_solver.rules.scoring import open_points

if TYPE_CHECKING:
    from yahtzee_solver.game.column_card import ColumnCard

_TAKEN = {
    WHOLE_THROW: "a throw of all the dice",
    FIRST_ROLL: "the turn's first roll",
    ANNOUNCED: "a box that was announced",
}


def after_move(card: "ColumnCard", dice: Dice, rolls_left: int, action: Action) -> "ColumnCard":
    """Return the card after a move on sorted dice, or raise `IllegalMoveError`."""
    rules = card.rules
    if isinstance(action, Score):
        column, box, points = entry_for(card, dice, rolls_left, action)
        sheet, bonuses, states = list(card.sheet), list(card.bonuses), list(card.column_states)
        bonuses[column] += earns_bonus(card, dice)
        sheet[column] = (*sheet[column][:box], points, *sheet[column][box + 1 :])
        states[column] = column_state(rules, sheet[column])
        return card.of(rules, tuple(sheet), tuple(bonuses), tuple(states), None, None)
    if isinstance(action, Announce):
        is_late = rolls_left < card.rolls_in_turn - 1
        return card.in_turn(checked_announcement(card, action.spelling, is_late), None)
    if not isinstance(action, Keep):
        raise IllegalMoveError(f"found {quoted(action)}, expected a Keep, a Score or an Announce")
    if not rolls_left:
        raise IllegalMoveError(f"cannot {action}: no roll is left, so a box must be scored")
    if action.dice not in rules.lattice.keeps_of[dice]:
        raise IllegalMoveError(f"cannot {action}: the dice are {write_dice(dice, ' ')}")
    check_keep(card, action.dice)
    return card.in_turn(card.announced, action.dice)


def earns_bonus(card: "ColumnCard", dice: Dice) -> bool:
    """Return whether the sorted dice earn the Yahtzee bonus, wherever they go."""
    is_paid = dice[0] == dice[-1] and card.rules.yahtzee_bonus > 0
    return is_paid and all(holds_50 for _, _, holds_50, *_ in card.column_states)


def check_keep(card: "ColumnCard", kept: Dice) -> None:
    if len(kept) >= card.rules.dice:
        raise IllegalMoveError("cannot keep every die: a reroll throws at least one")
    if must_announce(card):
        raise IllegalMoveError("only the announced column is open, so announce a box first")


def to_announce(card: "ColumnCard") -> int:
    """Return the bits of the announced column's boxes that may be filled next."""
    return sum(boxes for column, boxes in _playable(card) if ANNOUNCED in column.takes)


def must_announce(card: "ColumnCard") -> bool:
    open_columns = [column for column, boxes in _playable(card) if boxes]
    return not card.announced and len(open_columns) == 1 and ANNOUNCED in open_columns[0].takes


def checked_announcement(card: "ColumnCard", name: str, is_late: bool = False) -> str:
    """Return the box that `name` means, or raise `IllegalMoveError` if it cannot be announced."""
    names = card.rules.names
    box, allowed = names.read(name), names.in_bits(to_announce(card))
    if card.announced:
        problem = f"{names.labels[card.announced]} is announced already"
    elif is_late or card.kept is not None:
        problem = "it is too late, since that is done straight after the turn's first roll"
    elif box not in allowed:
        problem = f"the boxes that may be announced are {names.join(allowed) or 'none'}"
    else:
        return box
    raise IllegalMoveError(f"cannot announce {names.labels[box]}: {problem}")


def is_whole_throw(card: "ColumnCard", dice: Dice, rolls_left: int, is_needed: bool = True) -> bool:
    """Return whether all the sorted dice were just thrown. Raise if the position is impossible."""
    if rolls_left == card.rolls_in_turn - 1:
        if card.kept is not None:
            raise PositionError("the card says that dice were kept, but this is the first roll")
        return True
    if card.kept is not None:
        if card.kept not in card.rules.lattice.keeps_of[dice]:
            kept = write_dice(card.kept)
            raise PositionError(f"the dice {write_dice(dice)} do not include the kept {kept}")
        return not card.kept
    if must_announce(card):
        problem = "only the announced column is open, so a box was announced"
        raise MissingDetailError(problem, "card.after_announcing(box)", "to say which")
    for name, (column, boxes) in zip(card.rules.columns, _playable(card), strict=True):
        matters = boxes and WHOLE_THROW in column.takes and ANY not in column.takes
        if matters and is_needed and not card.announced:
            problem = f"the column {plain_label(name)} takes a throw of all the dice"
            raise MissingDetailError(problem, "card.after_keep(dice)", "to say what was kept")
    return True


def legal_entries(
    card: "ColumnCard", dice: Dice, rolls_left: int, is_whole: bool
) -> dict[tuple[int, int], int]:
    """Return {(column, box): entry} for where the sorted dice may go, striking included."""
    rules, is_first = card.rules, rolls_left == card.rolls_in_turn - 1
    throw = {ANY, *[WHOLE_THROW] * is_whole, *[FIRST_ROLL] * is_first}
    everywhere = reduce(and_, (filled for filled, *_ in card.column_states))
    pays = rules.points_of[-1 if is_first else 0][dice]
    by_joker = open_points(rules, everywhere, dice, (rules.rolls - 1) * is_first)
    allowed, struck = {}, {}
    for at, (column, boxes) in enumerate(() if must_announce(card) else _playable(card)):
        locked = 0 if card.column_states[at][2] else rules.lockable_bits
        for box in map(rules.names.index, rules.names.in_bits(boxes)):
            points = 0 if locked >> box & 1 else by_joker.get(box, pays[box])
            if card.announced == rules.boxes[box] and ANNOUNCED in column.takes:
                return {(at, box): points}
            if box in by_joker and not throw.isdisjoint(column.takes):
                allowed[at, box] = points
            struck[at, box] = points * (rules.derived(never_struck) >> box & 1)
    return allowed if allowed or rolls_left else struck


def entry_for(
    card: "ColumnCard", dice: Dice, rolls_left: int, score: Score
) -> tuple[int, int, int]:
    """Return the column, the box and the entry of a move, or raise `IllegalMoveError`."""
    rules, columns = card.rules, list(card.rules.columns)
    box = rules.names.index(score.spelling)
    named = None if score.column is None else read_column(score.column, rules.names)
    takes_any = named is not None and ANY in rules.columns[named].takes
    is_whole = is_whole_throw(card, dice, rolls_left, is_needed=not takes_any)
    legal = legal_entries(card, dice, rolls_left, is_whole)
    fitting = [
        at for at, name in enumerate(columns) if (at, box) in legal and named in (None, name)
    ]
    if len(fitting) != 1:
        _refuse(card, box, named, [plain_label(columns[at]) for at in fitting])
    return fitting[0], box, legal[fitting[0], box]


def _refuse(card: "ColumnCard", box: int, named: str | None, fitting: list[str]) -> NoReturn:
    labels, problem = card.rules.names.labels, "no column takes it now"
    label = labels[card.rules.boxes[box]]
    if fitting:
        problem = f"say in which column, {joined(fitting, 'or')}"
    elif card.announced:
        problem = f"{labels[card.announced]} was announced, so the turn must end there"
    elif named:
        at, label = list(card.rules.columns).index(named), f"{label} in {plain_label(named)}"
        column, boxes = _playable(card)[at]
        if card.sheet[at][box] is not None:
            problem = "it is already filled"
        elif not boxes >> box & 1:
            problem = f"the column's next box is {labels[card.rules.names.in_bits(boxes)[0]]}"
        elif must_announce(card):
            problem = "only the announced column is open, so announce a box first"
        elif ANY in column.takes:
            problem = "the forced joker puts these dice in another box"
        else:
            problem = f"the column takes only {joined(map(_TAKEN.__getitem__, column.takes), 'or')}"
    raise IllegalMoveError(f"cannot score {label}: {problem}")


def _playable(card: "ColumnCard") -> list[tuple[Column, int]]:
    columns, every_box = card.rules.columns.values(), card.rules.all_filled
    pairs = zip(columns, card.column_states, strict=True)
    return [(column, column.playable(every_box & ~state[0])) for column, state in pairs]
