"""The exact chance of each score, found by playing every state's turn forward."""

from collections.abc import Callable, Iterable
from itertools import product
from math import comb
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver._native import forward as native
from yahtzee_solver.engine.counting import upper_states
from yahtzee_solver.engine.games import GAME, Games
from yahtzee_solver.engine.kernels import rule_tables
from yahtzee_solver.engine.work import place_count
from yahtzee_solver.errors import TooLargeError, counted
from yahtzee_solver.game.state import State
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.rules.scoring import possible_entries

MAX_LAYER_BYTES = 2 * 10**9
# Players that follow a table reach a tenth to two thirds of the scores that the rules allow.
_LEAST_SHARE_REACHED = 0.1
# Each layer has a place for every state of the game, reached or not.
_MOST_PLACES = 2**25

# Actions as (policy, level, roll), and how many states in a row each policy is for.
Policies: TypeAlias = tuple[NDArray[np.uint16], NDArray[np.intp]]


class Outcome(NamedTuple):
    """The distribution of the points to come, with the expected number of each bonus."""

    pmf: NDArray[np.float64]
    pmf_start: int
    box_points: list[float]
    box_zeros: list[float]
    upper_bonuses: float
    yahtzee_bonuses: float
    first_yahtzee_bonuses: float


def play_forward(
    state: State, policies_for: Callable[[Games], Iterable[Policies]], is_optimal: bool
) -> Outcome:
    """Play every turn with the moves that `policies_for` gives for that turn's states."""
    forward = native.ForwardPass(rule_tables(state.rules), state.cell, merge=is_optimal)
    for _ in state.open:
        states = np.zeros(forward.state_count, GAME)
        forward.write_states(states)
        for policies, counts in policies_for(states):
            forward.add_turns(policies, np.repeat(np.arange(len(policies), dtype=np.int64), counts))
        _check_limit(state, forward.next_layer(MAX_LAYER_BYTES), "")
    figures = (getattr(forward, name) for name in Outcome._fields[2:])
    return Outcome(forward.pmf(), -rule_tables(state.rules).lift, *figures)


def next_rolls(rules: Rules, actions: NDArray[np.uint16], can_occur: NDArray[np.uint8]) -> None:
    """Given which rolls can occur in each state and the action for each, mark those that follow."""
    native.next_rolls(rule_tables(rules), actions, can_occur)


def check_size(state: State, follows_table: bool) -> None:
    """Raise `TooLargeError` before any work. Where another player goes is not known ahead."""
    places = place_count(state.rules, state.cell.filled)
    size = 2 * places * native.BYTES_A_PLACE if places > _MOST_PLACES else 0
    _check_limit(state, max(size, likely_bytes(state)) if follows_table else size, "at least ")


def likely_bytes(state: State) -> int:
    """Estimate, on the low side, the memory of the largest turn for a player that has a table."""
    rules, by_upper_turns = state.rules, upper_states(state, "classes")
    if rules.order == "forced":
        return 0
    lower_boxes = state.open[len(by_upper_turns) - 1 :]
    entries = [possible_entries(rules, rules.names.index(box)) for box in lower_boxes]
    lower, spread = len(entries), sum(listed[-1] - listed[0] for listed in entries)
    scores = [0] * (len(state.open) + 1)  # by turn: all that its states can be reached with
    for (upper_turns, count), lower_turns in product(enumerate(by_upper_turns), range(lower + 1)):
        turn, cards = upper_turns + lower_turns, comb(lower, lower_turns)
        with_a_box = comb(lower - 1, lower_turns - 1) if lower_turns else 0
        bonuses = (
            with_a_box * (turn - 1) * ("yahtzee" in lower_boxes) + cards * turn * state.yahtzee_50
        )
        scores[turn] += count * (cards + with_a_box * spread + bonuses * rules.yahtzee_bonus)
    return int(8 * _LEAST_SHARE_REACHED * max(scores))


def _check_limit(state: State, size: int, about: str) -> None:
    if size > MAX_LAYER_BYTES:
        raise TooLargeError(
            f"one turn of the exact distribution with {counted(len(state.open), 'box')} open needs "
            f"{about}{size / 1e9:,.1f} GB, and the limit is {MAX_LAYER_BYTES / 1e9:g} GB; "
            "simulate or grade the player instead, or start from a fuller card"
        )
