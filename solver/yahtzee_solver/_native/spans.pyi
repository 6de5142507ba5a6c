from typing import Any

from numpy.typing import NDArray

from .model import Model

class Spans:
    size: int
    nbytes: int
    def __init__(
        self,
        model: Model,
        root: tuple[int, int, bool],
        need: int,
        certain: NDArray[Any],
        possible: NDArray[Any],
    ) -> None: ...
    def arrays(self) -> dict[str, NDArray[Any]]: ...
    def covers(self, cell: tuple[int, int, bool], need: int) -> bool: ...
