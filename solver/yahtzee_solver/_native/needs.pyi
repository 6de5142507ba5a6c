from typing import Any, Self, final

import numpy as np
from numpy.typing import NDArray

from ._types import Cell
from .rules import RuleTables

BYTES_A_PLACE: int
NEED_RANGE: np.dtype[np.void]

@final
class NeedIndex:
    def __new__(
        cls, rules: RuleTables, root: Cell, need: int, certain: NDArray[Any], possible: NDArray[Any]
    ) -> Self: ...
    @property
    def size(self) -> int: ...
    @property
    def nbytes(self) -> int: ...
    def arrays(self) -> dict[str, NDArray[Any]]: ...
    def covers(self, cell: Cell, need: int) -> bool: ...
    def covers_every_need(self, cell: Cell) -> bool: ...
