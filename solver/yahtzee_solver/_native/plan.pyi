from typing import Self, final

from .rules import RuleTables

@final
class Plan:
    def __new__(cls, rules: RuleTables, stride: int, lift: int = 0) -> Self: ...
