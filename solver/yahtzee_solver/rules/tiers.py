"""The keys `upper_bonus` and `upper_threshold`, where they say an upper bonus in tiers."""

from collections.abc import Mapping
from itertools import pairwise
from typing import Any

from yahtzee_solver.errors import RulesError, quoted, whole_number
from yahtzee_solver.limits import MAX_POINTS, MAX_SUBTOTAL
from yahtzee_solver.rules.settings import Settings

_EXAMPLE = "upper_bonus = { 63 = 35, 71 = 55 }"


def read_tiers(settings: Settings, keys: Mapping[str, Any]) -> dict[str, Any]:
    """Return the fields of `Settings` that these keys change. Plain numbers are left to others."""
    for key in ("upper_bonus", "upper_threshold"):
        if isinstance(keys.get(key), list | tuple):
            raise RulesError(f"{key} is a list; for tiers, write a table such as {_EXAMPLE}")
    bonus, has_threshold = keys.get("upper_bonus"), "upper_threshold" in keys
    if isinstance(bonus, Mapping):
        if has_threshold:
            raise RulesError("found both tiers and upper_threshold; leave upper_threshold out")
        *lower, (threshold, most) = _checked_tiers(bonus)
        return {"lower_tiers": tuple(lower), "upper_threshold": threshold, "upper_bonus": most}
    if not settings.lower_tiers or (bonus is None and not has_threshold):
        return {}
    if bonus is None or (bonus != 0 and not has_threshold):
        raise RulesError(
            f"the upper bonus of {settings.base} has tiers; give new ones, as in {_EXAMPLE}, "
            "or give both upper_bonus and upper_threshold"
        )
    return {"lower_tiers": ()}


def _checked_tiers(given: Mapping[Any, object]) -> list[tuple[int, int]]:
    tiers: dict[int, int] = {}
    for key, bonus in given.items():
        is_written = isinstance(key, str) and key.strip().isdecimal() and len(key) < 10
        at = whole_number(
            int(key) if is_written else key, "a tier's subtotal", 1, 10**9, RulesError
        )
        if at > MAX_SUBTOTAL:
            raise RulesError(f"no subtotal reaches the upper bonus's tier at {at}")
        if at in tiers:
            raise RulesError(f"the upper bonus has two tiers at {at}")
        tiers[at] = whole_number(bonus, f"the upper bonus at {at}", 1, MAX_POINTS, RulesError)
    if not tiers:
        raise RulesError(f"upper_bonus is {quoted(given)}, expected a number, or {_EXAMPLE}")
    for (low, less), (high, more) in pairwise(in_order := sorted(tiers.items())):
        if more <= less:
            raise RulesError(
                f"the tiers of the upper bonus must rise, but it is {less} at {low} and {more} at "
                f"{high}; give each tier's whole bonus, since only the highest is paid"
            )
    return in_order
