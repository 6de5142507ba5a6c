"""The heuristic of Glenn's *An Optimal Strategy for Yahtzee* (2006) that averages about 240."""

from functools import lru_cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.kernels import table_shape
from yahtzee_solver.engine.table import Table
from yahtzee_solver.game.actions import Action
from yahtzee_solver.game.boxes import UPPER_BITS
from yahtzee_solver.game.dice import FACES, Dice
from yahtzee_solver.game.rules import Rules
from yahtzee_solver.game.state import State
from yahtzee_solver.players.declarations import follows
from yahtzee_solver.players.exact import score_distribution


@lru_cache(maxsize=4)
def guessed_table(rules: Rules) -> Table:
    """Guess that each open box is worth its mean under optimal play, and add the likely bonus."""
    means = list(score_distribution(State(rules)).box_means.values())
    filled = np.arange(rules.all_filled + 1)
    open_boxes = sum(mean * (~filled >> box & 1) for box, mean in enumerate(means))
    chances = np.array([_bonus_chances(rules, means, upper) for upper in range(UPPER_BITS + 1)])
    values = np.empty(table_shape(rules))
    values[:] = np.c_[open_boxes] + rules.upper_bonus * chances[filled & UPPER_BITS]
    return Table(rules, values)


@follows(guessed_table)
def box_means(state: State, dice: Dice, rolls_left: int) -> Action:
    """Play each turn exactly, with a guess at what the rest of the card is worth."""
    return guessed_table(state.rules).best_action(state, dice, rolls_left)


def _bonus_chances(rules: Rules, means: list[float], filled: int) -> NDArray[np.float64]:
    """By subtotal, if each die of each open upper box were an independent coin."""
    sums = np.ones(1)
    for face in FACES:
        if not filled >> (face - 1) & 1:
            hit = means[face - 1] / (5 * face)
            box = np.zeros(5 * face + 1)
            box[::face] = [comb(5, n) * hit**n * (1 - hit) ** (5 - n) for n in range(6)]
            sums = np.convolve(sums, box)
    return np.array([*(sums[need:].sum() for need in range(rules.upper_threshold, 0, -1)), 0])
