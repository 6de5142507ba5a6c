from typing import Self, final

from ._types import Floats
from .needs import NeedIndex
from .rules import RuleTables
from .winning import WinChances

@final
class Estimate(WinChances):
    def __new__(cls, rules: RuleTables, tables: list[tuple[NeedIndex, Floats] | None]) -> Self: ...
