"""Who plays: what a player is, the built-in ones, and loading one by name."""

from yahtzee_solver.players.builtin import (
    chase_yahtzees,
    greedy,
    optimal,
    random,
    single_turn,
    target_seeker,
    to_win,
    to_win_exact,
)
from yahtzee_solver.players.guessing import box_means

__all__ = [
    "box_means",
    "chase_yahtzees",
    "greedy",
    "optimal",
    "random",
    "single_turn",
    "target_seeker",
    "to_win",
    "to_win_exact",
]
