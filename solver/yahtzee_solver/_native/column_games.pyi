from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from ._types import ColumnStates, Doubles
from .column_turn import ColumnTurn
from .columns import ColumnRules
from .network import Network

def throw(rules: ColumnRules, seed: int, game: int, turn: int, left: int, held: int) -> int: ...
def play(
    turn: ColumnTurn,
    card: ColumnStates,
    seed: int,
    first: int,
    sheets: NDArray[np.int16],
    luck: Doubles | None,
) -> None: ...

@final
class Lessons:
    def __new__(cls, student: Network, seed: int, round_size: int) -> Self: ...
    def play(self, turn: ColumnTurn, start: int, stop: int, noisy_share: float) -> None: ...
    def teach(self, round_number: int, rate: float) -> None: ...
