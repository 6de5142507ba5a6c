"""Dice: the 252 distinct rolls, and reading dice the way people write them."""

import operator
import re
from collections.abc import Iterable, Mapping, Set
from itertools import combinations_with_replacement, islice
from typing import Any, SupportsIndex, TypeAlias

from yahtzee_solver.errors import NotationError, quoted

Dice: TypeAlias = tuple[int, ...]
DiceLike: TypeAlias = str | int | Iterable[SupportsIndex | str]

FACES = range(1, 7)
DICE_PER_ROLL = 5
ROLLS: tuple[Dice, ...] = tuple(combinations_with_replacement(FACES, DICE_PER_ROLL))
ROLL_INDEX = {roll: index for index, roll in enumerate(ROLLS)}

_ROLL_IDS = frozenset(map(id, ROLLS))
_FACE_SET = frozenset(FACES)
_LONGEST = 100
_DIE_FACES = "⚀⚁⚂⚃⚄⚅"
# A dash separates dice only between two of them, so that "-4" is not read as 4.
_SEPARATORS = re.compile(
    r"(?<=[\d⚀-⚅])\s*[-\u2013](?=\s*[\d⚀-⚅])|[\s,;/|()\[\]{}'\"\ufeff\ufe0e\ufe0f]"
)


def read_faces(dice: DiceLike) -> Dice:
    """Read up to five dice, in the order given: "44455", "4-4-5", "⚃⚃⚄", a list, an array."""
    if type(dice) in (tuple, list) and _are_plain(dice):  # what programs give
        return tuple(dice)  # type: ignore[arg-type]
    faces = tuple(_read_face(die, dice) for die in _split(dice))
    if len(faces) > DICE_PER_ROLL:
        raise _miscounted(faces, dice)
    return faces


def read_roll(dice: DiceLike) -> Dice:
    """Read exactly five dice, in the order given."""
    faces = read_faces(dice)
    if len(faces) != DICE_PER_ROLL:
        raise _miscounted(faces, dice)
    return faces


def sorted_roll(dice: DiceLike) -> Dice:
    """Read exactly five dice and sort them."""
    if type(dice) is tuple and id(dice) in _ROLL_IDS:  # handed back by a player
        return dice
    return tuple(sorted(read_roll(dice)))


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


def _are_plain(dice: Any) -> bool:
    return len(dice) <= DICE_PER_ROLL and {*map(type, dice)} <= {int} and {*dice} <= _FACE_SET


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
    if face is None or face not in FACES:
        found = quoted(die) if face is None else f"a face of {quoted(face)}"
        raise NotationError(f"found {found} in the dice {quoted(dice)}, expected faces 1 to 6")
    return face


def _miscounted(faces: Dice, dice: object) -> NotationError:
    count = "1 die" if len(faces) == 1 else f"{len(faces)} dice"
    return NotationError(f"found {count} in {quoted(dice)}, expected five")
