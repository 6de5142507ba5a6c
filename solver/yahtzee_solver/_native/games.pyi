import numpy as np
from numpy.typing import NDArray

from .model import Model
from .policy import Policy

PACKING: tuple[int, int, int]

def roll_dice(seed: int, game: int, turn: int, rolls_left: int, kept: int) -> int: ...
def roll_many(
    seed: int, games: NDArray[np.int64], turn: int, rolls_left: int, nodes: NDArray[np.int32]
) -> None: ...
def read_columns(
    model: Model,
    keys: NDArray[np.int32],
    rolls: NDArray[np.int32],
    rolls_left: int,
    columns: NDArray[np.int64],
    actions: NDArray[np.int32],
) -> int: ...
def fill_many(
    model: Model,
    keys: NDArray[np.int32],
    rolls: NDArray[np.int32],
    boxes: NDArray[np.int32],
    entries: NDArray[np.int32],
    yahtzee_bonuses: NDArray[np.int32],
) -> None: ...

class TableGames:
    def __init__(
        self, policy: Policy, seed: int, first_game: int, counts: NDArray[np.int64]
    ) -> None: ...
    def play_turn(self, games: NDArray[np.uint64], turn: int) -> None: ...
