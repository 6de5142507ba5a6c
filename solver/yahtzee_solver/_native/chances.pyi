from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from .needs import NeedIndex

def read_chances(
    needs: NeedIndex,
    chances: NDArray[np.float32],
    need: int,
    endings: NDArray[np.int32],
    out: NDArray[np.float64],
) -> None: ...

@final
class TargetSolver:
    def __new__(
        cls, needs: NeedIndex, chances: NDArray[np.float32], order: NDArray[np.intc]
    ) -> Self: ...
    def __call__(self, start: int, stop: int) -> None: ...
