from typing import Any, Self, final

import numpy as np
from numpy.typing import NDArray

from .column_turn import ColumnTurn
from .columns import ColumnRules, Later

def column_states(
    game: ColumnRules, card: tuple[Any, ...], column: int, most: int
) -> NDArray[np.int64] | None: ...

@final
class Endgame(Later):
    def __new__(
        cls, game: ColumnRules, states: list[NDArray[np.int64]], values: NDArray[np.float64]
    ) -> Self: ...
    def covers(self, card: tuple[Any, ...]) -> bool: ...
    def solve(self, turn: ColumnTurn, start: int, stop: int) -> None: ...
