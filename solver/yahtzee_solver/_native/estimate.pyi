from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from .needs import NeedIndex
from .rules import RuleTables
from .winning import WinChances

@final
class Estimate(WinChances):
    def __new__(
        cls, rules: RuleTables, tables: list[tuple[NeedIndex, NDArray[np.float32]] | None]
    ) -> Self: ...
