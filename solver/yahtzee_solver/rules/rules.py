"""The rules as data. Every Python check reads a `Rules`, and the kernels get a copy of it."""

import hashlib
import json
import os
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import lru_cache  # noqa: TID251 (there are no rules yet to own it)
from itertools import accumulate
from pathlib import Path
from types import MappingProxyType
from typing import Any, ClassVar, TypeAlias, TypeVar

from yahtzee_solver.errors import ColumnsError, RulesError, YahtzeeError, printable, quoted
from yahtzee_solver.lazy import cached_property
from yahtzee_solver.limits import MAX_WAYS_TO_FILL
from yahtzee_solver.notation.dice import Dice, DiceLike, read_roll, write_dice
from yahtzee_solver.notation.names import BoxNames
from yahtzee_solver.notation.text import read_text
from yahtzee_solver.notation.toml import read_toml, write_toml
from yahtzee_solver.rules.boxes import Pattern
from yahtzee_solver.rules.columns import Column
from yahtzee_solver.rules.house_rules import PLAIN_KEYS, changed, every_key
from yahtzee_solver.rules.lattice import LATTICES, Lattice
from yahtzee_solver.rules.payouts import Payouts, tabulate
from yahtzee_solver.rules.presets import PRESETS, preset_name, read_settings, unknown_rules
from yahtzee_solver.rules.settings import Settings
from yahtzee_solver.rules.summary import summary, yahtzee_word

RulesLike: TypeAlias = "Rules | str | os.PathLike[str]"
CUSTOM_NAME = "house rules"

_Derived = TypeVar("_Derived")


