"""Actions as the columns of a batch: one for each set of dice to keep, and then one for each box.

Column k keeps the dice whose position's bit is set in k.
"""

from yahtzee_solver.errors import IllegalMoveError, quoted, whole_number
from yahtzee_solver.game.actions import Action, Keep, Score
from yahtzee_solver.notation.dice import Dice, DiceLike, read_roll, without, write_dice
from yahtzee_solver.rules.rules import Rules, RulesLike


def keep_columns(rules: Rules) -> int:
    rules.refuse_columns("batch of arrays")
    return 1 << rules.dice


def column_count(rules: Rules) -> int:
    return keep_columns(rules) + len(rules.boxes)


def kept_places(action: Action, dice: Dice) -> list[bool]:
    """Mark the dice that a legal action keeps. Of equal dice, the first are kept."""
    kept = action.dice if isinstance(action, Keep) else ()
    return [dice[:place].count(face) < kept.count(face) for place, face in enumerate(dice)]


def action_to_column(action: Action, dice: DiceLike, rules: RulesLike) -> int:
    """Return the action's column for dice in this order. Of equal dice, the first are kept."""
    rules = Rules.load(rules)
    faces = read_roll(dice, rules.dice)
    if isinstance(action, Score):
        return keep_columns(rules) + rules.names.index(action.spelling)
    if not isinstance(action, Keep):
        raise IllegalMoveError(f"found {quoted(action)}, expected a Keep or a Score")
    if without(faces, action.dice) is None:
        raise IllegalMoveError(f"cannot {action}: the dice are {write_dice(faces, ' ')}")
    return sum(is_kept << place for place, is_kept in enumerate(kept_places(action, faces)))


def action_from_column(column: int, dice: DiceLike, rules: RulesLike) -> Action:
    """Return the action that a column means for dice in this order."""
    rules = Rules.load(rules)
    faces = read_roll(dice, rules.dice)
    column = whole_number(column, "the column", 0, column_count(rules) - 1, IllegalMoveError)
    return action_in_column(column, faces, rules)


def action_in_column(column: int, dice: Dice, rules: Rules) -> Action:
    if column >= keep_columns(rules):
        return Score(rules.boxes[column - keep_columns(rules)])
    return Keep.of_sorted(tuple(sorted(face for at, face in enumerate(dice) if column >> at & 1)))
