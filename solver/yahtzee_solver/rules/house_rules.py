"""The keys of a house-rules file: applying them to a base, and finding those that give a game."""

from collections.abc import Iterable, Mapping
from typing import Any

from yahtzee_solver.errors import NotationError, RulesError, quoted, whole_number
from yahtzee_solver.limits import (
    MAX_DICE,
    MAX_EXTRA_ROLLS,
    MAX_POINTS,
    MAX_ROLLS_A_TURN,
    MAX_SUBTOTAL,
    MIN_DICE,
)
from yahtzee_solver.notation.column_names import find_column
from yahtzee_solver.notation.keywords import signs_in
from yahtzee_solver.notation.names import is_standard_name, squash
from yahtzee_solver.rules import box_keys
from yahtzee_solver.rules.boxes import UPPER_NAMES, Pattern
from yahtzee_solver.rules.columns import COLUMN_KEYS, read_column_keys
from yahtzee_solver.rules.settings import Settings, check_box_count, check_together
from yahtzee_solver.rules.tiers import read_tiers

_NOT_PLAIN = ("base", "boxes", "labels", "lower_tiers", *COLUMN_KEYS)
PLAIN_KEYS = tuple(key for key in Settings._fields if key not in _NOT_PLAIN)
KEYS = ("base", *PLAIN_KEYS, "remove", "points", "boxes", "labels", *COLUMN_KEYS)

_RANGES = {
    "dice": (MIN_DICE, MAX_DICE),
    "rolls": (1, MAX_ROLLS_A_TURN),
    "extra_rolls": (0, MAX_EXTRA_ROLLS),
    "upper_threshold": (1, MAX_SUBTOTAL),
    "upper_bonus": (0, MAX_POINTS),
    "yahtzee_bonus": (0, MAX_POINTS),
}
_CHOICES = {"order": ("free", "forced"), "joker": ("none", "free", "forced")}


def tidy_keys(given: Mapping[str, object]) -> dict[str, Any]:
    if box := next(filter(is_standard_name, given), None):
        raise RulesError(f"{box} is a box, not a setting: move it under [points]")
    return box_keys.tidy_keys(given, KEYS)


def changed(settings: Settings, changes: Mapping[str, object]) -> Settings:
    """Return the settings with these keys applied, each checked, in an order of its own."""
    keys = tidy_keys(changes)
    if "base" in keys:
        raise RulesError("base cannot be replaced; load the other rules and change those")
    if "remove" in keys:
        settings = _without(settings, keys["remove"])
    tiers = read_tiers(settings, keys)
    plain = {k: _plain_value(k, keys[k]) for k in PLAIN_KEYS if k in keys and k not in tiers}
    settings = settings._replace(**plain, **tiers)
    if isinstance(relabelled := keys.get("labels"), Mapping):  # which frees the old labels as names
        kept = {name: label for name, label in settings.labels.items() if name not in relabelled}
        settings = settings._replace(labels=kept)
    settings = _with_boxes(settings, _section(keys.get("boxes", {}), "boxes"))
    for name, award in _by_box(settings, keys, "points").items():
        settings = _with_award(settings, name, award)
    labels = {
        name: box_keys.read_label(name, label)
        for name, label in _by_box(settings, keys, "labels").items()
    }
    settings = settings._replace(labels={**settings.labels, **labels})
    if keys.keys() & COLUMN_KEYS:
        given = read_column_keys(keys, settings.columns, settings.order, settings.names())
        settings = settings._replace(**given)
    check_together(settings)
    return settings


def plain_keys(settings: Settings) -> dict[str, Any]:
    """Return the base, and every setting that is not about a box."""
    keys = {key: getattr(settings, key) for key in ("base", *PLAIN_KEYS)}
    if settings.lower_tiers:
        del keys["upper_threshold"]
        keys["upper_bonus"] = {str(at): bonus for at, bonus in settings.upper_tiers.items()}
    return keys


def every_key(settings: Settings, base: Settings) -> dict[str, Any]:
    """Return keys that turn the base into these settings, and that spell out every box."""
    keys = plain_keys(settings)
    for key in ("extra_rolls", "save_rolls"):
        if not (keys[key] or getattr(base, key)):  # most games have no spare rolls
            del keys[key]
    keys |= {key: n for key in ("counted", "last_turn_rolls") if (n := getattr(settings, key))}
    if removed := _removed(settings.boxes, base.boxes) + _removed(settings.columns, base.columns):
        keys["remove"] = removed
    if settings.spread or base.spread:
        spread = settings.spread._asdict() if settings.spread else {}
        keys["spread"] = {key: box for key, box in spread.items() if box}
    boxes = {name: box_keys.write_box(box) for name, box in settings.boxes.items()}
    labels = {name: settings.label(name) for name in (*UPPER_NAMES, *boxes)}
    labels = {name: labels[name] for name in labels if name in {**base.labels, **settings.labels}}
    columns = {n: c._asdict() | {"takes": list(c.takes)} for n, c in settings.columns.items()}
    tables = {"labels": labels, "boxes": boxes, "columns": columns}
    return keys | {key: table for key, table in tables.items() if table}


