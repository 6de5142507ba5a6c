"""Cuts a sweep into blocks that can share their code.

A sweep that is unrolled whole outgrows the processor's instruction caches. But the handfuls of one
size with the same low faces are neighbours in the lattice, and what a sweep does to them depends
only on how many other dice they have. Written relative to a few pointers, such blocks come out
alike, whatever their low faces and however many dice the game has.
"""

from collections.abc import Iterable, Iterator
from itertools import groupby
from typing import NamedTuple

from .definition import lattice
from .registers import Statement
from .sweeps import Assignment, Dice, Node, Operand, RollCandidate, Sum, UpperCandidate


class Pointer(NamedTuple):
    array: str  # "node", "best" or "roll_candidate"
    start: int


class Block:
    """Statements, and the pointers that they reach their operands through."""

    def __init__(self, assignments: Iterable[Assignment], dice: int, low_faces: int = 0) -> None:
        self._lattice = lattice.LATTICES[dice]
        self._low_faces = low_faces
        self.pointers: dict[Pointer, str] = {}  # with the name of each in the statements
        self.statements = tuple(
            Statement(self.in_c(each.target), each.operation, tuple(map(self.in_c, each.operands)))
            for each in assignments
        )

    def in_c(self, operand: Operand) -> str:
        match operand:
            case Node(handful):
                return self._element("node", self._lattice.node_index, handful)
            case Sum(roll):
                return f"sum{lattice.orderings(roll)}"
            case RollCandidate(roll):
                candidate = self._element("roll_candidate", self._lattice.roll_index, roll)
                return f"{self._name(Pointer('best', 0))}[{candidate}]"
            case UpperCandidate(face, count):
                index = (face - 1) * self._lattice.dice + count
                start = index if face <= self._low_faces else 0
                return f"{self._name(Pointer('best', start))}[{index - start}]"

    def _element(self, array: str, index_of: dict[Dice, int], handful: Dice) -> str:
        """Point at the block's middle: AVX-512 reaches 128 vectors either way in a short form."""
        first = _first_in_block(handful, self._low_faces)
        last = tuple(face if face <= self._low_faces else 6 for face in handful)
        start = (index_of[first] + index_of[last]) // 2
        return f"{self._name(Pointer(array, start))}[{index_of[handful] - start}]"

    def _name(self, pointer: Pointer) -> str:
        return self.pointers.setdefault(pointer, f"{pointer.array}{len(self.pointers)}")


def cut(sweep: list[Assignment], dice: int, low_faces: int) -> Iterator[Block]:
    """Faces up to `low_faces` tell blocks apart. With none, a block is every handful of a size."""
    for _, run in groupby(sweep, lambda each: _first_in_block(each.target.dice, low_faces)):
        yield Block(run, dice, low_faces)


def _first_in_block(handful: Dice, low_faces: int) -> Dice:
    return tuple(min(face, low_faces + 1) for face in handful)
