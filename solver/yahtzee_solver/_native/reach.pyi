from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from .rules import RuleTables

BYTES_A_PLACE: int

@final
class Reach:
    def __new__(
        cls,
        rules: RuleTables,
        root: tuple[int, int, int],
        certain: NDArray[np.uint16],
        possible: NDArray[np.uint16],
    ) -> Self: ...
