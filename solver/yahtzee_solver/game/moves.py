"""Moves in a position, from text and to text, in the game's own words."""

from typing import NamedTuple

from yahtzee_solver.errors import IllegalMoveError
from yahtzee_solver.game.actions import Action, Keep, Score
from yahtzee_solver.game.state import State
from yahtzee_solver.game.step import check_move, entry
from yahtzee_solver.notation.dice import Dice, write_dice
from yahtzee_solver.notation.moves import WrittenScore, read_move_text
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.rules.scoring import as_entry

_NOUNS = {"keep": "keeping", "reroll": "rerolling", "score": "scoring"}


def legal_move(move: Action | str, state: State, dice: Dice, rolls_left: int) -> Action:
    """Return a move, given as an action or as text, with its box named as the rules name it.

    Raises `IllegalMoveError` unless it is legal, and any points written after its box are right.
    """
    names, roll = state.rules.names, tuple(sorted(dice))
    if isinstance(move, str):
        written = read_move_text(move, dice, names)
        if not isinstance(written, WrittenScore):
            move = Keep(written)
        else:
            move, box = Score(written.box), names.index(written.box)
            points = entry(state, box, roll, rolls_left)
            if written.points is not None and as_entry(state.rules, box, written.points) != points:
                raise IllegalMoveError(
                    f"{write_dice(dice)} scores {points} in {names.labels[written.box]}, "
                    f"not {written.points}"
                )
    check_move(state, roll, rolls_left, move)
    return Score(names.boxes[names.index(move.spelling)]) if isinstance(move, Score) else move


def name_move(action: Action, rules: Rules) -> str:
    return str(action) if isinstance(action, Keep) else f"score {rules.names.labels[action.box]}"


class MoveWords(NamedTuple):
    verb: str
    what: str

    @property
    def as_noun(self) -> str:
        return f"{_NOUNS[self.verb]} {self.what}"


def move_words(action: Action, state: State, dice: Dice, rolls_left: int) -> MoveWords:
    """Word a legal move with its points, since "score yahtzee" alone hides a zero."""
    if isinstance(action, Keep):
        kept = write_dice(action.dice, " ")
        return MoveWords("keep", kept) if kept else MoveWords("reroll", "all")
    names = state.rules.names
    points = entry(state, names.index(action.box), tuple(sorted(dice)), rolls_left)
    return MoveWords("score", f"{names.labels[action.box]} for {points}")


def describe_move(action: Action, state: State, dice: Dice, rolls_left: int) -> str:
    return " ".join(move_words(action, state, dice, rolls_left))
