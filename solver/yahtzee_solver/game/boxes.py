"""The boxes of a scorecard, and what each pays for a roll."""

from collections.abc import Callable
from functools import cache
from typing import Literal, NamedTuple, TypeAlias

from yahtzee_solver.game.dice import FACES, ROLLS, Dice

UPPER_NAMES = ("ones", "twos", "threes", "fours", "fives", "sixes")
UPPER_BOXES = len(UPPER_NAMES)
UPPER_BITS = (1 << UPPER_BOXES) - 1

# What a box pays when the roll fits: a fixed number, all five dice, or only the dice that fit.
Award: TypeAlias = int | Literal["sum", "matching"]
# A pattern returns the dice of a sorted roll that fit it, or none.
Pattern: TypeAlias = Callable[[Dice], Dice]


def _face(face: int) -> Pattern:
    return lambda dice: (face,) * dice.count(face)


def _alike(count: int, groups: int = 1) -> Pattern:
    def highest_groups(dice: Dice) -> Dice:
        faces = [face for face in FACES if dice.count(face) >= count]
        return tuple(faces[-groups:]) * count if len(faces) >= groups else ()

    return highest_groups


def _run(*runs: Dice) -> Pattern:
    def highest_run(dice: Dice) -> Dice:
        return max(filter(set(dice).issuperset, runs), default=())

    return highest_run


def _full_house(dice: Dice) -> Dice:
    return dice if {dice.count(dice[0]), dice.count(dice[-1])} == {2, 3} else ()


_PATTERNS: dict[str, Pattern] = {
    **{name: _face(face) for face, name in zip(FACES, UPPER_NAMES, strict=True)},
    "a pair": _alike(2),
    "two different pairs": _alike(2, groups=2),
    "three alike": _alike(3),
    "four alike": _alike(4),
    "five alike": _alike(5),
    "three and two alike": _full_house,
    "three and two, or five alike": lambda dice: dice if dice[0] == dice[-1] else _full_house(dice),
    "four in a row": _run((1, 2, 3, 4), (2, 3, 4, 5), (3, 4, 5, 6)),
    "five in a row": _run((1, 2, 3, 4, 5), (2, 3, 4, 5, 6)),
    "1 2 3 4 5": _run((1, 2, 3, 4, 5)),
    "2 3 4 5 6": _run((2, 3, 4, 5, 6)),
    "any dice": lambda dice: dice,
}


class Box(NamedTuple):
    """A standard box: the pattern that it asks for, and what it then pays."""

    pattern: str
    award: Award

    def pays(self, dice: Dice, fitting: Dice) -> int:
        if isinstance(self.award, int):
            return self.award
        return sum(dice if self.award == "sum" else fitting)


@cache
def tabulate(box: Box) -> tuple[int, ...]:
    """Return what the box pays for each of the 252 rolls."""
    fit = _PATTERNS[box.pattern]
    return tuple(box.pays(dice, fitting) if (fitting := fit(dice)) else 0 for dice in ROLLS)


_UPPER = {name: Box(name, "matching") for name in UPPER_NAMES}

YAHTZEE_CARD = _UPPER | {
    "three_of_a_kind": Box("three alike", "sum"),
    "four_of_a_kind": Box("four alike", "sum"),
    "full_house": Box("three and two alike", 25),
    "small_straight": Box("four in a row", 30),
    "large_straight": Box("five in a row", 40),
    "yahtzee": Box("five alike", 50),
    "chance": Box("any dice", "sum"),
}
YATZY_CARD = _UPPER | {
    "one_pair": Box("a pair", "matching"),
    "two_pairs": Box("two different pairs", "matching"),
    "three_of_a_kind": Box("three alike", "matching"),
    "four_of_a_kind": Box("four alike", "matching"),
    "small_straight": Box("1 2 3 4 5", 15),
    "large_straight": Box("2 3 4 5 6", 20),
    "full_house": Box("three and two alike", "sum"),
    "chance": Box("any dice", "sum"),
    "yahtzee": Box("five alike", 50),
}
YACHT_CARD = _UPPER | {
    "chance": Box("any dice", "sum"),
    "four_of_a_kind": Box("four alike", "sum"),
    "full_house": Box("three and two alike", "sum"),
    "small_straight": Box("four in a row", 15),
    "large_straight": Box("five in a row", 30),
    "yahtzee": Box("five alike", 50),
}
LENIENT_FULL_HOUSE = "three and two, or five alike"
JOKER_BOXES = ("full_house", "small_straight", "large_straight")