@dataclass(frozen=True, init=False, eq=False, repr=False)
class Rules:
    """An immutable rule set. Start from `Rules.load`, then `replace`, `with_box` or `without_box`.

    Two rule sets are equal when they score alike, whatever their names and labels. The attributes
    are a file's settings, the names of the `boxes` and their `labels`. `upper_tiers` has the upper
    bonus by the subtotal that earns it. `upper_threshold` and `upper_bonus` are its highest tier.
    `columns` has each column by its name, and is empty for a plain card.
    """

    _loaded_presets: ClassVar[dict[str, "Rules"]] = {}

    name: str
    boxes: tuple[str, ...]
    dice: int
    rolls: int
    order: str
    upper_threshold: int
    upper_bonus: int
    yahtzee_bonus: int
    joker: str
    five_of_a_kind_is_full_house: bool
    extra_rolls: int
    save_rolls: bool
    columns: Mapping[str, Column]
    last_turn_rolls: int

    settings: Settings
    names: BoxNames
    lattice: Lattice
    payouts: tuple[Payouts, Payouts]  # after a later roll, and straight after the turn's first
    yahtzee_bit: int  # 0 if there is no such box
    lockable_bits: int  # of the boxes that pay only once that one holds its points
    first_tier: int  # the subtotal that counts as having the upper bonus
    upper_bonuses: tuple[int, ...]  # by the capped subtotal. All scoring reads the bonus from this
    has_spare_rolls: bool
    all_filled: int
    yahtzee_word: str
    digest: str
    points_of: tuple[dict[Dice, tuple[int, ...]], ...]  # by [rolls left][sorted dice][box]
    _roll_ids: frozenset[int]
    _derived: dict[object, Any]

    def __init__(self, settings: Settings, name: str = CUSTOM_NAME) -> None:
        if not isinstance(settings, Settings):
            raise RulesError(f"rules are made with Rules.load({quoted(settings)})")
        names = settings.names()
        first = later = tabulate(settings, is_first_roll=True)
        patterns = (box for box in settings.boxes.values() if isinstance(box, Pattern))
        if settings.rolls > 1 and any(box.first_roll for box in patterns):
            later = tabulate(settings, is_first_roll=False)
        if settings.columns:
            _check_entry_count(later, first)
        rolls = LATTICES[settings.dice].rolls
        later_points, first_points = (
            dict(zip(rolls, zip(*payouts.by_roll, strict=True), strict=True))
            for payouts in (later, first)
        )
        vars(self).update(
            {key: getattr(settings, key) for key in PLAIN_KEYS},
            name=printable(name),
            boxes=names.boxes,
            columns=MappingProxyType(dict(settings.columns)),
            last_turn_rolls=settings.last_turn_rolls or settings.rolls,
            settings=settings,
            names=names,
            lattice=LATTICES[settings.dice],
            payouts=(later, first),
            yahtzee_bit=1 << names.index("yahtzee") if "yahtzee" in names.boxes else 0,
            lockable_bits=sum(1 << names.index(box) for box in settings.lockable_boxes),
            first_tier=min(tiers := settings.upper_tiers, default=settings.upper_threshold),
            upper_bonuses=tuple(
                accumulate((tiers.get(at, 0) for at in range(settings.upper_threshold + 1)), max)
            ),
            has_spare_rolls=bool(settings.extra_rolls or settings.save_rolls),
            all_filled=(1 << len(names.boxes)) - 1,
            points_of=(later_points,) * (settings.rolls - 1) + (first_points,),
            yahtzee_word=yahtzee_word(settings),
            _roll_ids=frozenset(map(id, rolls)),
            _derived={},
        )
        vars(self)["digest"] = _digest(self)

    @staticmethod
    def load(rules: RulesLike = "basic") -> "Rules":
        """Return the built-in rule set of this name, or the house rules in this TOML file.

        Raises `RulesError` for an unknown name, or a file that is unreadable, empty or invalid.
        """
        if isinstance(rules, Rules):
            return rules
        if isinstance(rules, str) and rules in Rules._loaded_presets:
            return Rules._loaded_presets[rules]
        if name := preset_name(rules):
            loaded = Rules._loaded_presets.get(name) or Rules(PRESETS[name].settings, name)
            return Rules._loaded_presets.setdefault(name, loaded)
        if not isinstance(rules, str | os.PathLike):
            raise RulesError(f"found {quoted(rules)}, expected a rule set's name, a path or Rules")
        path = Path(os.path.expanduser(rules))
        if isinstance(rules, str) and not (rules and _is_path(path)):
            raise RulesError(f"{unknown_rules(rules)}, or give a TOML file's path")
        try:
            toml = read_text(path)
            if all(section == {} for section in read_toml(toml).values()):
                raise RulesError('it sets nothing, expected lines such as base = "official"')
            return house_rules(toml, path.name)
        except YahtzeeError as error:
            raise RulesError(f"{printable(str(path))}: {error}") from None

    @property
    def labels(self) -> dict[str, str]:
        """Each box's name for people, by its name in code."""
        return dict(self.names.labels)

    @property
    def upper_tiers(self) -> dict[int, int]:
        return self.settings.upper_tiers

    def replace(self, **changes: object) -> "Rules":
        """Return these rules with other settings. The keywords are a house-rules file's keys."""
        return Rules(changed(self.settings, changes))

    def with_box(
        self,
        name: str,
        score: Callable[[Dice], int] | Mapping[str, object] | None = None,
        **keys: object,
    ) -> "Rules":
        """Return these rules with this lower box: last on the card, or in place of its namesake.

        Give the keys of a box in a house-rules file, or a function that returns the points of the
        sorted dice. That is called now, once for each distinct roll.
        """
        if not isinstance(name, str) or not (isinstance(score, Mapping) or callable(score) or keys):
            raise RulesError(
                f"found {quoted(name)} and {quoted(score)}, "
                "expected a name, and a function of dice or keys such as alike=[4, 2], pays='sum'"
            )
        section: dict[Any, object] = {}
        if isinstance(score, Mapping):
            section.update(score)
        elif score is not None:
            for dice in LATTICES[self.settings.counted_dice].rolls:
                try:
                    section[dice] = score(dice)
                except Exception as error:
                    raise RulesError(f"{name} failed on {write_dice(dice)}: {error!r}") from error
        return self.replace(boxes={name: section | keys})

    def without_box(self, name: str) -> "Rules":
        """Return these rules without one of their lower boxes."""
        return self.replace(remove=[name])

    def to_toml(self) -> str:
        """Return these rules in full, as the text of a house-rules file."""
        return self.derived(_in_full)

    def sorted_roll(self, dice: DiceLike) -> Dice:
        """Read as many dice as this game has, and sort them."""
        if id(dice) in self._roll_ids:  # handed back by a player
            return dice  # type: ignore[return-value]
        return tuple(sorted(read_roll(dice, self.dice)))

    def refuse_columns(self, feature: str) -> None:
        """Raise `ColumnsError` if these rules have columns. `feature` completes "there is no"."""
        if self.columns:
            raise ColumnsError(f"there is no {feature} for {self.name}, whose card has columns")

    def derived(self, make: Callable[["Rules"], _Derived]) -> _Derived:
        """Return `make(self)`, which is made once and lives as long as these rules."""
        try:
            return self._derived[make]  # type: ignore[no-any-return]
        except KeyError:
            return self._derived.setdefault(make, make(self))  # type: ignore[no-any-return]

    @cached_property
    def preset(self) -> str | None:
        """The name of the built-in rule set that scores like this one, if one does."""
        for name in sorted(PRESETS, key=lambda name: name != self.settings.base):
            other = PRESETS[name].settings
            if list(other.boxes) == list(self.settings.boxes) and Rules.load(name) == self:
                return name
        return None

    def __eq__(self, other: object) -> bool:
        return self.digest == other.digest if isinstance(other, Rules) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.digest)

    def __reduce__(self) -> tuple[Any, ...]:
        if self is Rules._loaded_presets.get(self.name):
            return Rules.load, (self.name,)
        return Rules, (self.settings, self.name)

    def __repr__(self) -> str:
        return f"<Rules {self}>"

    def __str__(self) -> str:
        return f"{self.name} ({summary(self.settings)})"


