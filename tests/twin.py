"""A plain Python solver, written from the definitions. It shares only the game with the kernels."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations, combinations_with_replacement, product

import numpy as np

import yahtzee_solver as ys

ROLLS = list(combinations_with_replacement(range(1, 7), 5))
UPPER = ("ones", "twos", "threes", "fours", "fives", "sixes")


@cache
def outcomes(keep, number=float):
    """[(roll, chance)] after keeping these dice."""
    throws = list(product(range(1, 7), repeat=5 - len(keep)))
    counts = Counter(tuple(sorted(keep + throw)) for throw in throws)
    return [(roll, number(Fraction(count, len(throws)))) for roll, count in counts.items()]


@cache
def keeps(roll):
    return sorted({keep for size in range(6) for keep in combinations(roll, size)})


ALL_KEEPS = sorted({keep for roll in ROLLS for keep in keeps(roll)})


def endings(state, roll):
    """{box: (points earned with bonuses, next state)}."""
    rules = state.rules
    found = {}
    for box, points in state.options(roll).items():
        if box in UPPER and state.upper < rules.upper_threshold <= state.upper + points:
            points += rules.upper_bonus
        if state.yahtzee_50 and len(set(roll)) == 1:
            points += rules.yahtzee_bonus
        found[box] = points, state.after(box, roll)
    return found


class Turn:
    """One turn, given `worth(points earned, next state)`."""

    def __init__(self, state, worth, number=float, best_of=max):
        self.boxes = {
            roll: {box: worth(*ending) for box, ending in endings(state, roll).items()}
            for roll in ROLLS
        }
        best = {roll: best_of(self.boxes[roll].values()) for roll in ROLLS}
        self.keeps = [{}]  # by rolls left
        for _ in range(state.rules.rolls):
            means = {
                keep: sum(chance * best[roll] for roll, chance in outcomes(keep, number))
                for keep in ALL_KEEPS
            }
            self.keeps.append(means)
            best = {roll: best_of(means[keep] for keep in keeps(roll)) for roll in ROLLS}
        self.value = self.keeps[-1][()]

    def action_values(self, dice, rolls_left):
        roll = tuple(sorted(dice))
        values = {ys.Score(box): value for box, value in self.boxes[roll].items()}
        if rolls_left:
            values |= {ys.Keep(keep): self.keeps[rolls_left][keep] for keep in keeps(roll)}
        return values


@cache
def expected(state, number=float):
    if not state.open:
        return number(0)
    return Turn(state, lambda earned, after: earned + expected(after, number), number).value


@cache
def chances(state, size):
    """The best chance of each need below `size`, with all of them side by side in an array."""
    if not state.open:
        return np.array([1.0] + [0.0] * (size - 1))
    return chance_turn(state, size).value


def chance_turn(state, size):
    def shifted(earned, after):
        return np.array(([1.0] * earned + list(chances(after, size)))[:size])

    return Turn(state, shifted, best_of=lambda rows: np.max(list(rows), axis=0))
