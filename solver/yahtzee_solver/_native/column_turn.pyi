from typing import Self, final

from ._types import ColumnStates
from .columns import Later

@final
class ColumnTurn:
    def __new__(cls, later: Later, in_doubles: bool) -> Self: ...
    def value(self, card: ColumnStates) -> float: ...
    def action_values(
        self, card: ColumnStates, roll: int, rolls_left: int, is_whole: bool, announced: int
    ) -> dict[int, float]: ...
    def best_action(
        self, card: ColumnStates, roll: int, rolls_left: int, is_whole: bool, announced: int
    ) -> int: ...
