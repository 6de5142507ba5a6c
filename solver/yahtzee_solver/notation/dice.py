"""Dice, the way people write them."""

import operator
import re
from collections.abc import Iterable, Mapping, Set
from itertools import islice
from typing import Any, SupportsIndex, TypeAlias

from yahtzee_solver.errors import NotationError, counted, quoted

Dice: TypeAlias = tuple[int, ...]
DiceLike: TypeAlias = str | int | Iterable[SupportsIndex | str]

_DIE_FACES = "⚀⚁⚂⚃⚄⚅"
_FACES = frozenset(range(1, len(_DIE_FACES) + 1))
_MOST_DICE = 6
_LONGEST = 100
# A dash separates dice only if it stands evenly between two, so that "-4" is not read as 4.
_SEPARATORS = re.compile(
    r"(?<=[\d⚀-⚅])(?:[-\u2013]\s*|\s+[-\u2013]\s+)(?=[\d⚀-⚅])"
    r"|[\s,;/|()\[\]{}'\"\ufeff\ufe0e\ufe0f]"
)


def read_faces(dice: DiceLike) -> Dice:
    """Read up to six dice, in the order given: "44455", "4-4-5", "⚃⚃⚄", a list, an array.

    A set will do too, though not for a roll, whose dice have an order.
    """
    faces = _read(dice, sets=True)
    if len(faces) > _MOST_DICE:
        raise _miscounted(faces, dice, f"at most {_MOST_DICE}")
    return faces


def read_roll(dice: DiceLike, count: int) -> Dice:
    """Read exactly `count` dice, in the order given."""
    faces = _read(dice)
    if len(faces) != count:
        raise _miscounted(faces, dice, str(count))
    return faces


def without(dice: Dice, taken: Dice) -> Dice | None:
    """Return the dice that remain once `taken` is removed, or None if it is not among them."""
    rest = list(dice)
    for face in taken:
        if face not in rest:
            return None
        rest.remove(face)
    return tuple(rest)


def write_dice(dice: Dice, separator: str = "") -> str:
    return separator.join(map(str, dice))


def _read(dice: Any, sets: bool = False) -> Dice:
    is_short = type(dice) in (tuple, list) and len(dice) <= _MOST_DICE
    if is_short and {*map(type, dice)} <= {int} and {*dice} <= _FACES:  # what programs give
        return tuple(dice)
    listed = iter(dice) if sets and isinstance(dice, Set) else dice
    return tuple(_read_face(die, dice) for die in _split(listed))


def _split(dice: object) -> list[object]:
    if hasattr(dice, "tolist"):
        dice = dice.tolist()
    if isinstance(dice, int) and not isinstance(dice, bool) and dice.bit_length() < _LONGEST:
        dice = str(dice)
    if isinstance(dice, str):
        if len(dice) <= _LONGEST:
            return list(_SEPARATORS.sub("", dice))
    elif isinstance(dice, Iterable) and not isinstance(dice, Mapping | Set):
        return list(islice(dice, _LONGEST))
    raise NotationError(f"found {quoted(dice)}, expected dice such as '44455' or [4, 4, 4, 5, 5]")


def _read_face(die: object, dice: object) -> int:
    face = None
    if isinstance(die, str):
        if len(die) == 1 and die in _DIE_FACES:
            face = _DIE_FACES.index(die) + 1
        elif len(die) == 1 and die.isdecimal():
            face = int(die)
    elif hasattr(die, "__index__") and not isinstance(die, bool):
        try:
            face = operator.index(die)
        except TypeError:  # a row of a matrix
            face = None
    if face is None or face not in _FACES:
        found = quoted(die) if face is None else f"a face of {quoted(face)}"
        raise NotationError(f"found {found} in the dice {quoted(dice)}, expected faces 1 to 6")
    return face


def _miscounted(faces: Dice, dice: object, expected: str) -> NotationError:
    found = counted(len(faces), "die")
    return NotationError(f"found {found} in {quoted(dice)}, expected {expected}")
