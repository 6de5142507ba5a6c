from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from .lookup import Policy
from .rules import RuleTables

PACKING: tuple[int, int, int]

def roll_games(rules: RuleTables, seed: int, first: int, games: NDArray[np.void]) -> None: ...
def read_columns(rules: RuleTables, games: NDArray[np.void], columns: NDArray[np.int64]) -> int: ...
def move_at_random(
    rules: RuleTables,
    seed: int,
    first: int,
    share: float,
    games: NDArray[np.void],
    is_random: NDArray[np.uint8],
) -> None: ...
def step_games(rules: RuleTables, games: NDArray[np.void], counts: NDArray[np.int64]) -> None: ...

@final
class GameDice:
    def __new__(cls, rules: RuleTables, seed: int, game: int) -> Self: ...
    def roll(self, turn: int, rolls_left: int, held: int) -> int: ...

@final
class TableGames:
    def __new__(cls, policy: Policy, seed: int, first: int, counts: NDArray[np.int64]) -> Self: ...
    def packed(self, cell: tuple[int, int, int]) -> int: ...
    def play_turn(self, games: NDArray[np.uint64], turn: int) -> None: ...
