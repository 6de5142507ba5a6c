"""The memory budget for targets, and a quick lower bound on what a question takes of it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver._native.needs import BYTES_A_PLACE
from yahtzee_solver.engine.counting import subtotal_classes
from yahtzee_solver.engine.work import LARGE_CELLS, place_count
from yahtzee_solver.errors import TooLargeError, counted
from yahtzee_solver.game.state import State
from yahtzee_solver.limits import MAX_PLACES
from yahtzee_solver.rules.boxes import UPPER_BITS, UPPER_BOXES
from yahtzee_solver.rules.scoring import most_lost, possible_entries, possible_subtotals


def check_budget(state: State, need: int, size: int, budget: int, is_exact: bool = True) -> None:
    """Raise `TooLargeError` if a question of `size` bytes is over the budget."""
    if size <= budget:
        return check_places(state)
    has_room_for_less = _bytes_for_ranges(state) < budget
    raise TooLargeError(
        f"the chances of {need:,} more points with {counted(len(state.open), 'box')} open take "
        f"{'' if is_exact else 'at least '}{size / 1e6:,.0f} MB, and the budget is "
        f"{budget // 10**6:,} MB; {'aim lower, ' * has_room_for_less}ask later in the "
        "game, or raise YAHTZEE_TARGET_MB",
        size,
    )


def check_places(state: State) -> None:
    """Raise `TooLargeError` for more states than the kernels can index, whatever the budget."""
    if (places := place_count(state.rules, state.cell.filled)) > MAX_PLACES:
        raise TooLargeError(
            f"chances with {counted(len(state.open), 'box')} open have {places:,} states, and the "
            f"limit is {MAX_PLACES:,}; ask later in the game",
            places * BYTES_A_PLACE,
        )


def check_before_planning(state: State, need: int, budget: int) -> None:
    """Refuse at once what would take long even to measure."""
    if 2 * place_count(state.rules, state.cell.filled) > LARGE_CELLS:  # the bounds are two solves
        check_budget(state, need, fewest_bytes(state, need), budget, is_exact=False)


def fewest_bytes(state: State, need: int) -> int:
    chances = fewest_chances(state, need) if state.rules.order == "free" else 0
    chances *= 1 + state.spare
    return _bytes_for_ranges(state) + 4 * chances


def points_ceiling(state: State) -> int:
    """Return a number that the points to come cannot pass."""
    rules = state.rules
    most = sum(possible_entries(rules, rules.names.index(box))[-1] for box in state.open)
    return most + rules.upper_bonus * bool(state.open) + rules.yahtzee_bonus * len(state.open)


def points_floor(state: State) -> int:
    """Return a number that the points to come cannot fall below."""
    return -most_lost(state.rules, ~state.cell.filled)


def fewest_chances(state: State, need: int) -> int:
    """Return a lower bound on the chances that a question in a free order has to store.

    The upper and the lower boxes are counted apart. No more is certain than if one roll came every
    time, and as much is possible as if each box got its best roll.
    """
    rules, root, floor = state.rules, state.cell.filled, points_floor(state)
    points = np.array(rules.payouts[1].by_roll, np.int32)
    plain = points[:, [dice[0] != dice[-1] for dice in rules.lattice.rolls]]
    best = (plain if rules.joker == "forced" else points).max(axis=1)
    best[[rules.names.index(box) for box in rules.settings.lockable_boxes]] = 0
    lower = [box for box in range(UPPER_BOXES, len(rules.boxes)) if not root >> box & 1]
    is_open = np.arange(1 << len(lower))[:, None] >> np.arange(len(lower)) & 1
    spent = (1 - is_open) @ np.array(rules.payouts[0].by_roll).min(axis=1)[lower]
    possible = is_open @ best[lower]
    by_roll = np.zeros((1, plain.shape[1]), np.int16)
    for box in lower:
        by_roll = np.concatenate([by_roll, by_roll + plain[box].astype(np.int16)])
    with_bonuses = np.maximum(possible, rules.yahtzee_bonus * is_open.sum(axis=1) + floor)
    cases = [(need - spent, with_bonuses if state.yahtzee_50 else possible)]
    if rules.yahtzee_bonus and "yahtzee" in state.open:
        box = rules.names.index("yahtzee")
        is_won = (1 - is_open[:, lower.index(box)]) * points[box].any()
        cases.append((np.where(is_won, need - spent - points[box].max(), floor), with_bonuses))

    count, bonuses = 0, np.array(rules.upper_bonuses)
    for upper_boxes in {root & UPPER_BITS | more for more in range(UPPER_BITS + 1)}:
        still_open = [box for box in range(UPPER_BOXES) if not upper_boxes >> box & 1]
        upper_by_roll = plain[still_open].sum(axis=0, dtype=np.int16)
        certain = (by_roll + upper_by_roll).min(axis=1)
        subtotal, gain = _cheapest_by_class(state, upper_boxes)
        plain_most, upper_most = upper_by_roll.max(initial=0), best[still_open].sum()
        sure_bonus = bonuses.take(subtotal + plain_most, mode="clip") - bonuses[subtotal]
        upper_most += bonuses.take(subtotal + upper_most, mode="clip") - bonuses[subtotal]
        for limit, lower_most in cases:
            highest = np.minimum(limit - gain, lower_most + upper_most)
            count += int(np.maximum(highest - certain - sure_bonus, 0).sum())
    return count


def _cheapest_by_class(state: State, upper_boxes: int) -> NDArray[Any]:
    """Return each class of subtotals within reach, and the fewest points to it: (2, n, 1)."""
    rules, (root, upper, _) = state.rules, state.cell
    classes = rules.derived(subtotal_classes)[upper_boxes]
    bonuses, cheapest = rules.upper_bonuses, {}
    for more in sorted(possible_subtotals(rules, upper_boxes & ~root), reverse=True):
        subtotal = min(upper + more, rules.upper_threshold)
        cheapest[classes[subtotal]] = more + bonuses[subtotal] - bonuses[upper]
    return np.array([*cheapest.items()], np.int32).T[..., None]


def _bytes_for_ranges(state: State) -> int:
    return place_count(state.rules, state.cell.filled) * BYTES_A_PLACE
