"""Figures as text, rounded without ever hiding what matters about them."""

from collections.abc import Callable
from typing import NamedTuple


def small_points(points: float) -> str:
    """Never round a real difference down to nothing."""
    return "<0.01" if 0 < points < 0.005 else f"{points:.2f}"


def percent(chance: float) -> str:
    """Never round a chance to certain or impossible."""
    if 0 < chance < 0.001:
        return f"1 in {1 / chance:,.0f}" if chance > 1e-9 else f"1 in {1 / chance:.2e}"
    return ">99.99%" if 0.99995 <= chance < 1 - 1e-12 else f"{chance:.2%}"


def rough_chance(chance: float) -> str:
    """To a whole per cent. What is within 1e-5 of certain or impossible is taken to be so."""
    if 1e-5 < chance < 0.005:
        return "under 1%"
    return "over 99%" if 0.995 <= chance < 1 - 1e-5 else f"{chance:.0%}"


class Unit(NamedTuple):
    """How the figures of a goal are written."""

    style: str  # for sums and errors, which must line up
    value: Callable[[float], str]
    loss: Callable[[float], str]


POINTS = Unit(".2f", "{:.2f}".format, small_points)
CHANCE = Unit(".2%", percent, percent)
