from typing import Any, Self, final

import numpy as np
from numpy.typing import NDArray

from .rules import RuleTables

BYTES_A_PLACE: int
NEED_RANGE: np.dtype[np.void]

@final
class NeedIndex:
    def __new__(
        cls,
        rules: RuleTables,
        root: tuple[int, int, int],
        need: int,
        certain: NDArray[Any],
        possible: NDArray[Any],
    ) -> Self: ...
    @property
    def size(self) -> int: ...
    @property
    def nbytes(self) -> int: ...
    def arrays(self) -> dict[str, NDArray[Any]]: ...
    def covers(self, cell: tuple[int, int, int], need: int) -> bool: ...
    def covers_every_need(self, cell: tuple[int, int, int]) -> bool: ...
