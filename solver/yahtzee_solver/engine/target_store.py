"""The target tables that this process keeps, within a memory budget."""

import os
import warnings
from contextlib import nullcontext
from pathlib import Path

from yahtzee_solver._native.spans import Spans
from yahtzee_solver.engine.store import table_path
from yahtzee_solver.engine.target_storage import read_targets
from yahtzee_solver.engine.target_table import (
    TargetTable,
    bounds_from,
    plan_spans,
    points_range,
    solve_targets,
)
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


def is_long_question(state: State, need: int) -> bool:
    if kept_targets(state, need) or need > points_range(state)[1]:
        return False
    return _with_headroom(state, need)[1].size > _LONG_SOLVE_CHANCES


def targets_for(state: State, need: int, threads: int, progress: bool | None) -> TargetTable:
    """Return a table that covers the question: a kept one, the stored one, or a new one."""
    if table := kept_targets(state, need):
        return table
    solved_need, spans = _with_headroom(state, need)
    is_long = spans.size > _LONG_SOLVE_CHANCES
    with _long_solve_lock if is_long else nullcontext():
        table = kept_targets(state, need)  # another thread may have just solved it
        if table is None:
            table = _stored(state, need) if is_long else None
            if table is None:
                _make_room(spans.nbytes)
                shown = is_long if progress is None else progress
                table = solve_targets(state, solved_need, spans, threads, shown)
            _keep(table)
    return table


def forget_targets() -> None:
    with _kept_lock:
        _kept.clear()
    bounds_from.cache_clear()


def load_targets(path: str | Path) -> TargetTable:
    return read_targets(path, _admit)


def _admit(root: State, spans: Spans) -> None:
    if spans.nbytes > budget_bytes():
        raise TableError(
            f"it needs {spans.nbytes / 1e6:,.0f} MB, which is over the budget; "
            "raise YAHTZEE_TARGET_MB"
        )
    _make_room(spans.nbytes)


class _NotCoveredError(Exception):
    """The stored table cannot answer this question, so it is not worth reading."""


def _stored(state: State, need: int) -> TargetTable | None:
    def admit_if_useful(root: State, spans: Spans) -> None:
        if root.rules != state.rules or not spans.covers(state.cell, need):
            raise _NotCoveredError
        _admit(root, spans)

    path = targets_path(state.rules)
    try:
        return read_targets(path, admit_if_useful) if os.path.isfile(path) else None
    except _NotCoveredError:
        return None
    except TableError as error:
        advice = "Solving this question instead; `yahtzee build --targets` writes a new file"
        warnings.warn(f"{error}. {advice}", TableWarning, stacklevel=5)
        return None


def _with_headroom(state: State, need: int) -> tuple[int, Spans]:
    """Someone who asks again for more is likely to go on, as in a loop over rising needs."""
    with _kept_lock:
        asked_before = [t.need for t in _kept if t.root.cell == state.cell and t.covers(state, 0)]
    larger = min(2 * max(asked_before, default=0), points_range(state)[1])
    if larger > need and (spans := plan_spans(state, larger)).nbytes <= budget_bytes():
        return larger, spans
    return need, affordable_spans(state, need)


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
