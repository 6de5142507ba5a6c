"""Playing to a target: the best chance of some more points, and the moves in order of chance."""

from yahtzee_solver.engine.ranking import RankedAction, numbered_actions, ranked, roll_index
from yahtzee_solver.engine.store import table_for
from yahtzee_solver.engine.target_store import kept_targets, targets_for
from yahtzee_solver.engine.target_table import TargetTable, points_range
from yahtzee_solver.engine.threads import checked_threads
from yahtzee_solver.errors import TableError, YahtzeeError, whole_number
from yahtzee_solver.game.dice import ROLLS, DiceLike
from yahtzee_solver.game.scorecard import checked_card
from yahtzee_solver.game.state import State, checked_rolls_left, checked_state

# Relative, so that a one-in-a-billion win is not thrown away; above float32's rounding.
CHANCE_TOLERANCE = 1e-6
MAX_NEED = 10**9


def best_chance(
    state: State,
    need: int | None = None,
    *,
    target: int | None = None,
    threads: int | None = None,
    progress: bool | None = None,
) -> float:
    """Return the highest chance of `need` more points or better, before the turn's first roll.

    `target` is the same as a final total, for a `Scorecard`. The result is 1 or 0 only if the
    target is certain or impossible. The work is kept for the rest of the game, and by default a
    long solve shows a bar. Raises `YahtzeeError`, with its size, for one over the memory budget.
    """
    need = checked_need(state, need, target)
    threads = checked_threads(threads)
    table = kept_targets(state, need)
    if table is None:
        certain, possible = points_range(state)
        if not certain < need <= possible:
            return float(need <= certain)
        table = targets_for(state, need, threads, progress)
    return table.lookup.chance(state.cell, need)


def checked_need(state: State, need: int | None, target: int | None) -> int:
    checked_state(state)
    if (need is None) == (target is None):
        raise YahtzeeError("expected either need, the points to come, or target, a final total")
    if target is None:
        return whole_number(need, "need", -MAX_NEED, MAX_NEED)
    total = checked_card(state, "a target").total
    return whole_number(target, "the target", -MAX_NEED, MAX_NEED) - total


def rank_by_chance(
    state: State,
    dice: DiceLike,
    rolls_left: int | None,
    need: int,
    table: TargetTable | None = None,
) -> list[RankedAction]:
    """Rank by chance, and moves of equal chance by expected score."""
    roll = roll_index(dice)
    rolls_left = checked_rolls_left(state, rolls_left)
    if table is None:
        table = kept_targets(state, need)
    elif table.root.rules != state.rules:
        raise TableError(f"the table is for {table.root.rules}, not for {state.rules}")
    elif not table.covers(state, need):
        raise TableError(f"the table is for final scores up to {table.need}, and this needs more")
    if table is None:
        is_lost = need > points_range(state)[1]
        table = targets_for(state, 0 if is_lost else need, checked_threads(None), None)
    actions = numbered_actions(state.rules)
    found = table.lookup.action_chances(state.cell, need, roll, rolls_left)
    chances = {actions[number]: chance for number, chance in found.items()}
    by_average = table_for(state.rules).rank_actions(state, ROLLS[roll], rolls_left)
    return ranked({row.action: chances[row.action] for row in by_average}, _tolerance)


def _tolerance(chance: float) -> float:
    """Nothing ties with certainty."""
    return 0 if chance == 1 else chance * CHANCE_TOLERANCE
