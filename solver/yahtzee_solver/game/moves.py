"""Moves in a position, from text and to text, in the game's own words."""

from typing import NamedTuple

from yahtzee_solver.errors import IllegalMoveError, counted, joined
from yahtzee_solver.game.actions import Action, Announce, Keep, Score, in_column
from yahtzee_solver.game.state import State
from yahtzee_solver.game.step import check_move, entry
from yahtzee_solver.notation.dice import Dice, write_dice
from yahtzee_solver.notation.moves import WrittenScore, read_move_text
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.rules.scoring import as_entry

_NOUNS = {"keep": "keeping", "reroll": "rerolling", "score": "scoring", "announce": "announcing"}


def legal_move(move: Action | str, state: State, dice: Dice, rolls_left: int) -> Action:
    """Return a move, given as an action or as text, with its box named as the rules name it.

    Raises `IllegalMoveError` unless it is legal, and any points written after its box are right.
    """
    names, roll, written = state.rules.names, tuple(sorted(dice)), None
    if isinstance(move, str):
        said = read_move_text(move, dice, names)
        if not isinstance(said, WrittenScore):
            move = Keep(said)
        else:
            move = Announce(said.box) if said.is_announced else Score(said.box, said.column)
            written = said.points
    if not isinstance(move, Score):
        check_move(state, roll, rolls_left, move)
        return move if isinstance(move, Keep) else Announce(names.read(move.spelling))
    column, box, points = entry(state, roll, rolls_left, move)
    if written is not None and as_entry(state.rules, box, written) != points:
        label = names.labels[move.box]
        raise IllegalMoveError(f"{write_dice(dice)} scores {points} in {label}, not {written}")
    return Score(names.boxes[box], [*names.columns, None][column])


def name_move(action: Action, rules: Rules) -> str:
    if isinstance(action, Keep):
        return str(action)
    label = rules.names.labels[action.box]
    if isinstance(action, Announce):
        return f"announce {label}"
    return f"score {label}{in_column(action.column)}"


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
    verb, _, what = name_move(action, state.rules).partition(" ")
    if isinstance(action, Score):
        what += f" for {entry(state, tuple(sorted(dice)), rolls_left, action)[-1]}"
    return MoveWords(verb, what)


def describe_move(action: Action, state: State, dice: Dice, rolls_left: int) -> str:
    return " ".join(move_words(action, state, dice, rolls_left))


def card_in_brief(state: State, most: int | None = None) -> str:
    """Name the open boxes or the filled ones, whichever are fewer. Past `most`, count them."""
    kind, boxes = min(("filled", state.filled), ("open", state.open), key=lambda pair: len(pair[1]))
    if most is not None and len(boxes) > most:
        return f"{counted(len(state.open), 'box')} open"
    return f"only {joined(state.rules.labels[box] for box in boxes)} {kind}" if boxes else ""
