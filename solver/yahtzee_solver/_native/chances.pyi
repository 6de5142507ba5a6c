from typing import Self, final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import disjoint_base

from .needs import NeedIndex

def read_chances(
    needs: NeedIndex,
    chances: NDArray[np.float32],
    need: int,
    endings: NDArray[np.int32],
    out: NDArray[np.float64],
) -> None: ...

@disjoint_base
class ChanceSolver: ...

@final
class TargetSolver(ChanceSolver):
    def __new__(
        cls, needs: NeedIndex, chances: NDArray[np.float32], order: NDArray[np.intc]
    ) -> Self: ...
    def __call__(self, start: int, stop: int) -> None: ...