def fewest_keys(settings: Settings, base: Settings) -> dict[str, Any]:
    """The same, without what the base already says of the dice, the order, boxes and labels."""
    keys = every_key(settings, base)
    kept = {name: box for name, box in base.boxes.items() if name not in keys.get("remove", ())}
    points = {
        name: box.pays
        for name, box in settings.boxes.items()
        if isinstance(box, Pattern)
        and isinstance(old := kept.get(name), Pattern)
        and box == old._replace(pays=box.pays)
    }
    boxes = {name: box for name, box in keys.pop("boxes", {}).items() if name not in points}
    if settings.labels == base.labels and "remove" not in keys:
        keys.pop("labels", None)
    for key in ("dice", "order"):
        if keys[key] == getattr(base, key):
            del keys[key]
    return keys | {"points": points, "boxes": boxes}


def _removed(own: Iterable[str], base: Iterable[str]) -> list[str]:
    """A box or a column that stands out of the base's order has to be removed, and added again."""
    unseen = iter(base)
    in_place = [name for name in own if name in unseen]
    return [name for name in base if name not in in_place]


def _plain_value(key: str, value: object) -> Any:
    if key in _RANGES:
        return whole_number(value, key, *_RANGES[key], RulesError)
    if key in _CHOICES:
        return box_keys.read_choice(key, value, _CHOICES[key])
    return box_keys.read_flag(key, value)


def _section(value: object, name: str, boxes: Iterable[str] = ()) -> Mapping[Any, Any]:
    section = box_keys.read_section(value, name)
    keys = "base", "remove", *PLAIN_KEYS, *COLUMN_KEYS
    settings = set(map(squash, keys)) - set(map(squash, boxes))
    for key, item in section.items():
        if isinstance(key, str) and squash(key) in settings and not isinstance(item, Mapping):
            raise RulesError(f"{key} is a setting: move it above the first [section]")
    return section


def _by_box(settings: Settings, keys: Mapping[str, object], section: str) -> dict[str, object]:
    if section not in keys:
        return {}
    names = settings.names()
    found: dict[str, object] = {}
    for key, value in _section(keys[section], section, names.boxes).items():
        try:
            name = names.read(key)
        except NotationError as error:
            raise RulesError(f"{section}: {error}") from None
        if name in found:
            raise RulesError(f"{section}: {name} is given twice")
        found[name] = value
    return found


def _without(settings: Settings, given: Any) -> Settings:
    if settings.columns and isinstance(given, str | list | tuple):
        listed = [given] if isinstance(given, str) else given
        meant = [find_column(str(name), settings.names()) for name in listed]
        columns = {name: column for name, column in settings.columns.items() if name not in meant}
        given = [name for name, column in zip(listed, meant, strict=True) if not column]
        settings = settings._replace(columns=columns)
    try:
        removed = settings.names().read_many(given)
    except NotationError as error:
        raise RulesError(f"remove: {error}") from None
    if upper := next((name for name in removed if name in UPPER_NAMES), None):
        raise RulesError(f"remove: {upper} is an upper box, and those always stay")
    return settings._replace(
        boxes={name: box for name, box in settings.boxes.items() if name not in removed},
        labels={name: label for name, label in settings.labels.items() if name not in removed},
    )


def _with_boxes(settings: Settings, sections: Mapping[Any, Any]) -> Settings:
    if not sections:
        return settings
    existing = settings.names().own_spellings
    defined = set()
    for given, section in sections.items():
        name = box_keys.read_name(given, "box")
        name = existing.get(squash(given)) or existing.get(squash(name), name)
        if name in UPPER_NAMES:
            raise RulesError(
                f"{quoted(given)} names the upper box {name}, which always scores its own dice"
            )
        has_new_sign = bool(signs_in(given) - signs_in(settings.label(name)))
        if has_new_sign and (name in settings.boxes or is_standard_name(name)):
            raise RulesError(f"{quoted(given)} names the box {name} but for a sign, so rename it")
        if squash(name) in defined:
            raise RulesError(f"boxes: {name} is given twice")
        defined.add(squash(name))
        box, label = box_keys.read_box(name, _section(section, f"boxes.{name}"))
        if has_new_sign and not label:  # a name in code has no signs, but people must see them
            label = box_keys.read_label(name, given)
        labels = {**settings.labels, name: label} if label else settings.labels
        settings = settings._replace(boxes={**settings.boxes, name: box}, labels=labels)
        check_box_count(settings)
    return settings


def _with_award(settings: Settings, name: str, award: object) -> Settings:
    if name in UPPER_NAMES:
        raise RulesError(f"points: {name} is an upper box, which always scores its own dice")
    box = settings.boxes[name]
    if not isinstance(box, Pattern):
        raise RulesError(f"points: {name} lists its rolls, so change those under [boxes.{name}]")
    box = box._replace(pays=box_keys.read_award(f"points.{name}", award))
    return settings._replace(boxes={**settings.boxes, name: box})
