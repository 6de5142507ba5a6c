"""Choosing the turn kernel for this processor, and handing it a rule set as numbers."""

import os

from yahtzee_solver._native.rules import RuleTables, has_kernel
from yahtzee_solver.errors import YahtzeeError, quoted
from yahtzee_solver.game.actions import Action, Announce, Keep, Score
from yahtzee_solver.game.state import State
from yahtzee_solver.game.step import check_move
from yahtzee_solver.limits import BARRED
from yahtzee_solver.notation.dice import Dice
from yahtzee_solver.rules.boxes import UPPER_BITS
from yahtzee_solver.rules.lattice import FACES
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.rules.scoring import make_cell, open_points

AVAILABLE_KERNELS = tuple(filter(has_kernel, ("avx512", "avx2", "baseline")))


def chosen_kernel(*, one_lane: bool = False) -> str:
    """Return the variant that $YAHTZEE_KERNEL names, or else the fastest."""
    forced = os.environ.get("YAHTZEE_KERNEL", "").strip().lower()
    if not forced:
        # One position fills one lane, and the widest vectors only take longer over it.
        return AVAILABLE_KERNELS[1 if one_lane and AVAILABLE_KERNELS[0] == "avx512" else 0]
    if forced not in AVAILABLE_KERNELS:
        raise YahtzeeError(
            f"YAHTZEE_KERNEL is {quoted(forced)}, "
            f"but this processor runs only {', '.join(AVAILABLE_KERNELS)}"
        )
    return forced


def rule_tables(rules: Rules, *, one_lane: bool = False) -> RuleTables:
    """Return the kernels' copy of the rules. `one_lane` is for a single position at a time."""
    kernel, made = chosen_kernel(one_lane=one_lane), rules.derived(_tables_by_kernel)
    if kernel not in made:
        rules.refuse_columns("table of exact values")
        made[kernel] = new_rule_tables(rules, kernel)
    return made[kernel]


def new_rule_tables(rules: Rules, kernel: str) -> RuleTables:
    later, first = rules.payouts
    rolls_left = [0] if first == later else [0, rules.rolls - 1]
    return RuleTables(
        kernel=kernel,
        dice=rules.dice,
        rolls_a_turn=rules.rolls,
        is_forced=rules.order == "forced" and not rules.columns,
        upper_bonuses=rules.upper_bonuses,
        yahtzee_bit=rules.yahtzee_bit,
        yahtzee_bonus=rules.yahtzee_bonus,
        has_joker=rules.joker != "none",
        points=[later.by_roll, first.by_roll][: len(rolls_left)],
        alike_points=[alike_points(rules, left) for left in rolls_left],
        lockable_boxes=rules.lockable_bits,
        extra_rolls=rules.extra_rolls,
        saves_rolls=rules.save_rolls,
    )


class ActionNumbers:
    """Turns moves into the kernels' numbers and back: keeps by their nodes, and then the boxes.

    With columns, the boxes come once for each, and then once more to be announced.
    """

    def __init__(self, rules: Rules) -> None:
        self.first_box = len(rules.lattice.nodes)
        self.first_roll = len(rules.lattice.keeps)
        self.actions: tuple[Action, ...] = (
            *map(Keep.of_sorted, rules.lattice.nodes),
            *(Score(box, column) for column in rules.columns or [None] for box in rules.boxes),
            *map(Announce, rules.boxes if rules.columns else ()),
        )
        self._columns = [*rules.columns, None]
        self._nodes, self._names = rules.lattice.node_index, rules.names
        # These are for cython_ext/games/asking.pyx.
        self.rolls, self.make_cell, self.kinds = rules.lattice.rolls, make_cell, (Keep, Score)
        boxes = {box: number for number, box in enumerate(rules.boxes, self.first_box)}
        self.plain_moves: dict[object, int] = {**self._nodes, **boxes}  # type: ignore[dict-item]

    def checked_number(self, state: State, dice: Dice, rolls_left: int, action: Action) -> int:
        check_move(state, dice, rolls_left, action)
        return self.number_of(action)

    def number_of(self, action: Action) -> int:
        if isinstance(action, Keep):
            return self._nodes[action.dice]
        column = self._columns.index(getattr(action, "column", None))
        return self.first_box + column * len(self._names.boxes) + self._names.index(action.spelling)


def _tables_by_kernel(rules: Rules) -> dict[str, RuleTables]:
    return {}


def alike_points(rules: Rules, rolls_left: int) -> list[list[list[int]]]:
    """Ask the rules about one card of each joker case in rules.pxd: [case][face - 1][box]."""
    yahtzee, all_lower = rules.yahtzee_bit, rules.all_filled & ~UPPER_BITS
    cases: list[list[list[int]]] = [[], [], [], []]
    for face in FACES:
        own = 1 << (face - 1)
        for case, filled in zip(cases, (0, yahtzee, yahtzee | own, all_lower | own), strict=True):
            legal = open_points(rules, filled, rules.lattice.all_alike(face), rolls_left)
            case.append([legal.get(box, BARRED) for box in range(len(rules.boxes))])
    return cases
