"""The sweeps over the lattice, defined here and unrolled into straight-line C by the build.

Each sweep is a list of assignments. `node[i]` is a vector of lanes for one multiset of dice, and
`way[i]` is the value of one way to fill a box (see plan.pxd).
"""

from collections import Counter
from typing import NamedTuple

from .lattice import FACES, LEVELS, NODE, ROLLS, Dice, one_fewer, one_more, orderings


class Assignment(NamedTuple):
    target: str
    operation: str  # a macro of lanes.h: MAX folds any number of operands, MEAN takes six
    operands: list[str]


def _node(dice: Dice) -> str:
    return f"node[{NODE[dice]}]"


def _best_box(roll: Dice) -> Assignment:
    ways = [f"way[roll_way[{ROLLS.index(roll)}]]"]
    if len(set(roll)) > 1:  # the plan covers five alike in full, since a joker may restrict it
        ways += [f"way[{(face - 1) * 5 + count}]" for face, count in Counter(roll).items()]
    return Assignment(_node(roll), "MAX", ways)


def _mean_over_next_die(keep: Dice) -> Assignment:
    return Assignment(_node(keep), "MEAN", [_node(dice) for dice in one_more(keep)])


def _best_subset(dice: Dice) -> Assignment:
    return Assignment(_node(dice), "MAX", [_node(part) for part in (dice, *one_fewer(dice))])


SWEEPS = {
    "score_rolls": [_best_box(roll) for roll in ROLLS],
    "average_keeps": [_mean_over_next_die(keep) for level in LEVELS[4::-1] for keep in level],
    "maximise_keeps": [_best_subset(keep) for level in LEVELS[1:5] for keep in level],
    "maximise_rolls": [_best_subset(roll) for roll in ROLLS],
}


def first_roll() -> tuple[list[Assignment], list[str], str]:
    """Return `maximise_rolls` and the mean over all rolls as one pass, which stores no roll.

    Rolls that are equally likely share a running sum. The result is the assignments, the names of
    the sums, and the expression for the mean.
    """
    weights = sorted({orderings(roll) for roll in ROLLS})
    sweep = [_best_subset(roll)._replace(target=f"sum{orderings(roll)}") for roll in ROLLS]
    total = "sum1"
    for weight in weights[1:]:
        total = f"ADD({total}, MUL(sum{weight}, SPLAT({weight})))"
    return sweep, [f"sum{weight}" for weight in weights], f"DIV({total}, SPLAT({len(FACES) ** 5}))"
