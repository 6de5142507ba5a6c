from typing import Self, final

from .rules import RuleTables

@final
class CardIndex:
    def __new__(cls, rules: RuleTables, root: int = 0, one_row: bool = False) -> Self: ...
    @property
    def shape(self) -> tuple[int, int, int]: ...
    @property
    def root(self) -> int: ...
