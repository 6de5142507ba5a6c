from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from .rules import RuleTables
from .store import ValueStore

@final
class Batch:
    def __new__(cls, rules: RuleTables, store: ValueStore) -> Self: ...
    def state_values(self, fields: NDArray[np.int64], out: NDArray[np.float64]) -> int: ...
    def action_values(self, fields: NDArray[np.int64], out: NDArray[np.float64]) -> int: ...
    def best_actions(self, fields: NDArray[np.int64], out: NDArray[np.int64]) -> int: ...
    def label(
        self, fields: NDArray[np.int64], values: NDArray[np.float64], best: NDArray[np.int64]
    ) -> int: ...
    def judge(
        self, games: NDArray[np.void], losses: NDArray[np.float64], best: NDArray[np.int64] | None
    ) -> int: ...
