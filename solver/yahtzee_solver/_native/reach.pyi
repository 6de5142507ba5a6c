from typing import Self, final

from ._types import Cell, UInt16s
from .rules import RuleTables

BYTES_A_PLACE: int

@final
class Reach:
    def __new__(
        cls, rules: RuleTables, root: Cell, certain: UInt16s, possible: UInt16s
    ) -> Self: ...
