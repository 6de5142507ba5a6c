"""Who plays: the built-in players, and the ways to measure any player."""

from yahtzee_solver.players.builtin import (
    chase_yahtzees,
    greedy,
    optimal,
    random,
    single_turn,
    target_seeker,
)
from yahtzee_solver.players.glenn import box_means

__all__ = [
    "box_means",
    "chase_yahtzees",
    "greedy",
    "optimal",
    "random",
    "single_turn",
    "target_seeker",
]
