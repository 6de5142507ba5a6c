"""A move as people write it: "keep 3 4", "reroll all", "score full house"."""

import re
from typing import NamedTuple

from yahtzee_solver.errors import IllegalMoveError, NotationError, quoted
from yahtzee_solver.notation.dice import Dice, read_faces, without, write_dice
from yahtzee_solver.notation.names import BoxNames, squash

VERB = re.compile(r"(?<![^\W\d_])(keep|hold|re-?roll|score)(?![^\W\d_])", re.IGNORECASE)
_WITH_POINTS = re.compile(r"(.+?)(?:\W+for)?\W+(\d{1,9})\W*", re.IGNORECASE)
_LONGEST = 200


class WrittenScore(NamedTuple):
    box: str
    points: int | None


def read_move_text(text: str, dice: Dice, names: BoxNames) -> Dice | WrittenScore:
    """Return the dice that the move keeps, or the box that it scores."""
    verb = VERB.search(text) if len(text) <= _LONGEST else None
    if verb is None or squash(text[: verb.start()]):
        raise NotationError(
            f"found {quoted(text.strip())}, expected a move such as 'keep 34' or 'score full house'"
        )
    rest = text[verb.end() :].strip(" \t,;:\"'")
    if squash(verb[1]) == "score":
        with_points = None if names.find(rest) else _WITH_POINTS.fullmatch(rest)
        if with_points is None:
            return WrittenScore(names.read(rest), None)
        return WrittenScore(names.read(with_points[1]), int(with_points[2]))
    if squash(rest) == "all" or (not rest and squash(verb[1]) == "reroll"):
        named = dice
    elif squash(rest) in ("none", "nothing") or rest == "-":
        named = ()
    elif not (named := read_faces(rest)):
        raise NotationError(
            f"found {quoted(text.strip())}, expected dice after it, or 'reroll all'"
        )
    if squash(verb[1]) != "reroll":
        return named
    kept = without(dice, named)
    if kept is None:
        raise IllegalMoveError(f"cannot reroll {rest}: the dice are {write_dice(dice, ' ')}")
    return kept
