"""The two kinds of move."""

from dataclasses import dataclass
from typing import Any, TypeAlias

from yahtzee_solver.notation.dice import Dice, DiceLike, read_faces, write_dice
from yahtzee_solver.notation.names import plain_label, tidy_name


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
    """End the turn by writing the dice in this box."""

    box: str

    def __init__(self, box: str) -> None:
        name = tidy_name(box)
        if name == "five_of_a_kind" != box:  # in most games, those words mean a Yahtzee
            name = "yahtzee"
        _set_box(self, name)
        _set_spelling(self, box)

    def __reduce__(self) -> tuple[Any, ...]:
        return Score, (self.spelling,)

    def __str__(self) -> str:
        return f"score {plain_label(self.box)}"


# The slots' own setters get past the guard on assignment, and faster than object.__setattr__.
_set_box, _set_spelling = (getattr(Score, slot).__set__ for slot in ("box", "spelling"))

Action: TypeAlias = Keep | Score


def action_to_json(action: Action) -> dict[str, object]:
    return {"keep": list(action.dice)} if isinstance(action, Keep) else {"score": action.box}
