from typing_extensions import disjoint_base

from ._types import Doubles, Int32s, Int64s, Rows
from .lookup import Policy

@disjoint_base
class WinChances:
    def read(self, players: Rows, endings: Int32s, out: Doubles) -> None: ...

def play_turns(
    chances: WinChances,
    averages: Policy,
    seed: int,
    first: int,
    games: Rows,
    opponents: Rows,
    counts: Int64s,
) -> None: ...
