"""How many states each turn of a game can have, counted without listing them."""

from itertools import combinations
from math import comb
from typing import Literal, TypeAlias

from yahtzee_solver.engine.kernels import rule_tables
from yahtzee_solver.game.state import State
from yahtzee_solver.rules.boxes import UPPER_BITS, UPPER_BOXES
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.rules.scoring import possible_subtotals, remembers_50

# Which upper subtotals count apart: all of them, those that play differently, or none.
Apart: TypeAlias = Literal["subtotals", "classes", "none"]


def states_by_turn(state: State, apart: Apart) -> list[int]:
    """Bound the number of states before each turn that is left."""
    saved = state.rules.save_rolls * (state.rules.rolls - 1)
    counts = enumerate(_without_spare_rolls(state, apart))
    return [count * (1 + state.spare + saved * turn) if turn else count for turn, count in counts]


def _without_spare_rolls(state: State, apart: Apart) -> list[int]:
    rules, turns = state.rules, len(state.open)
    by_upper_turns = upper_states(state, apart)
    may_win_50 = remembers_50(rules) and "yahtzee" in state.open
    lower = turns + 1 - len(by_upper_turns)
    if rules.order == "forced":
        counts = [*by_upper_turns, *by_upper_turns[-1:] * lower]
        return [count * (1 + may_win_50) for count in counts[:turns]]
    states = [0] * (turns + 1)
    for lower_turns in range(lower + 1):
        with_50 = comb(lower - 1, lower_turns - 1) if may_win_50 and lower_turns else 0
        for upper_turns, count in enumerate(by_upper_turns):
            states[upper_turns + lower_turns] += count * (comb(lower, lower_turns) + with_50)
    return states[:turns]


def upper_states(state: State, apart: Apart) -> list[int]:
    """Count the states of the upper boxes, by how many more of them are filled."""
    key, known = (state.cell.filled & UPPER_BITS, state.upper, apart), state.rules.derived(_counted)
    if key not in known:
        bits = [1 << box for box in range(UPPER_BOXES) if not key[0] >> box & 1]
        is_forced = state.rules.order == "forced"
        known[key] = [
            sum(
                _count(state, sum(more), apart)
                for more in ([bits[:turns]] if is_forced else combinations(bits, turns))
            )
            for turns in range(len(bits) + 1)
        ]
    return known[key]


def _count(state: State, more_boxes: int, apart: Apart) -> int:
    rules = state.rules
    if apart == "none":
        return 1
    reached = {
        min(state.upper + s, rules.upper_threshold) for s in possible_subtotals(rules, more_boxes)
    }
    if apart == "subtotals":
        return len(reached)
    classes = rules.derived(subtotal_classes)[state.cell.filled & UPPER_BITS | more_boxes]
    return len({classes[upper] for upper in reached})


def subtotal_classes(rules: Rules) -> list[list[int]]:
    """By the filled upper boxes and the subtotal: the one that stands for all that play like it."""
    return [rule_tables(rules).subtotal_classes(boxes) for boxes in range(UPPER_BITS + 1)]


def _counted(rules: Rules) -> dict[tuple[int, int, Apart], list[int]]:
    return {}
