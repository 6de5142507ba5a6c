from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from .lookup import Policy
from .rules import RuleTables

MOST_GAMES: int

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
class TableGames:
    def __new__(
        cls,
        policy: Policy,
        cell: tuple[int, int, int],
        seed: int,
        first: int,
        scores: NDArray[np.int32],
        counts: NDArray[np.int64],
    ) -> Self: ...
    def with_yahtzee_bonus(self) -> int: ...
    def expected_scores(self) -> NDArray[np.float64]: ...
    def play_turn(self) -> None: ...
