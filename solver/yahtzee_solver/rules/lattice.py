"""Every handful of up to n dice, numbered: the keeps and the rolls of a game.

The build turns this file into the kernels' tables, so it imports nothing but the limits.
"""

from collections import Counter
from itertools import combinations, combinations_with_replacement
from math import factorial, prod
from typing import TypeAlias

from yahtzee_solver.limits import MAX_DICE, MIN_DICE

Dice: TypeAlias = tuple[int, ...]

FACES = range(1, 7)
DICE_COUNTS = range(MIN_DICE, MAX_DICE + 1)


class Lattice:
    """A node is a sorted handful. Nodes go by size and then by faces, so the rolls come last."""

    def __init__(self, dice: int) -> None:
        self.dice = dice
        self.rolls: tuple[Dice, ...] = tuple(combinations_with_replacement(FACES, dice))
        self.roll_index = {roll: index for index, roll in enumerate(self.rolls)}
        self.keeps: tuple[Dice, ...] = tuple(  # they leave at least one die to roll
            keep for size in range(dice) for keep in combinations_with_replacement(FACES, size)
        )
        self.nodes = self.keeps + self.rolls
        self.node_index = {handful: node for node, handful in enumerate(self.nodes)}
        self.keeps_of = _KeepsByRoll()

    def all_alike(self, face: int) -> Dice:
        return (face,) * self.dice


class _KeepsByRoll(dict[Dice, frozenset[Dice]]):
    """What may be kept of each roll, every die included. Listed on first use."""

    def __missing__(self, roll: Dice) -> frozenset[Dice]:
        return self.setdefault(roll, frozenset((roll, *keeps_in_tie_order(roll))))


def one_more(dice: Dice) -> list[Dice]:
    return [tuple(sorted((*dice, face))) for face in FACES]


def one_fewer(dice: Dice) -> list[Dice]:
    return list(dict.fromkeys(combinations(dice, len(dice) - 1)))


def keeps_in_tie_order(roll: Dice) -> list[Dice]:
    """More dice first, then lower faces. Keeping every die is left out."""
    sizes = reversed(range(len(roll)))
    return [keep for size in sizes for keep in sorted(set(combinations(roll, size)))]


def orderings(roll: Dice) -> int:
    """In how many of the 6**n throws the dice show this roll."""
    return factorial(len(roll)) // prod(map(factorial, Counter(roll).values()))


LATTICES = {dice: Lattice(dice) for dice in DICE_COUNTS}
