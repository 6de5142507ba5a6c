from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from .rules import RuleTables

BYTES_A_PLACE: int
WINDOW: np.dtype[np.void]

def next_rolls(
    rules: RuleTables, actions: NDArray[np.uint16], can_occur: NDArray[np.uint8]
) -> None: ...

@final
class ForwardPass:
    box_points: list[float]
    box_zeros: list[float]
    upper_bonuses: float
    yahtzee_bonuses: float
    first_yahtzee_bonuses: float
    def __new__(cls, rules: RuleTables, cell: tuple[int, int, int], merge: bool) -> Self: ...
    @property
    def state_count(self) -> int: ...
    def write_states(self, out: NDArray[np.void]) -> None: ...
    def add_turns(self, policies: NDArray[np.uint16], policy_of: NDArray[np.int64]) -> None: ...
    def next_layer(self, most_bytes: int) -> int: ...
    def pmf(self) -> NDArray[np.float64]: ...
