"""How much memory an engine's tables may take."""

import os
from typing import NamedTuple

from yahtzee_solver.errors import YahtzeeError, quoted
from yahtzee_solver.limits import MAX_CELLS

DEFAULT_MEGABYTES = 1000
# However small a table is, it keeps its rules alive and lengthens every search.
_LEAST_SHARE = 0.01


class Budget(NamedTuple):
    """The limits of one engine. A front on a small device lowers them."""

    megabytes: int | None = None  # of the open tables. By default, $YAHTZEE_TARGET_MB says
    cells: int = MAX_CELLS  # of the averages that the page solves unasked
    may_exceed: bool = True  # those cells, if the user asks

    @property
    def nbytes(self) -> int:
        given = str(self.megabytes or os.environ.get("YAHTZEE_TARGET_MB") or DEFAULT_MEGABYTES)
        if not (given.strip().isdecimal() and len(given) < 10):
            found = f"YAHTZEE_TARGET_MB is {quoted(given)}"
            raise YahtzeeError(f"{found}, expected a whole number of MB")
        return int(given) * 10**6


def counted_bytes(nbytes: int, budget: int) -> int:
    """Return what a table of this size takes of the budget."""
    return max(nbytes, int(budget * _LEAST_SHARE))
