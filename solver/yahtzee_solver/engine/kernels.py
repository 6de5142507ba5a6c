"""Choosing the turn kernel for this processor, and handing it a rule set as numbers."""

import os
from functools import lru_cache

from yahtzee_solver._native import turn_avx2, turn_avx512, turn_baseline
from yahtzee_solver._native.model import Model
from yahtzee_solver.errors import YahtzeeError, quoted
from yahtzee_solver.game.boxes import UPPER_BITS
from yahtzee_solver.game.dice import DICE_PER_ROLL, FACES
from yahtzee_solver.game.rules import Rules
from yahtzee_solver.game.scoring import legal_points

_KERNELS = {
    "avx512": turn_avx512.KERNEL,
    "avx2": turn_avx2.KERNEL,
    "baseline": turn_baseline.KERNEL,
}
# One position fills one lane, and wider vectors only take longer over it.
_QUICKEST_FIRST = ("avx2", "baseline")


def available_kernels() -> list[str]:
    """Return the variants that this processor can run, widest first."""
    return [name for name in _KERNELS if _KERNELS[name]]


def chosen_kernel(*, one_lane: bool = False) -> str:
    """Return the variant that $YAHTZEE_KERNEL names, or else the fastest."""
    forced = os.environ.get("YAHTZEE_KERNEL", "").strip().lower()
    if not forced:
        return next(filter(_KERNELS.get, _QUICKEST_FIRST if one_lane else _KERNELS))
    if forced not in available_kernels():
        raise YahtzeeError(
            f"YAHTZEE_KERNEL is {quoted(forced)}, "
            f"but this processor runs only {', '.join(available_kernels())}"
        )
    return forced


@lru_cache(maxsize=64)
def model_for(rules: Rules, kernel: str) -> Model:
    return Model(
        _KERNELS[kernel],
        rules.roll_points,
        _five_alike_points(rules),
        rules.yahtzee_box,
        rules.rolls,
        rules.upper_threshold,
        rules.upper_bonus,
        rules.yahtzee_bonus,
    )


def table_shape(rules: Rules) -> tuple[int, int, int]:
    """The axes are yahtzee_50, filled and upper."""
    return 2 if rules.yahtzee_bonus else 1, rules.all_filled + 1, rules.upper_threshold + 1


def _five_alike_points(rules: Rules) -> list[list[list[int]]]:
    """Ask the game about one card of each joker case in model.pxd: [case][face - 1][box]."""
    yahtzee = 1 << rules.yahtzee_box
    all_lower = rules.all_filled & ~UPPER_BITS
    cases: list[list[list[int]]] = [[], [], [], []]
    for face in FACES:
        own = 1 << (face - 1)
        for case, filled in zip(cases, (0, yahtzee, yahtzee | own, all_lower | own), strict=True):
            legal = legal_points(rules, filled, (face,) * DICE_PER_ROLL)
            case.append([legal.get(box, -1) for box in range(len(rules.boxes))])
    return cases
