from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from .store import ValueStore

AVERAGE: int
WORST: int
BEST: int

@final
class Solver:
    def __new__(
        cls,
        store: ValueStore,
        order: NDArray[np.intc],
        dice_fall: int = ...,
        extra_bonus: float = 0,
    ) -> Self: ...
    def __call__(self, start: int, stop: int) -> None: ...
