"""Solving a rule set: backward over the scorecard, a layer of equally full cards at a time."""

from functools import cache
from itertools import accumulate, pairwise
from math import comb

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver._native.solve import Solver
from yahtzee_solver.engine.kernels import chosen_kernel, model_for, table_shape
from yahtzee_solver.engine.table import Table
from yahtzee_solver.engine.threads import checked_threads, chunks, progress_bar, run_layers
from yahtzee_solver.game.rules import Rules, RulesLike

# About 0.2 ms of work: long beside a call from Python, short beside a layer.
_CARDS_PER_CHUNK = 16


def solve(
    rules: RulesLike = "basic", *, threads: int | None = None, progress: bool = False
) -> Table:
    """Compute the expected points to come in every state. Always solves, and touches no file.

    `threads` defaults to every usable processor; the result is the same for any number.
    `progress` shows a bar on standard error.
    """
    rules = Rules.load(rules)
    threads = checked_threads(threads)
    model = model_for(rules, chosen_kernel())
    values = np.zeros(table_shape(rules))
    boxes = len(rules.boxes)
    cards = _fullest_first(boxes)
    ends = accumulate(comb(boxes, open_boxes) for open_boxes in range(boxes + 1))
    layers = [chunks(start, stop, _CARDS_PER_CHUNK) for start, stop in pairwise([0, *ends])]
    workers = [Solver(model, values, cards) for _ in range(threads)]
    states_per_card = values.size // len(cards)
    with progress_bar(progress, values.size, f"Solving {rules.name}", "states") as advance:
        run_layers(layers, workers, lambda done: advance(done * states_per_card))
    return Table(rules, values)


@cache
def _fullest_first(boxes: int) -> NDArray[np.intc]:
    """Within a layer the order is numeric, which keeps equal lower boxes together."""
    open_boxes = np.zeros(1, np.uint8)
    for _ in range(boxes):
        open_boxes = np.concatenate([open_boxes + 1, open_boxes])
    return np.argsort(open_boxes, kind="stable").astype(np.intc)
