from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from .rules import RuleTables
from .store import ValueStore

@final
class Lookup:
    def __new__(cls, rules: RuleTables, store: ValueStore) -> Self: ...
    def best_action(self, cell: tuple[int, int, int], dice: object, rolls_left: object) -> int: ...
    def action_values(
        self, cell: tuple[int, int, int], roll: int, rolls_left: int
    ) -> dict[int, float]: ...

@final
class Policy:
    def __new__(cls, rules: RuleTables, store: ValueStore) -> Self: ...
    def write(self, states: NDArray[np.void], out: NDArray[np.uint16]) -> None: ...
