from collections.abc import Sequence
from typing import Self, final

from typing_extensions import disjoint_base

from .rules import RuleTables

@final
class ColumnRules:
    def __new__(
        cls,
        rules: RuleTables,
        columns: Sequence[tuple[int, int, int]],
        spread: Sequence[int],
        last_turn_rolls: int,
        never_struck: int,
    ) -> Self: ...

@disjoint_base
class Later:
    def __new__(cls, game: ColumnRules) -> Self: ...
