import numpy as np
from numpy.typing import NDArray

from .model import Model

WORST: int
BEST: int

class Solver:
    def __init__(
        self,
        model: Model,
        values: NDArray[np.float64],
        cards: NDArray[np.intc],
        luck: int = ...,
        extra_bonus: float = ...,
    ) -> None: ...
    def __call__(self, start: int, stop: int) -> None: ...
