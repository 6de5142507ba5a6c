from collections.abc import Sequence
from typing import Self, final

def has_kernel(name: str) -> bool: ...

@final
class RuleTables:
    def __new__(
        cls,
        kernel: str,
        dice: int,
        rolls_a_turn: int,
        is_forced: bool,
        upper_bonuses: Sequence[int],
        yahtzee_bit: int,
        yahtzee_bonus: int,
        has_joker: bool,
        points: Sequence[Sequence[Sequence[int]]],
        alike_points: Sequence[Sequence[Sequence[Sequence[int]]]],
        lockable_boxes: int = 0,
        extra_rolls: int = 0,
        saves_rolls: bool = False,
    ) -> Self: ...
    @property
    def lift(self) -> int: ...
    def subtotal_classes(self, upper_boxes: int) -> list[int]: ...
