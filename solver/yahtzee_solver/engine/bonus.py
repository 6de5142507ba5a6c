"""The chance of the upper bonus under optimal play, for every state at once."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from yahtzee_solver.engine.solve import solve_values
from yahtzee_solver.engine.store import table_for
from yahtzee_solver.game.rules import Rules

# Too small to change a decision, and large beside the rounding of a value.
_NUDGE = 2.0**-22


@lru_cache(maxsize=6)
def bonus_chances(rules: Rules) -> NDArray[np.float32]:
    """Return the chances, shaped like the table, to about 1e-6.

    Paying a little more for the bonus raises a state's value by that much times the chance of
    earning it. So one more solve gives them all.
    """
    chances = solve_values(rules, extra_bonus=_NUDGE)
    chances -= table_for(rules).values
    chances /= _NUDGE
    chances[..., -1] = 1
    return np.asarray(np.clip(chances, 0, 1), np.float32)
