"""Checking a player's move, quickly enough to do it for millions of them."""

from functools import cache
from itertools import combinations

from yahtzee_solver.engine.ranking import FIRST_BOX, NODE_OF
from yahtzee_solver.game.actions import Action, Keep, Score
from yahtzee_solver.game.dice import ROLLS, Dice
from yahtzee_solver.game.state import State, check_action, checked_entry

_FIVE_ALIKE = frozenset(roll for roll, dice in enumerate(ROLLS) if dice[0] == dice[-1])


def numbered_move(state: State, roll: int, rolls_left: int, move: Action) -> tuple[int, int]:
    """Return the move's number and the points that it writes, or raise `IllegalMoveError`."""
    if isinstance(move, Score):
        box = state.rules.box_index(move.box)
        if roll in _FIVE_ALIKE or state.cell[0] >> box & 1:
            return FIRST_BOX + box, checked_entry(state, move.box, ROLLS[roll])[1]
        return FIRST_BOX + box, state.rules.roll_points[box][roll]
    if not (isinstance(move, Keep) and rolls_left and move.dice in _subsets(roll)):
        check_action(state, ROLLS[roll], rolls_left, move)
    return NODE_OF[move.dice], 0


@cache
def _subsets(roll: int) -> frozenset[Dice]:
    return frozenset(kept for size in range(6) for kept in combinations(ROLLS[roll], size))
