"""The target tables that an estimate of the chance of winning reads."""

from math import ceil, log2

from yahtzee_solver._native.estimate import Estimate
from yahtzee_solver.engine.cache import budget_bytes
from yahtzee_solver.engine.kernels import rule_tables
from yahtzee_solver.engine.target.size import fewest_bytes, points_ceiling
from yahtzee_solver.engine.target.source import TargetSource
from yahtzee_solver.engine.target.table import TargetTable
from yahtzee_solver.engine.win.contest import Contest
from yahtzee_solver.errors import TooLargeError
from yahtzee_solver.game.state import State


def estimate_for(contest: Contest, targets: TargetSource) -> Estimate:
    """A chance is the same in any table that holds it, so the choice of tables changes nothing."""
    states = [contest.mine, *contest.others]
    tables = [targets.with_every_need(state) if state.open else None for state in states]
    missing = [
        state for state, table in zip(states, tables, strict=True) if state.open and not table
    ]
    if missing:
        solved = _solve_for(missing, targets)
        tables = [table or solved.get(state) for state, table in zip(states, tables, strict=True)]
    pairs = [(table.needs, table.chances) if table else None for table in tables]
    return Estimate(rule_tables(contest.mine.rules), pairs)


def _solve_for(states: list[State], targets: TargetSource) -> dict[State, TargetTable]:
    rules = states[0].rules
    fullest_last = sorted(set(states), key=lambda state: len(state.open), reverse=True)
    cards = sum(rules.settings.table_shape(state.cell.filled)[1] for state in fullest_last)
    # Early on, one table of the whole game is less work than one for each card.
    roots = [State(rules)] if cards >= rules.settings.table_shape()[1] else fullest_last
    try:
        size = sum(fewest_bytes(root, points_ceiling(root)) for root in roots)
        if size > budget_bytes():
            raise TooLargeError("", size)
        if roots is not fullest_last:
            targets.for_every_need(roots[0])
        return {state: targets.for_every_need(state) for state in fullest_last}
    except TooLargeError as error:
        most_open = len(roots[0].open)
        # Each box that is filled about halves a table.
        excess = max(error.size, size) * len(states) / len(roots) / max(budget_bytes(), 1)
        raise TooLargeError(
            f"an estimate of the chance of winning with {len(fullest_last[0].open)} boxes open "
            f"takes at least {max(error.size, size) / 1e6:,.0f} MB, and the budget is "
            f"{budget_bytes() // 10**6:,} MB. It will work from about "
            f"{max(most_open - ceil(log2(max(excess, 2))), 0)} boxes open on each card, or with a "
            "higher YAHTZEE_TARGET_MB",
            error.size,
        ) from None
