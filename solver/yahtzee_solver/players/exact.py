"""The exact distribution of a player's score, by dynamic programming."""

import sys
from concurrent.futures import Executor
from dataclasses import replace
from itertools import combinations
from math import comb

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver._native.spread import Spread
from yahtzee_solver.engine.advice import best_action
from yahtzee_solver.engine.kernels import chosen_kernel, model_for
from yahtzee_solver.engine.threads import chunks, progress_bar
from yahtzee_solver.errors import PlayerError, YahtzeeError
from yahtzee_solver.game.boxes import UPPER_BOXES
from yahtzee_solver.game.dice import ROLLS
from yahtzee_solver.game.scorecard import Scorecard, checked_card
from yahtzee_solver.game.scoring import possible_subtotals
from yahtzee_solver.game.state import State, checked_state
from yahtzee_solver.players.arrays import UPPER_FIELD
from yahtzee_solver.players.contestant import Contestant, PlayerLike
from yahtzee_solver.players.distribution import Distribution
from yahtzee_solver.players.questioning import USE_GRADE, policies
from yahtzee_solver.players.workers import Workers

MAX_LAYER_BYTES = 2 * 10**9
_LONG_RUN_QUESTIONS = 1_000_000
_STATES_PER_TASK = 64
_KERNEL_STATES_PER_TASK = 512


def score_distribution(
    state: State,
    player: PlayerLike | None = None,
    *,
    final: bool = False,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool | None = None,
) -> Distribution:
    """Return the exact distribution of the points to come, for optimal play or for `player`.

    With `final`, `state` must be a `Scorecard`, and every figure includes what is already on it.
    The player must decide from the state, the dice and the rolls left alone; one that is seen not
    to raises `PlayerError`. By default, a long run shows its size and a bar on standard error.
    """
    state = checked_state(state)
    card = checked_card(state, "final=True") if final else None
    contestant = Contestant(best_action if player is None else player)
    if contestant.takes_rng:
        raise PlayerError(f"player {contestant.name} takes rng, {USE_GRADE}")
    rules = state.rules
    in_kernel = contestant.table(rules) is not None
    bounds = _most_states(state, by_subtotal=not contestant.ignores_upper)
    questions = sum(bounds) * rules.rolls * len(ROLLS)
    if progress is None:
        progress = not in_kernel and questions > _LONG_RUN_QUESTIONS
    if progress and not in_kernel:
        size = f"up to {questions:,} positions in {sum(bounds):,} states"
        print(f"Asking {contestant.name} about {size}.", file=sys.stderr)

    spread = Spread(model_for(rules, chosen_kernel()), state.cell, merge=contestant.is_optimal)
    with (
        Workers(contestant, workers, executor) as pool,
        progress_bar(progress, sum(bounds), "Exact distribution", "states") as advance,
    ):
        for bound in bounds:
            keys = spread.keys()
            edges = _group_edges(keys, contestant.ignores_upper)
            size_of_task = _KERNEL_STATES_PER_TASK if in_kernel else _STATES_PER_TASK
            parts = [edges[a : b + 1] for a, b in chunks(0, len(edges) - 1, size_of_task)]
            tasks = ((rules, keys[part[:-1]], keys[_others(part)]) for part in parts)
            for part, answers in zip(parts, pool.map(policies, tasks), strict=True):
                spread.add_turns(answers, np.repeat(np.arange(len(answers)), np.diff(part)))
                advance(len(answers))
            advance(bound - (len(edges) - 1))
            if needed := spread.next_layer(MAX_LAYER_BYTES):
                raise YahtzeeError(
                    f"one turn of this distribution needs {needed / 1e9:.1f} GB, and the limit is "
                    f"{MAX_LAYER_BYTES / 1e9:g} GB; use simulate, or start from a fuller card"
                )
    to_come = _distribution(state, spread)
    return to_come if card is None else _with_card(to_come, card)


def _most_states(state: State, by_subtotal: bool) -> list[int]:
    """Bound the number of states to ask about in each turn."""
    rules = state.rules
    filled, upper, _ = state.cell
    open_upper = [1 << box for box in range(UPPER_BOXES) if not filled >> box & 1]
    lower = len(state.open) - len(open_upper)
    yahtzee_splits = bool(rules.yahtzee_bonus) and "yahtzee" in state.open
    bounds = [0] * (len(state.open) + 1)
    for upper_turns in range(len(open_upper) + 1):
        for boxes in combinations(open_upper, upper_turns):
            sums = possible_subtotals(sum(boxes)) if by_subtotal else {0}
            subtotals = len({min(upper + more, rules.upper_threshold) for more in sums})
            for turns in range(lower + 1):
                with_50 = comb(lower - 1, turns - 1) if yahtzee_splits and turns else 0
                bounds[upper_turns + turns] += subtotals * (comb(lower, turns) + with_50)
    return bounds[:-1]


def _group_edges(keys: NDArray[np.int32], ignores_upper: bool) -> NDArray[np.intp]:
    """Return where each run of states that the player treats alike starts, and the last ends."""
    groups = keys | UPPER_FIELD if ignores_upper else keys
    return np.flatnonzero(np.diff(groups, prepend=-1, append=-1))


def _others(edges: NDArray[np.intp]) -> NDArray[np.intp]:
    """Pick a state of each group for spot checks: not its first, which is asked, if it has more."""
    back = np.random.default_rng(int(edges[0])).integers(np.maximum(np.diff(edges) // 2, 1))
    return np.asarray(edges[1:] - 1 - back)


def _distribution(state: State, spread: Spread) -> Distribution:
    rules = state.rules
    boxes = {name: box for box, name in enumerate(rules.boxes) if name in state.open}
    return Distribution(
        rules=rules,
        pmf=spread.pmf(),
        box_means={name: spread.box_points[box] for name, box in boxes.items()},
        box_zero_rates={name: spread.box_zeros[box] for name, box in boxes.items()},
        upper_bonus_rate=spread.upper_bonuses if rules.upper_bonus else 0.0,
        yahtzee_bonus_rate=spread.first_yahtzee_bonuses,
        yahtzee_bonus_mean=spread.yahtzee_bonuses * rules.yahtzee_bonus,
    )


def _with_card(to_come: Distribution, card: Scorecard) -> Distribution:
    means = to_come.box_means | {box: float(points) for box, points in card.points.items()}
    zeros = to_come.box_zero_rates | {box: float(not points) for box, points in card.points.items()}
    return replace(
        to_come,
        pmf=np.concatenate([np.zeros(card.total), to_come.pmf]),
        box_means={box: means[box] for box in card.rules.boxes},
        box_zero_rates={box: zeros[box] for box in card.rules.boxes},
        upper_bonus_rate=1.0 if card.upper_bonus else to_come.upper_bonus_rate,
        yahtzee_bonus_rate=1.0 if card.extra_yahtzees else to_come.yahtzee_bonus_rate,
        yahtzee_bonus_mean=card.yahtzee_bonus + to_come.yahtzee_bonus_mean,
    )
