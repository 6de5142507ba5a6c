from typing import Self, final

from ._types import Floats, Int64s, Rows, UInt8s
from .rules import RuleTables

def begin_episodes(rules: RuleTables, episodes: Rows, games: Rows) -> None: ...
def step_episodes(
    rules: RuleTables,
    most_illegal: int,
    episodes: Rows,
    starts: Rows,
    games: Rows,
    columns: Int64s,
    moves: Rows,
    points: Int64s,
    flags: UInt8s,
) -> None: ...

@final
class Observer:
    def __new__(cls, rules: RuleTables, highest_entry: int) -> Self: ...
    def observe(self, games: Rows, features: Floats, masks: UInt8s) -> None: ...
