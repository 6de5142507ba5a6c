"""Solving for the best average."""

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver._native.cards import CardIndex
from yahtzee_solver._native.solve import AVERAGE, Solver
from yahtzee_solver.engine.backward import solve_backward
from yahtzee_solver.engine.kernels import rule_tables
from yahtzee_solver.rules.rules import Rules

# Under a millisecond: long beside a call from Python, short beside most layers.
_CARDS_PER_CHUNK = 48


def solve_values(
    rules: Rules,
    root: int = 0,
    *,
    dice_fall: int = AVERAGE,
    extra_bonus: float = 0,
    out: NDArray[np.float64] | None = None,
) -> NDArray[np.float64]:
    """Return the points to come in each state that can follow the filled boxes `root`."""
    cards = CardIndex(rule_tables(rules), root)
    values = np.zeros(cards.shape) if out is None else out
    values[:, -1] = 0  # the full card
    work = "bonus chances" if extra_bonus else "the range of scores" if dice_fall != AVERAGE else ""
    solve_backward(
        rules,
        root,
        lambda order: Solver(cards, values, order, dice_fall, extra_bonus),
        _CARDS_PER_CHUNK,
        f"Solving {work or rules.name}",
    )
    return values
