"""The two kinds of move."""

from dataclasses import dataclass
from typing import TypeAlias

from yahtzee_solver.game.dice import Dice, DiceLike, read_faces, write_dice
from yahtzee_solver.game.names import label, tidy_name


@dataclass(frozen=True, slots=True, init=False)
class Keep:
    """Keep these dice and roll the others again. `Keep(())` rolls all five."""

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


@dataclass(frozen=True, slots=True, init=False)
class Score:
    """End the turn by writing the dice in this box."""

    box: str

    def __init__(self, box: str) -> None:
        object.__setattr__(self, "box", tidy_name(box))

    def __str__(self) -> str:
        return f"score {label(self.box)}"


Action: TypeAlias = Keep | Score


def action_to_json(action: Action) -> dict[str, object]:
    return {"keep": list(action.dice)} if isinstance(action, Keep) else {"score": action.box}
