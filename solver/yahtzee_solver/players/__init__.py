"""Who plays: what a player is, the built-in ones, and loading one by name."""

from yahtzee_solver.players.builtin import (
    chase_yahtzees,
    greedy,
    optimal,
    random,
    single_turn,
    target_seeker,
)
from yahtzee_solver.players.guessing import box_means
from yahtzee_solver.players.winning import to_win, to_win_exact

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
