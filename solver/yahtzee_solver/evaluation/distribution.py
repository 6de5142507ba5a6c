"""The distribution of a score, and what each box contributes to it."""

from dataclasses import dataclass
from math import ceil
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.errors import YahtzeeError, quoted
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.showing import Charted

_ROUNDING = 1e-12


@dataclass(frozen=True, eq=False, repr=False)
class Distribution(Charted):
    """The chance of each score, and what each box and bonus contributes to the mean.

    `pmf[n]` is the chance of exactly `pmf_start + n` points. `pmf_start` is 0, unless a score can
    be negative. Rates are shares of games, and `upper_bonus_rate` is that of the lowest tier.

    With columns, a box's mean is what it earns in all of them, and the high box has the spread's.
    The rates of zeros and of the upper bonus are then shares of columns.
    """

    rules: Rules
    pmf: NDArray[np.float64]
    pmf_start: int
    box_means: dict[str, float]
    box_zero_rates: dict[str, float]
    upper_bonus_rate: float
    yahtzee_bonus_rate: float
    yahtzee_bonus_mean: float

    def __post_init__(self) -> None:
        start = min(self.minimum, 0)
        padding, unused = np.zeros(max(self.pmf_start - start, 0)), max(start - self.pmf_start, 0)
        vars(self).update(pmf=np.append(padding, self.pmf[unused:]), pmf_start=start)

    @property
    def mean(self) -> float:
        return float(np.sum(self.pmf * self._scores))

    @property
    def upper_bonus_mean(self) -> float:
        if not (self.rules.settings.lower_tiers or self.rules.columns):
            return self.rules.upper_bonus * self.upper_bonus_rate
        rest = self.mean - sum(self.box_means.values()) - self.yahtzee_bonus_mean
        return max(round(rest, 9), 0.0)

    @property
    def std(self) -> float:
        return float(np.sqrt(np.sum(self.pmf * (self._scores - self.mean) ** 2)))

    @property
    def minimum(self) -> int:
        return self.pmf_start + int(np.flatnonzero(self.pmf)[0])

    @property
    def maximum(self) -> int:
        return self.pmf_start + int(np.flatnonzero(self.pmf)[-1])

    def at_least(self, points: float) -> float:
        """Return the chance of this many points or more."""
        _check_number(points, "points")
        if points <= self.minimum or points > self.maximum:
            return float(points <= self.minimum)
        return min(1.0, float(self.pmf[ceil(points) - self.pmf_start :].sum()))

    def quantile(self, share: float) -> int:
        """Return the lowest score with at least this share of games at or below it."""
        _check_number(share, "the quantile")
        if not 0 <= share <= 1:
            raise YahtzeeError(f"the quantile is {share}, expected 0 to 1")
        if share == 1:
            return self.maximum
        found = int(np.searchsorted(np.cumsum(self.pmf), share * (1 - _ROUNDING)))
        return min(max(self.pmf_start + found, self.minimum), self.maximum)

    @property
    def _scores(self) -> NDArray[np.int64]:
        return np.arange(len(self.pmf)) + self.pmf_start

    def __repr__(self) -> str:
        name = type(self).__name__
        return f"<{name} under {self.rules.name}: mean {self.mean:.2f}, SD {self.std:.2f}>"


def _check_number(found: Any, name: str) -> None:
    if not isinstance(found, Real) or found != found:
        raise YahtzeeError(f"{name} is {quoted(found)}, expected a number")
