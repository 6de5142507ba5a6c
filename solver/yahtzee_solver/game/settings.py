"""The settings that define a rule set: the built-in ones, their limits, and checking changes."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from yahtzee_solver.errors import NotationError, RulesError, quoted, suggestion, whole_number
from yahtzee_solver.game.boxes import UPPER_NAMES, YACHT_CARD, YAHTZEE_CARD, YATZY_CARD, Award, Box
from yahtzee_solver.game.dice import ROLL_INDEX, ROLLS, sorted_roll, write_dice
from yahtzee_solver.game.names import read_box, squash, tidy_name

MAX_POINTS = 1000
MAX_ROLLS = 10
MAX_THRESHOLD = 105
MAX_BOXES = 18
MAX_CELLS = 2**25
MAX_BOX_NAME = 40
JOKERS = ("none", "free", "forced")

_RANGES = {
    "rolls": (1, MAX_ROLLS),
    "upper_threshold": (1, MAX_THRESHOLD),
    "upper_bonus": (0, MAX_POINTS),
    "yahtzee_bonus": (0, MAX_POINTS),
}
PLAIN_KEYS = (*_RANGES, "joker", "five_of_a_kind_is_full_house")
KEYS = ("base", *PLAIN_KEYS, "points", "boxes")


class Settings(NamedTuple):
    """A rule set as a person states it. `own_boxes` holds 252 points for each added box."""

    base: str
    card: Mapping[str, Box]
    own_boxes: Mapping[str, tuple[int, ...]] = {}
    rolls: int = 3
    upper_threshold: int = 63
    upper_bonus: int = 35
    yahtzee_bonus: int = 0
    joker: str = "none"
    five_of_a_kind_is_full_house: bool = False


BUILT_IN = {
    settings.base: settings
    for settings in [
        Settings("basic", YAHTZEE_CARD),
        Settings("official", YAHTZEE_CARD, yahtzee_bonus=100, joker="forced"),
        Settings("free-joker", YAHTZEE_CARD, yahtzee_bonus=100, joker="free"),
        Settings("no-joker", YAHTZEE_CARD, yahtzee_bonus=100),
        Settings("yatzy", YATZY_CARD, upper_bonus=50),
        Settings("yacht", YACHT_CARD, five_of_a_kind_is_full_house=True),
    ]
}
DESCRIPTIONS = {
    "basic": "Yahtzee with no Yahtzee bonus and no joker",
    "official": "the boxed game: 100 for each extra Yahtzee, and the forced joker",
    "free-joker": "the Yahtzee bonus, and a joker that may go in any open box",
    "no-joker": "the Yahtzee bonus, and no joker",
    "yatzy": "Scandinavian Yatzy: 15 boxes, with pairs, and an upper bonus of 50",
    "yacht": "Yacht as in Clubhouse Games: 12 boxes",
}


def built_in_name(name: object) -> str | None:
    """Return the built-in rule set that `name` means, in any case and spacing."""
    if isinstance(name, str) and not set(name) & set("./\\"):
        return next((known for known in BUILT_IN if squash(known) == squash(name)), None)
    return None


def unknown_rules(name: object) -> str:
    # "yahtzee" is spelt much like "yatzy", which is another game.
    is_boxed_game = squash(str(name)) in ("yahtzee", "standard", "classic", "hasbro")
    hint = suggestion("official" if is_boxed_game else str(name), BUILT_IN)
    return f"unknown rules {quoted(name)}{hint}; the built-in ones are {', '.join(BUILT_IN)}"


def from_dict(given: Mapping[str, object]) -> Settings:
    """Read settings in the shape of a house-rules file."""
    changes = _tidy_keys(given)
    base = changes.pop("base", "basic")
    name = built_in_name(base)
    if name is None:
        raise RulesError(f"base: {unknown_rules(base)}")
    return changed(BUILT_IN[name], changes)


def to_dict(settings: Settings) -> dict[str, Any]:
    """Return every setting, in the shape that `from_dict` reads."""
    return {
        **{key: getattr(settings, key) for key in ("base", *PLAIN_KEYS)},
        "points": {
            name: box.award for name, box in settings.card.items() if name not in UPPER_NAMES
        },
        "boxes": {
            name: {write_dice(roll): pay for roll, pay in zip(ROLLS, points, strict=True) if pay}
            for name, points in settings.own_boxes.items()
        },
    }


def changed(settings: Settings, changes: Mapping[str, object]) -> Settings:
    """Return the settings with these changes, each checked."""
    for key, value in _tidy_keys(changes).items():
        if key == "base":
            raise RulesError("base cannot be replaced; load the other rules and change those")
        if key == "points":
            settings = _with_awards(settings, _section(value, "points"))
        elif key == "boxes":
            for name, points in _section(value, "boxes").items():
                settings = _with_box(settings, name, points)
        else:
            settings = settings._replace(**{key: _plain_value(key, value)})
    _check_size(settings)
    return settings


def _tidy_keys(given: Mapping[str, object]) -> dict[str, object]:
    known = {squash(key): key for key in KEYS}
    tidy: dict[str, object] = {}
    for key, value in given.items():
        name = known.get(squash(key))
        if name is None:
            if squash(key) and tidy_name(key) in YATZY_CARD:
                raise RulesError(f"{key} is a box, not a setting: move it under [points]")
            raise RulesError(
                f"unknown key {quoted(key)}{suggestion(key, KEYS)}; the keys are {', '.join(KEYS)}"
            )
        if name in tidy:
            raise RulesError(f"{name} is given twice")
        tidy[name] = value
    return tidy


def _plain_value(key: str, value: object) -> Any:
    if key in _RANGES:
        return whole_number(value, key, *_RANGES[key], RulesError)
    if key == "joker":
        if isinstance(value, str) and squash(value) in JOKERS:
            return squash(value)
        raise RulesError(f'joker is {quoted(value)}, expected "none", "free" or "forced"')
    if not isinstance(value, bool):
        raise RulesError(f"{key} is {quoted(value)}, expected true or false")
    return value


def _section(value: object, name: str) -> Mapping[Any, object]:
    if not isinstance(value, Mapping):
        raise RulesError(f"{name} is {quoted(value)}, expected a table of keys and values")
    for key in value:
        if isinstance(key, str) and squash(key) in map(squash, ("base", *PLAIN_KEYS)):
            raise RulesError(f"{key} is a setting: move it above the first [section]")
    return value


def _with_awards(settings: Settings, awards: Mapping[str, object]) -> Settings:
    boxes: dict[str, Box] = {}
    for key, award in awards.items():
        try:
            name = read_box(key, list(settings.card))
        except NotationError as error:
            raise RulesError(f"points: {error}") from None
        if name in UPPER_NAMES:
            raise RulesError(f"points: {name} is an upper box, which always scores its own dice")
        if name in boxes:
            raise RulesError(f"points: {name} is given twice")
        boxes[name] = settings.card[name]._replace(award=_award(name, award))
    return settings._replace(card={**settings.card, **boxes})


def _award(box: str, award: object) -> Award:
    if not isinstance(award, str):
        return whole_number(award, f"points.{box}", 0, MAX_POINTS, RulesError)
    if squash(award) == "sum":
        return "sum"
    if squash(award) == "matching":
        return "matching"
    raise RulesError(f'points.{box} is {quoted(award)}, expected a number, "sum" or "matching"')


def _with_box(settings: Settings, given_name: object, points_by_roll: object) -> Settings:
    name = _new_box_name(settings, given_name)
    points: dict[int, int] = {}
    for dice, pay in _section(points_by_roll, f"boxes.{name}").items():
        try:
            roll = sorted_roll(dice)
        except NotationError as error:
            raise RulesError(f"boxes.{name}: {error}") from None
        if ROLL_INDEX[roll] in points:
            raise RulesError(f"boxes.{name}: the roll {write_dice(roll)} is given twice")
        what = f"what {name} pays for {write_dice(roll)}"
        points[ROLL_INDEX[roll]] = whole_number(pay, what, 0, MAX_POINTS, RulesError)
    row = tuple(points.get(index, 0) for index in range(len(ROLLS)))
    settings = settings._replace(own_boxes={**settings.own_boxes, name: row})
    _check_size(settings)
    return settings


def _new_box_name(settings: Settings, given: object) -> str:
    name = tidy_name(given) if isinstance(given, str) and given[:1].isalpha() else ""
    if not 0 < len(name) <= MAX_BOX_NAME:
        raise RulesError(
            f"found the box name {quoted(given)}, expected up to {MAX_BOX_NAME} characters "
            "that start with a letter"
        )
    taken = {squash(box): box for box in [*settings.card, *settings.own_boxes]}
    if squash(name) in taken:
        raise RulesError(f"{quoted(given)} already names the box {taken[squash(name)]}")
    return name


def _check_size(settings: Settings) -> None:
    boxes = len(settings.card) + len(settings.own_boxes)
    if boxes > MAX_BOXES:
        raise RulesError(f"these rules have {boxes} boxes, and the limit is {MAX_BOXES}")
    cells = (2 if settings.yahtzee_bonus else 1) * 2**boxes * (settings.upper_threshold + 1)
    if cells > MAX_CELLS:
        raise RulesError(
            f"these rules need a table of {cells:,} cells, and the limit is {MAX_CELLS:,}; "
            "use fewer boxes, a lower upper_threshold or no yahtzee_bonus"
        )
