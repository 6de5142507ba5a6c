"""The boxes of a scorecard: which dice fit one, and what it then pays."""

from collections.abc import Mapping
from itertools import permutations, product
from typing import Literal, NamedTuple, TypeAlias

from yahtzee_solver.notation.dice import Dice, without, write_dice
from yahtzee_solver.notation.names import Printed

UPPER_NAMES = ("ones", "twos", "threes", "fours", "fives", "sixes")
UPPER_BOXES = len(UPPER_NAMES)
UPPER_BITS = (1 << UPPER_BOXES) - 1

# A fixed number, all the dice, or only the dice that fit. With a minus, it is taken away.
Award: TypeAlias = int | Literal["sum", "matching", "-sum", "-matching"]


class Pattern(NamedTuple):
    """A lower box that asks for groups of dice alike, for one of some runs, or for nothing."""

    pays: Award
    alike: tuple[int, ...] = ()
    runs: tuple[Dice, ...] = ()
    plus: int = 0
    first_roll: int = 0
    needs: str = ""  # "yahtzee", if it pays only once that box holds its points
    colours: tuple[Dice, ...] = ()  # the dice that fit must all show faces of one of these
    shared_face: bool = False  # several groups may be of one face

    @property
    def subtracts(self) -> bool:
        return self.pays < 0 if isinstance(self.pays, int) else self.pays.startswith("-")

    def fitting(self, dice: Dice) -> Dice:
        """Return the highest of the dice that fit, or none."""
        if self.runs:
            fits = [run for run in self.runs if run[0] in dice and without(dice, run) is not None]
        elif self.alike:
            fits = _groups(dice, self.alike, self.shared_face)
        else:
            fits = [dice]
        if self.colours:
            fits = [fit for fit in fits if any({*fit} <= {*faces} for faces in self.colours)]
        return max(fits, key=sum) if fits else ()

    def points(self, dice: Dice, fitting: Dice, is_first_roll: bool) -> int:
        if not fitting:
            return 0
        award = self.pays
        if not isinstance(award, int):
            award = sum(dice if award.endswith("sum") else fitting) * (-1 if self.subtracts else 1)
        return award + self.plus + self.first_roll * is_first_roll

    def printed(self, dice: int) -> Printed:
        """Return the numbers by which a printed card may describe this box."""
        shape = {*self.alike, *(n for run in self.runs for n in (*run, len(run)))}
        shape |= {int(write_dice(run)) for run in self.runs}
        is_fixed = isinstance(self.pays, int)
        sixes = (6,) * dice
        best = self.fitting(sixes) if self.pays in ("matching", "-matching") else sixes
        most = self.points(sixes, best, is_first_roll=False) or self.plus
        figures = {*shape, most, most + self.first_roll, self.plus, self.first_roll} - {0}
        sign = 1 if not self.subtracts else 0 if self.plus + self.first_roll else -1
        return Printed(figures, most, sign) if is_fixed else Printed({*figures, "sum"}, None, sign)


# A box may instead list what it pays for each sorted roll. Any other roll scores 0.
Listed: TypeAlias = Mapping[Dice, int]
Box: TypeAlias = Pattern | Listed


def _groups(dice: Dice, sizes: tuple[int, ...], may_share: bool) -> list[Dice]:
    """Return every way to take groups of these sizes, each of another face unless `may_share`."""
    least = min(sizes)
    faces = [face for face in set(dice) if dice.count(face) >= least]
    choices = product(faces, repeat=len(sizes)) if may_share else permutations(faces, len(sizes))
    taken = (
        tuple(face for face, size in zip(chosen, sizes, strict=True) for _ in range(size))
        for chosen in choices
    )
    return [held for held in taken if all(held.count(face) <= dice.count(face) for face in faces)]
