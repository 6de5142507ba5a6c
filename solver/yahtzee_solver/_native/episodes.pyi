from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from .rules import RuleTables

def begin_episodes(
    rules: RuleTables, episodes: NDArray[np.void], games: NDArray[np.void]
) -> None: ...
def step_episodes(
    rules: RuleTables,
    most_illegal: int,
    episodes: NDArray[np.void],
    starts: NDArray[np.void],
    games: NDArray[np.void],
    columns: NDArray[np.int64],
    moves: NDArray[np.void],
    points: NDArray[np.int64],
    flags: NDArray[np.uint8],
) -> None: ...

@final
class Observer:
    def __new__(cls, rules: RuleTables, highest_entry: int) -> Self: ...
    def observe(
        self, games: NDArray[np.void], features: NDArray[np.float32], masks: NDArray[np.uint8]
    ) -> None: ...
