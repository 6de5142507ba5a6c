"""The exact distribution of a player's score, by dynamic programming."""

import sys
from collections.abc import Iterator
from concurrent.futures import Executor
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine import forward
from yahtzee_solver.engine.counting import states_by_turn
from yahtzee_solver.engine.games import Games
from yahtzee_solver.engine.lookups import best_action
from yahtzee_solver.engine.progress import progress_bar
from yahtzee_solver.engine.threads import chunks
from yahtzee_solver.errors import PlayerError, printable
from yahtzee_solver.evaluation.distribution import Distribution
from yahtzee_solver.evaluation.policies import USE_GRADE, ask_policies
from yahtzee_solver.evaluation.workers import Workers
from yahtzee_solver.game.scorecard import Scorecard, checked_card
from yahtzee_solver.game.state import State, checked_state
from yahtzee_solver.limits import MAX_BOXES
from yahtzee_solver.players.contestant import Contestant, PlayerLike

_LONG_RUN_QUESTIONS = 1_000_000
_STATES_PER_TASK = 64
_KERNEL_STATES_PER_TASK = 1024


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
    to raises `PlayerError`. By default, a long run shows its size, and a bar at a terminal.
    """
    checked_state(state).rules.refuse_columns("exact distribution")
    card = checked_card(state, "final=True") if final else None
    contestant = Contestant(best_action if player is None else player)
    if contestant.takes_rng:
        raise PlayerError(f"player {contestant.name} takes rng, {USE_GRADE}")
    rules = state.rules
    in_kernel = contestant.follows_table or contestant.reads_games
    forward.check_size(state, follows_table=in_kernel)
    contestant.values(state)  # solved here, and not by every worker at once
    bounds = states_by_turn(state, "none" if contestant.ignores_upper else "subtotals")
    questions = sum(bounds) * rules.rolls * len(rules.lattice.rolls)
    is_announced = questions > _LONG_RUN_QUESTIONS if progress is None else progress
    if is_announced and not in_kernel and sys.stderr is not None:
        size = f"up to {questions:,} positions in {sum(bounds):,} states"
        print(f"Asking {printable(contestant.name)} about {size}.", file=sys.stderr)

    def policies_for(states: Games) -> Iterator[forward.Policies]:
        edges = _group_edges(states, contestant.ignores_upper)
        size_of_task = _KERNEL_STATES_PER_TASK if in_kernel else _STATES_PER_TASK
        parts = [edges[a : b + 1] for a, b in chunks(0, len(edges) - 1, size_of_task)]
        tasks = ((bare, states.take(part[:-1]), states.take(_others(part))) for part in parts)
        for part, answers in zip(parts, pool.map(ask_policies, tasks), strict=True):
            yield answers, np.diff(part)
            advance(len(answers))
        advance(bounds.pop(0) - (len(edges) - 1))

    bare = State.at(rules, state.cell)
    with (
        Workers([contestant], workers, executor) as pool,
        progress_bar(progress, sum(bounds), "Exact distribution", "states") as advance,
    ):
        outcome = forward.play_forward(state, policies_for, contestant.is_optimal)
    to_come = _distribution(state, outcome)
    return to_come if card is None else _with_card(to_come, card)


def _group_edges(states: Games, ignores_upper: bool) -> NDArray[np.intp]:
    """Return where each run of states that the player treats alike starts, and the last ends."""
    if not ignores_upper:
        return np.arange(len(states) + 1)
    cards = states["carry"].astype(np.int64) << MAX_BOXES | states["filled"]
    return np.flatnonzero(np.diff(cards, prepend=-1, append=-1))


def _others(edges: NDArray[np.intp]) -> NDArray[np.intp]:
    """Pick a state of each group for spot checks: not its first, which is asked, if it has more."""
    back = np.random.default_rng(int(edges[0])).integers(np.maximum(np.diff(edges) // 2, 1))
    return np.asarray(edges[1:] - 1 - back)


def _distribution(state: State, outcome: forward.Outcome) -> Distribution:
    rules = state.rules
    boxes = {name: box for box, name in enumerate(rules.boxes) if name in state.open}
    return Distribution(
        rules=rules,
        pmf=outcome.pmf,
        pmf_start=outcome.pmf_start,
        box_means={name: outcome.box_points[box] for name, box in boxes.items()},
        box_zero_rates={name: outcome.box_zeros[box] for name, box in boxes.items()},
        upper_bonus_rate=outcome.upper_bonuses if rules.upper_bonus else 0.0,
        yahtzee_bonus_rate=outcome.first_yahtzee_bonuses,
        yahtzee_bonus_mean=outcome.yahtzee_bonuses * rules.yahtzee_bonus,
    )


def _with_card(to_come: Distribution, card: Scorecard) -> Distribution:
    means = to_come.box_means | {box: float(points) for box, points in card.points.items()}
    zeros = to_come.box_zero_rates | {box: float(not points) for box, points in card.points.items()}
    return replace(
        to_come,
        pmf_start=to_come.pmf_start + card.total,
        box_means={box: means[box] for box in card.rules.boxes},
        box_zero_rates={box: zeros[box] for box in card.rules.boxes},
        upper_bonus_rate=1.0 if card.upper_bonus else to_come.upper_bonus_rate,
        yahtzee_bonus_rate=1.0 if card.extra_yahtzees else to_come.yahtzee_bonus_rate,
        yahtzee_bonus_mean=card.yahtzee_bonus + to_come.yahtzee_bonus_mean,
    )
