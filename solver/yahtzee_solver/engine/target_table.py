"""The best chance of each target, in every state that can follow one."""

from functools import lru_cache
from threading import Event

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver._native.solve import BEST, WORST, Solver
from yahtzee_solver._native.spans import Spans
from yahtzee_solver._native.target import TargetLookup, TargetSolver
from yahtzee_solver.engine.kernels import chosen_kernel, model_for, table_shape
from yahtzee_solver.engine.layers import fullest_first, layers_of
from yahtzee_solver.engine.threads import progress_bar, run_layers
from yahtzee_solver.errors import StoppedError
from yahtzee_solver.game.rules import Rules
from yahtzee_solver.game.state import State

_CARDS_PER_CHUNK = 2
_CARDS_PER_BOUNDS_CHUNK = 64

# Ctrl-C reaches only the main thread. A server sets this to end the solves on its others.
stop_solving = Event()


class TargetTable:
    """Covers `need` and every lower one at the root, and whatever play can make of those."""

    def __init__(self, root: State, need: int, spans: Spans, chances: NDArray[np.float32]) -> None:
        self.root, self.need, self.spans, self.chances = root, need, spans, chances
        self.lookup = TargetLookup(spans, chances)

    def covers(self, state: State, need: int) -> bool:
        return state.rules == self.root.rules and self.spans.covers(state.cell, need)


def points_range(state: State) -> tuple[int, int]:
    """Return the points to come that can be made sure of, and the most that can come."""
    filled, upper, yahtzee_50 = state.cell
    certain, possible = bounds_from(state.rules, filled)[:, int(yahtzee_50), 0, upper].tolist()
    return certain, possible


def plan_spans(root: State, need: int) -> Spans:
    """Work out which chances a question needs. Their size is known before any is solved."""
    certain, possible = bounds_from(root.rules, root.cell[0])
    return Spans(model_for(root.rules, chosen_kernel()), root.cell, need, certain, possible)


def solve_targets(
    root: State, need: int, spans: Spans, threads: int, progress: bool
) -> TargetTable:
    chances = np.empty(spans.size, np.float32)
    cards = fullest_first(len(root.rules.boxes), root.cell[0])
    workers = [TargetSolver(spans, chances, cards) for _ in range(threads)]
    with progress_bar(progress, len(cards), f"Solving targets up to {need}", "cards") as advance:

        def advance_or_stop(done: int) -> None:
            if stop_solving.is_set():
                raise StoppedError("the solve was stopped")
            advance(done)

        run_layers(layers_of(cards, _CARDS_PER_CHUNK), workers, advance_or_stop)
    return TargetTable(root, need, spans, chances)


@lru_cache(maxsize=2)
def bounds_from(rules: Rules, filled: int) -> NDArray[np.uint16]:
    """Solve for the worst and the best dice: (2, yahtzee_50, card that can follow, upper).

    These are whole numbers, which float64 holds exactly.
    """
    model = model_for(rules, chosen_kernel())
    cards = fullest_first(len(rules.boxes), filled)
    values = np.zeros(table_shape(rules))
    bounds = np.empty((2, len(values), len(cards), values.shape[2]), np.uint16)
    for bound, luck in zip(bounds, (WORST, BEST), strict=True):
        run_layers(layers_of(cards, _CARDS_PER_BOUNDS_CHUNK), [Solver(model, values, cards, luck)])
        bound[:] = values[:, np.sort(cards)] if filled else values
    return bounds
