from typing import Self, final

from ._types import ColumnStates, Doubles, Int64s
from .column_turn import ColumnTurn
from .columns import ColumnRules, Later

def column_states(
    game: ColumnRules, card: ColumnStates, column: int, most: int
) -> Int64s | None: ...

@final
class Endgame(Later):
    def __new__(cls, game: ColumnRules, states: list[Int64s], values: Doubles) -> Self: ...
    def covers(self, card: ColumnStates) -> bool: ...
    def solve(self, turn: ColumnTurn, start: int, stop: int) -> None: ...
