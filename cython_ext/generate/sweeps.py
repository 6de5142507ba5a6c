"""The sweeps over a lattice, each as a list of assignments to vectors of lanes."""

from collections import Counter
from typing import NamedTuple, TypeAlias

from .definition import lattice

Dice: TypeAlias = tuple[int, ...]


class Node(NamedTuple):
    """The value of holding these dice."""

    dice: Dice


class UpperCandidate(NamedTuple):
    """The value of filling a face's upper box with this many of it."""

    face: int
    times: int


class RollCandidate(NamedTuple):
    """The value of the candidate that the program names for this roll."""

    dice: Dice


class Sum(NamedTuple):
    """The running sum of the rolls that are as likely as this one."""

    dice: Dice


Operand: TypeAlias = Node | UpperCandidate | RollCandidate | Sum


class Assignment(NamedTuple):
    target: Node | Sum
    operation: str  # a macro of lanes.h: MAX folds any number of operands, MEAN takes six
    operands: list[Operand]


def score_rolls(dice: int) -> list[Assignment]:
    """A roll is worth its best box."""
    return [
        Assignment(Node(roll), "MAX", _candidates(roll)) for roll in lattice.LATTICES[dice].rolls
    ]


def average_keeps(dice: int) -> list[Assignment]:
    """A keep is worth the mean of its six extensions by one die, from the largest keeps down."""
    keeps = reversed(lattice.LATTICES[dice].keeps)
    return [Assignment(Node(keep), "MEAN", [*map(Node, lattice.one_more(keep))]) for keep in keeps]


def maximise_keeps(dice: int) -> list[Assignment]:
    """A keep is worth its best subset, from the smallest keeps up."""
    return [_best_subset(keep) for keep in lattice.LATTICES[dice].keeps if keep]


def maximise_rolls(dice: int) -> list[Assignment]:
    """So is a roll, once the keeps are done."""
    return [_best_subset(roll) for roll in lattice.LATTICES[dice].rolls]


def sum_first_rolls(dice: int) -> list[Assignment]:
    """`maximise_rolls`, but each roll goes to a sum and is not stored."""
    return [each._replace(target=Sum(each.target.dice)) for each in maximise_rolls(dice)]


def _candidates(roll: Dice) -> list[Operand]:
    """A joker may restrict dice that are all alike, so the program covers those in full."""
    upper = [
        UpperCandidate(face, count) for face, count in Counter(roll).items() if count < len(roll)
    ]
    return [RollCandidate(roll), *upper]


def _best_subset(dice: Dice) -> Assignment:
    """The best of these dice and each handful of one fewer, by the face that is left out."""
    return Assignment(Node(dice), "MAX", [*map(Node, [dice, *reversed(lattice.one_fewer(dice))])])
