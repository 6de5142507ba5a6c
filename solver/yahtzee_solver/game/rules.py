"""A rule set as data: what every box pays for every roll, and the bonuses."""

import hashlib
import json
import os
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any, TypeAlias

from yahtzee_solver.errors import RulesError, YahtzeeError, quoted
from yahtzee_solver.game.boxes import JOKER_BOXES, LENIENT_FULL_HOUSE, YAHTZEE_CARD, tabulate
from yahtzee_solver.game.dice import DICE_PER_ROLL, FACES, ROLL_INDEX, ROLLS, Dice, write_dice
from yahtzee_solver.game.house_rules import read_toml, write_toml
from yahtzee_solver.game.names import label, read_box
from yahtzee_solver.game.settings import BUILT_IN, Settings, built_in_name, changed, unknown_rules
from yahtzee_solver.game.text_files import read_text

RulesLike: TypeAlias = "Rules | str | os.PathLike[str]"
CUSTOM_NAME = "house rules"


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Rules:
    """An immutable rule set. Start from `Rules.load`, then `replace` or `with_box`.

    Two rule sets are equal when they score alike, whatever their names.
    """

    name: str
    boxes: tuple[str, ...]
    rolls: int
    upper_threshold: int
    upper_bonus: int
    yahtzee_bonus: int
    joker: str
    five_of_a_kind_is_full_house: bool

    settings: Settings
    roll_points: tuple[tuple[int, ...], ...]  # [box][roll]
    joker_points: tuple[tuple[int, ...], ...]  # [box][face - 1], for five alike as a joker
    yahtzee_box: int
    all_filled: int
    digest: str

    def __init__(self, settings: Settings, name: str = CUSTOM_NAME) -> None:
        if not isinstance(settings, Settings):
            raise RulesError(f"rules are made with Rules.load({quoted(settings)})")
        card = dict(settings.card)
        if settings.five_of_a_kind_is_full_house:
            card["full_house"] = card["full_house"]._replace(pattern=LENIENT_FULL_HOUSE)
        points = {box: tabulate(card[box]) for box in card} | dict(settings.own_boxes)

        def as_joker(box: str, dice: Dice) -> int:
            if settings.joker != "none" and box in JOKER_BOXES:
                return card[box].pays(dice, fitting=dice)
            return points[box][ROLL_INDEX[dice]]

        five_alike = [(face,) * DICE_PER_ROLL for face in FACES]
        scoring = {
            "boxes": tuple(points),
            "rolls": settings.rolls,
            "upper_threshold": settings.upper_threshold,
            "upper_bonus": settings.upper_bonus,
            "yahtzee_bonus": settings.yahtzee_bonus,
            "joker": settings.joker,
            "roll_points": tuple(points.values()),
            "joker_points": tuple(
                tuple(as_joker(box, dice) for dice in five_alike) for box in points
            ),
        }
        vars(self).update(
            scoring,
            name=name,
            settings=settings,
            five_of_a_kind_is_full_house=settings.five_of_a_kind_is_full_house,
            yahtzee_box=list(points).index("yahtzee"),
            all_filled=(1 << len(points)) - 1,
            digest=hashlib.sha256(json.dumps(scoring).encode()).hexdigest(),
        )

    @staticmethod
    def load(rules: RulesLike = "basic") -> "Rules":
        """Return the built-in rule set of this name, or the house rules in this TOML file.

        Raises `RulesError` for an unknown name, or a file that is unreadable or invalid.
        """
        if isinstance(rules, Rules):
            return rules
        if isinstance(rules, str) and rules in BUILT_IN:
            return _built_in(rules)
        if name := built_in_name(rules):
            return _built_in(name)
        if not isinstance(rules, str | os.PathLike):
            raise RulesError(f"found {quoted(rules)}, expected a rule set's name, a path or Rules")
        path = Path(os.path.expanduser(rules))
        if isinstance(rules, str) and not (rules and _is_path(path)):
            raise RulesError(f"{unknown_rules(rules)}, or give a TOML file's path")
        try:
            settings = read_toml(read_text(path))
        except YahtzeeError as error:
            raise RulesError(f"{path}: {error}") from None
        return Rules(settings, path.name)

    def replace(self, **changes: object) -> "Rules":
        """Return these rules with other settings. The keywords are a house-rules file's keys."""
        return Rules(changed(self.settings, changes))

    def with_box(self, name: str, score: Callable[[Dice], int]) -> "Rules":
        """Return these rules with one more lower box, last on the card.

        `score` is called now, once for each of the 252 sorted rolls, and returns its points.
        """
        if not isinstance(name, str) or not callable(score):
            raise RulesError(
                f"found {quoted(name)} and {quoted(score)}, expected a name and a function of dice"
            )
        points = {}
        for dice in ROLLS:
            try:
                points[dice] = score(dice)
            except Exception as error:
                raise RulesError(f"{name} failed on {write_dice(dice)}: {error!r}") from error
        return self.replace(boxes={name: points})

    def to_toml(self) -> str:
        """Return these rules in full, as the text of a house-rules file."""
        return write_toml(self.settings)

    @cached_property
    def points_by_name(self) -> dict[Dice, dict[str, int]]:
        by_roll = zip(ROLLS, zip(*self.roll_points, strict=True), strict=True)
        return {roll: dict(zip(self.boxes, points, strict=True)) for roll, points in by_roll}

    def box_index(self, box: str) -> int:
        try:
            return self.boxes.index(box)
        except ValueError:
            pass
        return self.boxes.index(read_box(box, self.boxes))

    def __eq__(self, other: object) -> bool:
        return self.digest == other.digest if isinstance(other, Rules) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.digest)

    def __reduce__(self) -> tuple[Any, ...]:
        if self.name in BUILT_IN and self is _built_in(self.name):
            return _built_in, (self.name,)
        return Rules, (self.settings, self.name)

    def __repr__(self) -> str:
        return f"<Rules {self}>"

    def __str__(self) -> str:
        """The name, the bonus and joker, and whatever else is unusual."""
        notes = [
            f"Yahtzee bonus {self.yahtzee_bonus}" if self.yahtzee_bonus else "no Yahtzee bonus",
            "no joker" if self.joker == "none" else f"{self.joker} joker",
        ]
        if (self.upper_bonus, self.upper_threshold) != (35, 63):
            notes.append(f"upper bonus {self.upper_bonus} at {self.upper_threshold}")
        if self.rolls != 3:
            notes.append(f"{self.rolls} roll{'s' * (self.rolls > 1)} a turn")
        base = BUILT_IN[self.settings.base]
        if base.card is not YAHTZEE_CARD:
            notes.append(f"the {len(base.card)} boxes of {base.base.capitalize()}")
        if self.five_of_a_kind_is_full_house != base.five_of_a_kind_is_full_house:
            article = "a" if self.five_of_a_kind_is_full_house else "no"
            notes.append(f"five alike is {article} full house")
        for name, box in self.settings.card.items():
            if box != base.card[name]:
                notes.append(f"{label(name)} {box.award}")
        notes += [f"own box {label(name)}" for name in self.settings.own_boxes]
        return f"{self.name} ({', '.join(notes)})"


def _is_path(path: Path) -> bool:
    return bool(path.suffix) or len(path.parts) > 1 or os.path.exists(path)


@cache
def _built_in(name: str) -> Rules:
    return Rules(BUILT_IN[name], name)


def matching_built_in(rules: Rules) -> str | None:
    """Return the name of the built-in rule set that scores like `rules`, if one does."""
    likeliest_first = sorted(BUILT_IN, key=lambda name: name != rules.settings.base)
    return next((name for name in likeliest_first if _built_in(name) == rules), None)
