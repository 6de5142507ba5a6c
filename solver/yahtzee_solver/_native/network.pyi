from typing import Self, final

from ._types import Floats
from .columns import ColumnRules, Later

@final
class Network(Later):
    def __new__(cls, game: ColumnRules, weights: Floats | None = None) -> Self: ...
    @property
    def weights(self) -> Floats: ...
    def draw(self, seed: int) -> None: ...
