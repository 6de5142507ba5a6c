"""The target tables that this process keeps, within a memory budget."""

import os
import warnings
from contextlib import nullcontext
from pathlib import Path

from yahtzee_solver._native.spans import Spans
from yahtzee_solver.engine.store import table_path
from yahtzee_solver.engine.target_storage import read_targets
from yahtzee_solver.engine.target_table import TargetTable, bounds_from, plan_spans, solve_targets
from yahtzee_solver.engine.threads import ProcessLock
from yahtzee_solver.errors import TableError, TableWarning, YahtzeeError, quoted
from yahtzee_solver.game.rules import Rules
from yahtzee_solver.game.state import State

DEFAULT_BUDGET_MB = 1000
_MOST_TABLES = 32
# About half a second of solving. Less gets no bar, waits for no other solve and reads no file.
_LONG_SOLVE_CHANCES = 4_000_000

_kept: list[TargetTable] = []  # the most recently used last
_kept_lock = ProcessLock()
_long_solve_lock = ProcessLock()


def targets_path(rules: Rules) -> Path:
    return table_path(rules).with_suffix(".targets.h5")


def budget_bytes() -> int:
    given = os.environ.get("YAHTZEE_TARGET_MB") or str(DEFAULT_BUDGET_MB)
    if not (given.strip().isdecimal() and len(given) < 10):
        raise YahtzeeError(f"YAHTZEE_TARGET_MB is {quoted(given)}, expected a whole number of MB")
    return int(given) * 10**6


def affordable_spans(state: State, need: int) -> Spans:
    spans = plan_spans(state, need)
    if spans.nbytes > budget_bytes():
        raise YahtzeeError(
            f"a need of {need} with {len(state.open)} boxes open takes {spans.size:,} chances and "
            f"{spans.nbytes / 1e6:,.0f} MB, and the budget is {budget_bytes() // 10**6:,} MB; "
            "ask for less, or raise YAHTZEE_TARGET_MB"
        )
    return spans


def kept_targets(state: State, need: int) -> TargetTable | None:
    with _kept_lock:
        for table in reversed(_kept):
            if table.covers(state, need):
                _kept.remove(table)
                _kept.append(table)
                return table
    return None


def targets_for(state: State, need: int, threads: int, progress: bool | None) -> TargetTable:
    """Return a table that covers the question: a kept one, the stored one, or a new one."""
    if table := kept_targets(state, need):
        return table
    spans = affordable_spans(state, need)
    is_long = spans.size > _LONG_SOLVE_CHANCES
    with _long_solve_lock if is_long else nullcontext():
        table = kept_targets(state, need)  # another thread may have just solved it
        if table is None:
            table = _stored(state, need) if is_long else None
            if table is None:
                _make_room(spans.nbytes)
                shown = is_long if progress is None else progress
                table = solve_targets(state, need, spans, threads, shown)
            _keep(table)
    return table


def forget_targets() -> None:
    with _kept_lock:
        _kept.clear()
    bounds_from.cache_clear()


def _stored(state: State, need: int) -> TargetTable | None:
    path = targets_path(state.rules)
    if not os.path.isfile(path):
        return None
    _make_room(os.path.getsize(path))
    try:
        table = read_targets(path, budget_bytes())
    except TableError as error:
        advice = "Solving this question instead; `yahtzee build --targets` writes a new file"
        warnings.warn(f"{error}. {advice}", TableWarning, stacklevel=5)
        return None
    return table if table.covers(state, need) else None


def _keep(table: TargetTable) -> None:
    with _kept_lock:
        _kept[:] = [old for old in _kept if not table.covers(old.root, old.need)]
        _make_room(table.spans.nbytes)
        _kept.append(table)


def _make_room(size: int) -> None:
    """Drop the tables that have gone unused for longest."""
    room = budget_bytes() - size
    with _kept_lock:
        while _kept and (len(_kept) >= _MOST_TABLES or sum(t.spans.nbytes for t in _kept) > room):
            del _kept[0]
