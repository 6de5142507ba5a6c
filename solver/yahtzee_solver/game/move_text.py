"""A move as people write it: "keep 3 4", "reroll all", "score full house"."""

import re

from yahtzee_solver.errors import IllegalMoveError, NotationError, quoted
from yahtzee_solver.game.actions import Action, Keep, Score
from yahtzee_solver.game.dice import Dice, read_faces, without, write_dice
from yahtzee_solver.game.names import read_box, squash
from yahtzee_solver.game.state import State, checked_entry

VERB = re.compile(r"(?<![^\W\d_])(keep|hold|re-?roll|score)(?![^\W\d_])", re.IGNORECASE)
_WITH_POINTS = re.compile(r"(.+?)(?:\W+for)?\W+(\d{1,9})\W*", re.IGNORECASE)
_LONGEST = 200


def read_move(text: str, state: State, dice: Dice) -> Action:
    """Read a move for these dice. Points written after a box must be what the dice score there."""
    verb = VERB.search(text) if len(text) <= _LONGEST else None
    if verb is None or squash(text[: verb.start()]):
        raise NotationError(
            f"found {quoted(text.strip())}, expected a move such as 'keep 34' or 'score full house'"
        )
    rest = text[verb.end() :].strip(" \t,;:\"'")
    if squash(verb[1]) == "score":
        return _read_score(rest, state, dice)
    if squash(rest) == "all" or (not rest and squash(verb[1]) == "reroll"):
        named = dice
    elif squash(rest) in ("none", "nothing") or rest == "-":
        named = ()
    elif not (named := read_faces(rest)):
        raise NotationError(
            f"found {quoted(text.strip())}, expected dice after it, or 'reroll all'"
        )
    if squash(verb[1]) != "reroll":
        return Keep(named)
    kept = without(dice, named)
    if kept is None:
        raise IllegalMoveError(f"cannot reroll {rest}: the dice are {write_dice(dice, ' ')}")
    return Keep(kept)


def describe_move(action: Action, state: State, dice: Dice) -> str:
    """Word a legal move with its points, since "score yahtzee" alone hides a zero."""
    if isinstance(action, Keep):
        return str(action)
    return f"{action} for {checked_entry(state, action.box, tuple(sorted(dice)))[1]}"


def _read_score(text: str, state: State, dice: Dice) -> Score:
    try:
        return Score(read_box(text, state.rules.boxes))
    except NotationError:
        with_points = _WITH_POINTS.fullmatch(text)
        if with_points is None:
            raise
    box = read_box(with_points[1], state.rules.boxes)
    _, points = checked_entry(state, box, tuple(sorted(dice)))
    if points != int(with_points[2]):
        raise IllegalMoveError(f"{write_dice(dice)} scores {points} in {box}, not {with_points[2]}")
    return Score(box)
