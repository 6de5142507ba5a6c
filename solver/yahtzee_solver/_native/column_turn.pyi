from typing import Any, Self, final

from .columns import Later

@final
class ColumnTurn:
    def __new__(cls, later: Later, in_doubles: bool) -> Self: ...
    def value(self, card: tuple[Any, ...]) -> float: ...
    def action_values(
        self, card: tuple[Any, ...], roll: int, rolls_left: int, is_whole: bool, announced: int
    ) -> dict[int, float]: ...
    def best_action(
        self, card: tuple[Any, ...], roll: int, rolls_left: int, is_whole: bool, announced: int
    ) -> int: ...
