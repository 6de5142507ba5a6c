"""Figures as text, rounded without ever hiding what matters about them."""

from collections.abc import Callable, Iterable
from math import isnan
from typing import NamedTuple


def small_points(points: float) -> str:
    """Never round a real difference down to nothing."""
    return "<0.01" if 0 < points < 0.005 else f"{points:.2f}"


def percent(chance: float) -> str:
    """Write a chance that stands alone. A tiny one is given as odds."""
    return CHANCE.for_column([chance])(chance)


def _in_a_hundred(chance: float) -> str:
    """Never round a chance to certain or impossible."""
    if 0 < chance < 0.00005:
        return "<0.01%"
    return ">99.99%" if 0.99995 <= chance < 1 - 1e-12 else f"{chance:z.2%}"


def _odds(chance: float) -> str:
    if chance <= 0:
        return "0"
    return f"1 in {1 / chance:,.0f}" if chance > 1e-9 else f"1 in {1 / chance:.2e}"


def rough_chance(chance: float) -> str:
    """To a whole per cent. What is within 1e-5 of certain or impossible is taken to be so."""
    if 1e-5 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 - 1e-5 else f"{chance:.0%}"


class Unit(NamedTuple):
    """How the figures of a goal are written."""

    style: str  # for sums and errors, which must line up
    write: Callable[[float], str]
    write_tiny: Callable[[float], str]

    def for_column(self, figures: Iterable[float]) -> Callable[[float], str]:
        """Return the one way to write all of these, so that they can be compared."""
        return self.write_tiny if 0 < max(figures, default=0) < 0.001 else self.write

    def with_error(self, figure: float, error: float, sign: str = "") -> str:
        """The error is NaN for a single game, and is then left out."""
        spread = "" if isnan(error) else f" +/- {error:{self.style}}"
        return f"{figure:{sign}{self.style}}{spread}"


POINTS = Unit(".2f", small_points, small_points)
CHANCE = Unit(".2%", _in_a_hundred, _odds)
