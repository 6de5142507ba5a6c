from collections.abc import Callable
from typing import Any, Self, TypeVar, final

from ._types import Int64s, Rows
from .rules import RuleTables

_Card = TypeVar("_Card")

@final
class Asker:
    def __new__(cls, rules: RuleTables, moves: object) -> Self: ...
    @property
    def position(self) -> tuple[Any, tuple[int, ...], int]: ...
    def ask(self, decide: Callable[..., object], states: list[Any], positions: Rows) -> None: ...

@final
class Seat:
    def __new__(
        cls,
        asker: Asker,
        games: Rows,
        counts: Int64s,
        seed: int,
        first: int,
        share: float,
        log: bytearray | None,
    ) -> Self: ...
    def play_turns(
        self, decide: Callable[..., object], card: _Card, row: int, turns: int
    ) -> _Card: ...
