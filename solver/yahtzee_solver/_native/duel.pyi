from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from .chances import ChanceSolver
from .reach import Reach
from .winning import WinChances

@final
class DuelIndex:
    def __new__(cls, first_player: Reach, second_player: Reach, need: int) -> Self: ...
    @property
    def size(self) -> int: ...
    @property
    def pairs(self) -> int: ...
    def start_of_each_pair(self) -> NDArray[np.int64]: ...
    def layers(self) -> list[tuple[int, int, int]]: ...
    def covers(
        self, mine: tuple[int, int, int], theirs: tuple[int, int, int], need: int
    ) -> bool: ...

@final
class DuelSolver(ChanceSolver):
    def __new__(cls, index: DuelIndex, chances: NDArray[np.float32], tie: float) -> Self: ...
    def __call__(self, start: int, stop: int) -> None: ...

@final
class DuelChances(WinChances):
    def __new__(cls, index: DuelIndex, chances: NDArray[np.float32]) -> Self: ...
