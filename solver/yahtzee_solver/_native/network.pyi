from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from .columns import ColumnRules, Later

@final
class Network(Later):
    def __new__(cls, game: ColumnRules, weights: NDArray[np.float32] | None = None) -> Self: ...
    @property
    def weights(self) -> NDArray[np.float32]: ...
    def draw(self, seed: int) -> None: ...
