"""A move as people write it: "keep 3 4", "reroll all", "score full house"."""

import re
from typing import NamedTuple

from yahtzee_solver.errors import IllegalMoveError, NotationError, quoted
from yahtzee_solver.notation.column_names import find_column, split_place
from yahtzee_solver.notation.dice import Dice, read_faces, without, write_dice
from yahtzee_solver.notation.names import BoxNames, has_sign, squash

VERB = re.compile(r"(?<![^\W\d_])(keep|hold|re-?roll|score|announce)(?![^\W\d_])", re.IGNORECASE)
_WITH_POINTS = re.compile(
    r"(.+?)(?:\W+for)?\W+?((?:(?<=[\s=:(,;])[-\u2212])?\d{1,9})\W*", re.IGNORECASE
)
_ENDS_IN_COLUMN = re.compile(r"(?i)(?:[\xd7*]|\bin|\bin column) ?\d+\W*$")
_NO_DICE = re.compile(r"-|\[ *\]|\( *\)|\{ *\}")
_REMARK = re.compile(r"[^(\[]*[\d⚀-⚅][^(\[]*[(\[]")  # as in "66 (2)"
_LONGEST = 200


class WrittenScore(NamedTuple):
    box: str
    points: int | None = None
    column: str | None = None
    is_announced: bool = False  # and so not yet scored


def read_move_text(text: str, dice: Dice, names: BoxNames) -> Dice | WrittenScore:
    """Return the dice that the move keeps, or the box that it scores or announces."""
    verb = VERB.search(text) if len(text) <= _LONGEST else None
    if verb is None or squash(text[: verb.start()]) or has_sign(text[: verb.end()]):
        raise NotationError(
            f"found {quoted(text.strip())}, expected a move such as 'keep 34' or 'score full house'"
        )
    said, rest = squash(verb[1]), text[verb.end() :].strip(" \t,;:\"'")
    if said == "score":
        with_points = None if names.find(rest) else _WITH_POINTS.fullmatch(rest)
        is_place = names.columns and with_points and find_column(with_points[1], names)  # "down 6"
        if with_points is None or is_place or (names.columns and _ENDS_IN_COLUMN.search(rest)):
            box, column = split_place(rest, names)
            return WrittenScore(box, None, column)
        _refuse_sign(rest[with_points.end(1) - 1 : with_points.start(2)] + "0", text)
        box, column = split_place(with_points[1], names)
        return WrittenScore(box, int(with_points[2].replace("\u2212", "-")), column)
    if said == "announce":
        box, column = split_place(rest, names)
        if column and "announced" not in names.columns[column]:
            raise IllegalMoveError(f"cannot announce {rest}: that column is not announced")
        return WrittenScore(box, is_announced=True)
    _refuse_sign(rest, text)
    if squash(rest) == "all" or (not rest and said == "reroll"):
        named = dice
    elif squash(rest) in ("none", "nothing") or _NO_DICE.fullmatch(rest):
        named = ()
    elif _REMARK.match(rest) or not (named := read_faces(rest)):
        raise NotationError(
            f"found {quoted(text.strip())}, expected only dice after it, or 'reroll all'"
        )
    run = tuple(range(named[0], named[-1] + 1)) if len(named) == 2 else ()
    if run[2:] and re.search("[-\u2013]", rest) and without(dice, run) is not None:
        raise NotationError(
            f"{quoted(rest)} may mean {write_dice(named)} or {write_dice(run)}; write which"
        )
    if said != "reroll":
        return named
    kept = without(dice, named)
    if kept is None:
        raise IllegalMoveError(f"cannot reroll {rest}: the dice are {write_dice(dice, ' ')}")
    return kept


def _refuse_sign(part: str, move: str) -> None:
    if has_sign(part) or re.search("!=|[~≈]", part):
        raise NotationError(f"found {quoted(move.strip())}, expected a move with no sign in it")
