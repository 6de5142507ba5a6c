"""The kinds of move."""

from dataclasses import dataclass
from typing import Any, TypeAlias

from yahtzee_solver.errors import NotationError, quoted
from yahtzee_solver.notation.dice import Dice, DiceLike, read_faces, write_dice
from yahtzee_solver.notation.names import STANDARD_BOXES, box_meant, plain_label


@dataclass(frozen=True, slots=True, init=False)
class Keep:
    """Keep these dice and roll the others again. `Keep(())` rolls them all."""

    dice: Dice

    def __init__(self, dice: DiceLike = ()) -> None:
        object.__setattr__(self, "dice", tuple(sorted(read_faces(dice))))

    @staticmethod
    def of_sorted(dice: Dice) -> "Keep":
        """Skip the parsing, for faces that are known to be valid and sorted."""
        keep = object.__new__(Keep)
        object.__setattr__(keep, "dice", dice)
        return keep

    def __str__(self) -> str:
        return f"keep {write_dice(self.dice, ' ')}" if self.dice else "reroll all"


class _Spelt:
    """What a spelling means is for the rules to say, since a card's own words come first."""

    __slots__ = ("spelling",)
    spelling: str


@dataclass(frozen=True, slots=True, init=False)
class Score(_Spelt):
    """End the turn by writing the dice in this box, and in this column if the card has columns."""

    box: str
    column: str | None

    def __init__(self, box: str, column: str | None = None) -> None:
        if column is not None:
            if not (isinstance(column, str) and column.strip()):
                raise NotationError(f"found {quoted(column)}, expected the name of a column")
            column = "_".join(column.lower().split())
        _set_box(self, box if type(box) is str and box in STANDARD_BOXES else box_meant(box))
        _set_column(self, column)
        _set_spelling(self, box)

    def __reduce__(self) -> tuple[Any, ...]:
        return Score, (self.spelling, self.column)

    def __repr__(self) -> str:
        return f"Score(box={self.box!r}{f', column={self.column!r}' if self.column else ''})"

    def __str__(self) -> str:
        return f"score {plain_label(self.box)}{in_column(self.column)}"


@dataclass(frozen=True, slots=True, init=False)
class Announce(_Spelt):
    """Promise to end the turn in this box of the announced column, and move again."""

    box: str

    def __init__(self, box: str) -> None:
        object.__setattr__(self, "box", box_meant(box))
        _set_spelling(self, box)

    def __reduce__(self) -> tuple[Any, ...]:
        return Announce, (self.spelling,)

    def __str__(self) -> str:
        return f"announce {plain_label(self.box)}"


def in_column(column: str | None) -> str:
    return f" in {plain_label(column)}" if column else ""


# The slots' own setters get past the guard on assignment, and faster than object.__setattr__.
_set_box, _set_column, _set_spelling = (
    getattr(Score, slot).__set__ for slot in ("box", "column", "spelling")
)

Action: TypeAlias = Keep | Score | Announce


def action_to_json(action: Action) -> dict[str, object]:
    if isinstance(action, Score):
        return {"score": action.box, **({"column": action.column} if action.column else {})}
    return {"keep": list(action.dice)} if isinstance(action, Keep) else {"announce": action.box}
