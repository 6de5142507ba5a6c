"""A progress bar on standard error, if that is a terminal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from math import inf
from time import monotonic
from typing import Any, TypeAlias

from yahtzee_solver.errors import printable
from yahtzee_solver.lazy import NO_FORK

Advance: TypeAlias = Callable[[int], object]

_PATIENCE_SECONDS = 0.5


def is_terminal() -> bool:
    """A notebook counts, though its stream does not say so."""
    if sys.stderr is None or getattr(sys.stderr, "closed", False):
        return False
    is_notebook = type(sys.stderr).__module__.startswith("ipykernel")
    return is_notebook or (hasattr(sys.stderr, "isatty") and sys.stderr.isatty())


@contextmanager
def progress_bar(shown: bool | None, total: int, title: str, unit: str) -> Iterator[Advance]:
    """Yield a function that counts finished work. With None, the bar comes if the work is long."""
    wait = inf if shown is False or not is_terminal() else 0 if shown else _PATIENCE_SECONDS
    due, so_far = monotonic() + wait, 0
    bar: Any = None

    def advance(done: int) -> None:
        nonlocal bar, so_far
        so_far += done
        if bar is not None:
            bar.update(done)
        elif monotonic() >= due:
            with NO_FORK:
                from tqdm import tqdm

            name = printable(title)
            bar = tqdm(total=total, initial=so_far, desc=name, unit=f" {unit}", unit_scale=True)
            stack.callback(bar.close)

    with ExitStack() as stack:
        advance(0)
        yield advance
