from typing import Self, final

from ._types import Int32s
from .store import ValueStore

AVERAGE: int
WORST: int
BEST: int

@final
class Solver:
    def __new__(
        cls, store: ValueStore, order: Int32s, dice_fall: int = ..., extra_bonus: float = 0
    ) -> Self: ...
    def __call__(self, start: int, stop: int) -> None: ...
