"""The shape of each request. docs/web-api.md says what the keys mean."""

from typing import Any, Literal, TypeAlias

from pydantic import BaseModel, ConfigDict, Field

from yahtzee_solver.errors import YahtzeeError
from yahtzee_solver.limits import MAX_PLAYERS

# A number is a final total to reach.
Goal: TypeAlias = Literal["average", "win"] | int
Strength: TypeAlias = Literal["beginner", "casual", "expert", "champion"]
Card: TypeAlias = str | dict[str, int | str | None]


class _Body(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)


class RulesChoice(_Body):
    rules: str = "basic"
    house_rules: str | dict[str, Any] | None = None


class Player(_Body):
    name: str
    card: Card = ""


class NewGame(RulesChoice):
    card: Card = ""
    players: list[Player] | None = Field(None, min_length=1, max_length=MAX_PLAYERS)


class Sheet(RulesChoice):
    text: str


class Record(_Body):
    record: str


class Roll(Record):
    dice: list[int] | str | None = None


class Move(Record):
    move: str


class Computer(Record):
    strength: Strength = "expert"


class Correction(Record):
    cards: list[Card]


class Target(Record):
    target: int | None = None


class Aim(Target):
    win: bool = False

    @property
    def goal(self) -> Goal:
        if self.target is None:
            return "win" if self.win else "average"
        if self.win:
            raise YahtzeeError("found both target and win, expected one goal")
        return self.target


class Question(Aim):
    compare: str | None = None


class Ending(Aim):
    goals: list[Goal | None] = []
