from typing import Self, final

import numpy as np

from ._types import Cell, Doubles, Int64s, Rows, UInt8s, UInt16s
from .rules import RuleTables

BYTES_A_PLACE: int
WINDOW: np.dtype[np.void]

def next_rolls(rules: RuleTables, actions: UInt16s, can_occur: UInt8s) -> None: ...

@final
class ForwardPass:
    box_points: list[float]
    box_zeros: list[float]
    upper_bonuses: float
    yahtzee_bonuses: float
    first_yahtzee_bonuses: float
    def __new__(cls, rules: RuleTables, cell: Cell, merge: bool) -> Self: ...
    @property
    def state_count(self) -> int: ...
    def write_states(self, out: Rows) -> None: ...
    def add_turns(self, policies: UInt16s, policy_of: Int64s) -> None: ...
    def next_layer(self, most_bytes: int) -> int: ...
    def pmf(self) -> Doubles: ...
