"""Where one move leads, if play is optimal from then on."""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver._native.policy import Policy
from yahtzee_solver.engine.bonus import bonus_chances
from yahtzee_solver.engine.kernels import chosen_kernel, model_for
from yahtzee_solver.engine.ranking import FIRST_BOX, FIRST_ROLL_NODE, NODE_OF, NODES
from yahtzee_solver.engine.store import table_for
from yahtzee_solver.game.actions import Action, Keep
from yahtzee_solver.game.dice import FACES, ROLL_INDEX, ROLLS, Dice
from yahtzee_solver.game.move_text import describe_move
from yahtzee_solver.game.scoring import cell_after, legal_points, points_earned
from yahtzee_solver.game.state import State
from yahtzee_solver.players.arrays import key_of


@dataclass(frozen=True)
class Ending:
    """A box that the turn may end in, with its mean entry if it does. Zeros are listed apart."""

    box: str
    chance: float
    points: float


@dataclass(frozen=True)
class Outlook:
    """`points_this_turn`, with any bonus earned in it, and `points_later` add up to `value`."""

    action: Action
    text: str
    value: float
    points_this_turn: float
    points_later: float
    upper_bonus_chance: float
    endings: list[Ending]  # likeliest first


def outlook(state: State, dice: Dice, rolls_left: int, action: Action) -> Outlook:
    """`dice` are sorted. Raises `IllegalMoveError` for an illegal action."""
    rules = state.rules
    table = table_for(rules)
    value = table.action_value(state, dice, action, rolls_left)
    if isinstance(action, Keep):
        scorings = _scorings(state, action, rolls_left)
    else:
        scorings = {(ROLL_INDEX[dice], rules.box_index(action.box)): 1.0}
    this_turn = later = bonus = 0.0
    boxes: dict[tuple[int, bool], list[float]] = defaultdict(lambda: [0.0, 0.0])
    for (roll, box), chance in scorings.items():
        points = legal_points(rules, state.cell[0], ROLLS[roll])[box]
        filled, upper, yahtzee_50 = cell_after(rules, state.cell, box, points)
        this_turn += chance * points_earned(rules, state.cell, box, points, ROLLS[roll])
        later += chance * float(table.values[int(yahtzee_50), filled, upper])
        if rules.upper_bonus:
            bonus += chance * float(bonus_chances(rules)[int(yahtzee_50), filled, upper])
        boxes[box, points == 0][0] += chance
        boxes[box, points == 0][1] += chance * points
    endings = [
        Ending(rules.boxes[box], chance, points / chance)
        for (box, _), (chance, points) in sorted(boxes.items(), key=lambda item: -item[1][0])
    ]
    text = describe_move(action, state, dice)
    return Outlook(action, text, value, this_turn, later, min(bonus, 1.0), endings)


def _scorings(state: State, keep: Keep, rolls_left: int) -> dict[tuple[int, int], float]:
    """Return the chance that the turn ends with each roll in each box."""
    rules = state.rules
    policy = np.empty((1, rules.rolls, len(ROLLS)), np.uint16)
    kernel = Policy(model_for(rules, chosen_kernel()), table_for(rules).values)
    kernel.write(np.array([key_of(state.cell)], np.int32), policy)
    scorings: dict[tuple[int, int], float] = defaultdict(float)
    rolled = _rolls_after()[NODE_OF[keep.dice]]
    for actions in policy[0, rolls_left - 1 :: -1]:
        keeps = actions < FIRST_BOX
        for roll in np.flatnonzero(~keeps & (rolled > 0)).tolist():
            scorings[roll, int(actions[roll]) - FIRST_BOX] += float(rolled[roll])
        rolled = np.sum(rolled[keeps, None] * _rolls_after()[actions[keeps]], axis=0)
    return scorings


@cache
def _rolls_after() -> NDArray[np.float64]:
    """The chance of each roll after keeping each node."""
    chances = np.eye(len(NODES), len(ROLLS), k=-FIRST_ROLL_NODE)
    for node in reversed(range(FIRST_ROLL_NODE)):
        one_more = [NODE_OF[tuple(sorted((*NODES[node], face)))] for face in FACES]
        chances[node] = chances[one_more].mean(axis=0)
    return chances
