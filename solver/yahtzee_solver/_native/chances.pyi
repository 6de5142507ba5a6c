from typing import Self, final

from typing_extensions import disjoint_base

from ._types import Doubles, Floats, Int32s
from .needs import NeedIndex

def read_chances(
    needs: NeedIndex, chances: Floats, need: int, endings: Int32s, out: Doubles
) -> None: ...

@disjoint_base
class ChanceSolver: ...

@final
class TargetSolver(ChanceSolver):
    def __new__(cls, needs: NeedIndex, chances: Floats, order: Int32s) -> Self: ...
    def __call__(self, start: int, stop: int) -> None: ...