@lru_cache(maxsize=16)  # the page sends a game's house rules again with every request
def house_rules(toml: str, name: str = CUSTOM_NAME) -> Rules:
    return Rules(read_settings(read_toml(toml)), name)


def name_to_write(rules: Rules) -> str | None:
    """Return the name of the built-in rule set that has this scoring and these labels, if any."""
    preset = rules.preset
    return preset if preset and Rules.load(preset).labels == rules.labels else None


def preset_rules(name: str) -> Rules:
    """Return the rules of this name. Unlike `Rules.load`, this never opens a user's file."""
    known = preset_name(name)
    if known is None:
        raise RulesError(f"{unknown_rules(name)}. House rules are written out in full, not named")
    return Rules.load(known)


def _in_full(rules: Rules) -> str:
    keys = every_key(rules.settings, PRESETS[rules.settings.base].settings)
    return write_toml(keys, inline=("upper_bonus", "spread"))


def _check_entry_count(later: Payouts, first: Payouts) -> None:
    rows = zip(later.by_roll, first.by_roll, strict=True)
    if (count := sum(len({*zip(*pair, strict=True)}) for pair in rows)) > MAX_WAYS_TO_FILL:
        raise RulesError(
            f"these rules are too large to learn: their boxes can hold {count:,} different "
            f"entries, and the limit is {MAX_WAYS_TO_FILL:,}"
        )


def _is_path(path: Path) -> bool:
    return bool(path.suffix) or len(path.parts) > 1 or os.path.exists(path)


def _digest(rules: Rules) -> str:
    """Stored tables are named by this, so a new kind of rule counts only where it is used."""
    later, first = rules.payouts
    numbers = ("boxes", "rolls", "upper_threshold", "upper_bonus", "yahtzee_bonus", "joker")
    scoring = {name: getattr(rules, name) for name in numbers}
    scoring |= {"roll_points": later.by_roll, "joker_points": later.as_joker}
    if first != later:
        scoring["first_roll"] = first
    if rules.order != "free":
        scoring["order"] = rules.order
    optional = rules.extra_rolls, rules.save_rolls, rules.lockable_bits, rules.settings.lower_tiers
    named = zip(("extra_rolls", "save_rolls", "needy_bits", "lower_tiers"), optional, strict=True)
    scoring |= {name: setting for name, setting in named if setting}
    if rules.columns:
        scoring["columns"] = [*rules.columns.items()], rules.settings.spread, rules.last_turn_rolls
    return hashlib.sha256(json.dumps(scoring).encode()).hexdigest()
