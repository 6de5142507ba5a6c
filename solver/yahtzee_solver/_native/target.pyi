import numpy as np
from numpy.typing import NDArray

from .spans import Spans

class TargetSolver:
    def __init__(
        self, spans: Spans, chances: NDArray[np.float32], cards: NDArray[np.intc]
    ) -> None: ...
    def __call__(self, start: int, stop: int) -> None: ...

class TargetLookup:
    def __init__(self, spans: Spans, chances: NDArray[np.float32]) -> None: ...
    def chance(self, cell: tuple[int, int, bool], need: int) -> float: ...
    def action_chances(
        self, cell: tuple[int, int, bool], need: int, roll: int, rolls_left: int
    ) -> dict[int, float]: ...
