"""The heuristic of Glenn's *An Optimal Strategy for Yahtzee* (2006) that averages about 240."""

from collections.abc import Iterator
from math import comb

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine import forward
from yahtzee_solver.engine.average.play import play_games, policies
from yahtzee_solver.engine.average.solving import new_store
from yahtzee_solver.engine.average.values import Values
from yahtzee_solver.engine.backward import cards_after
from yahtzee_solver.engine.engine import optimal_values
from yahtzee_solver.engine.games import Games
from yahtzee_solver.errors import TooLargeError
from yahtzee_solver.game.actions import Action
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.game.state import State
from yahtzee_solver.notation.dice import Dice
from yahtzee_solver.rules.boxes import UPPER_BITS
from yahtzee_solver.rules.lattice import FACES
from yahtzee_solver.rules.rules import Rules

_STATES_AT_ONCE = 512
_SAMPLED_GAMES = 20_000


def guessed_values(rules: Rules) -> Values:
    """Guess that each open box is worth its mean under optimal play, and add the likely bonus."""
    means = _optimal_means(State(rules))
    filled = np.sort(cards_after(rules, 0)[0])
    open_boxes = sum(mean * (~filled >> box & 1) for box, mean in enumerate(means))
    bonuses = np.array([_likely_bonuses(rules, means, upper) for upper in range(UPPER_BITS + 1)])
    values = np.empty(rules.settings.table_shape())
    np.take(bonuses, filled & UPPER_BITS, axis=0, out=values[0], mode="clip")
    values[0] += np.c_[open_boxes]
    values[1:] = values[0]
    return Values(rules, new_store(rules, 0, whole=True, ignores_spare=True), values.ravel())


def box_means(state: State, dice: Dice, rolls_left: int) -> Action:
    """Play each turn exactly, with a guess at what the rest of the card is worth."""
    return state.rules.derived(guessed_values).best_action(state, dice, rolls_left)


def _optimal_means(start: State) -> list[float]:
    """Exact if that fits in memory, and else from the first games of seed 0."""
    values, boxes = optimal_values(start), len(start.open)

    def best_moves(states: Games) -> Iterator[forward.Policies]:
        for first in range(0, len(states), _STATES_AT_ONCE):
            some = states[first : first + _STATES_AT_ONCE]
            yield policies(values, start, some), np.ones(len(some), np.intp)

    try:
        forward.check_size(start, follows_table=True)
        return forward.play_forward(start, best_moves, is_optimal=True).box_points[:boxes]
    except TooLargeError:
        _, counts, _ = play_games(values, Scorecard(values.rules), 0, 0, _SAMPLED_GAMES)
        return [points / _SAMPLED_GAMES for points in counts[0, :boxes].tolist()]


def _likely_bonuses(rules: Rules, means: list[float], filled: int) -> NDArray[np.float64]:
    """Return the bonus to come by subtotal, if each die of each open upper box were a coin."""
    sums, dice = np.ones(1), rules.dice
    for face in FACES:
        if not filled >> (face - 1) & 1:
            hit = means[face - 1] / (dice * face)
            box = np.zeros(dice * face + 1)
            box[::face] = [
                comb(dice, n) * hit**n * (1 - hit) ** (dice - n) for n in range(dice + 1)
            ]
            sums = np.convolve(sums, box)
    to_come, rises = np.zeros(len(rules.upper_bonuses)), np.diff(rules.upper_bonuses, prepend=0)
    for at in rules.upper_tiers:
        to_come[:at] += rises[at] * np.array([sums[need:].sum() for need in range(at, 0, -1)])
    return to_come
