import numpy as np
from numpy.typing import NDArray
from typing_extensions import disjoint_base

from .lookup import Policy

@disjoint_base
class WinChances:
    def read(
        self, players: NDArray[np.void], endings: NDArray[np.int32], out: NDArray[np.float64]
    ) -> None: ...

def play_turns(
    chances: WinChances,
    averages: Policy,
    seed: int,
    first: int,
    games: NDArray[np.void],
    opponents: NDArray[np.void],
    counts: NDArray[np.int64],
) -> None: ...
