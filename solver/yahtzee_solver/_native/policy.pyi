import numpy as np
from numpy.typing import NDArray

from .model import Model

class Policy:
    def __init__(self, model: Model, values: NDArray[np.float64]) -> None: ...
    def write(self, keys: NDArray[np.int32], out: NDArray[np.uint16]) -> None: ...
