"""Solving a rule set: backward over the scorecard, a layer of equally full cards at a time."""

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver._native.solve import Solver
from yahtzee_solver.engine.kernels import chosen_kernel, model_for, table_shape
from yahtzee_solver.engine.layers import fullest_first, layers_of
from yahtzee_solver.engine.table import Table
from yahtzee_solver.engine.threads import checked_threads, progress_bar, run_layers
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
    return Table(rules, solve_values(rules, threads, progress))


def solve_values(
    rules: Rules, threads: int | None = None, progress: bool = False, extra_bonus: float = 0
) -> NDArray[np.float64]:
    threads = checked_threads(threads)
    model = model_for(rules, chosen_kernel())
    values = np.zeros(table_shape(rules))
    cards = fullest_first(len(rules.boxes))
    layers = layers_of(cards, _CARDS_PER_CHUNK)
    workers = [Solver(model, values, cards, extra_bonus=extra_bonus) for _ in range(threads)]
    states_per_card = values.size // len(cards)
    with progress_bar(progress, values.size, f"Solving {rules.name}", "states") as advance:
        run_layers(layers, workers, lambda done: advance(done * states_per_card))
    return values
