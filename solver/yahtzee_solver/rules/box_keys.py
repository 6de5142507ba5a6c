"""One box of a house-rules file: its name, its label and the keys of its section."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, cast

from yahtzee_solver.errors import (
    NotationError,
    RulesError,
    joined,
    quoted,
    suggestion,
    whole_number,
)
from yahtzee_solver.limits import MAX_DICE, MAX_NAME_LENGTH, MAX_POINTS
from yahtzee_solver.notation.dice import Dice, read_faces, write_dice
from yahtzee_solver.notation.keywords import keyword
from yahtzee_solver.notation.names import squash, tidy_name
from yahtzee_solver.notation.words import words_of
from yahtzee_solver.rules.boxes import Award, Box, Listed, Pattern

MAX_RUNS = 100

_KEYS = ("alike", "runs", "colours", "shared_face", "pays", "plus", "first_roll", "needs", "label")
# Spelling alone would suggest "rolls" for these, which is another game.
_MEANT = {"bonusroll": "extra_rolls", "spareroll": "extra_rolls", "savedroll": "save_rolls"}
_OTHER_SPELLINGS = {"colors": "colours"}


def read_name(given: object, kind: str) -> str:
    """Return the name of a box or a column, in snake case."""
    text = given if isinstance(given, str) and given[:1].isalpha() else ""
    name = tidy_name(text) if text and kind == "box" else "_".join(words_of(text))
    if not 0 < len(name) <= MAX_NAME_LENGTH:
        raise RulesError(
            f"found the {kind} name {quoted(given)}, expected up to {MAX_NAME_LENGTH} characters "
            "that start with a letter"
        )
    return name


def read_label(box: str, given: object) -> str:
    label = " ".join(given.split()) if isinstance(given, str) else ""
    is_plain = label.isprintable() and not set(label) & set("#\u201c\u201d")
    if not (len(label) <= MAX_NAME_LENGTH and is_plain and any(map(str.isalpha, label))):
        raise RulesError(
            f"the label of {box} is {quoted(given)}, expected up to {MAX_NAME_LENGTH} printable "
            "characters, with a letter and without # or curly quotes"
        )
    return label


def read_award(key: str, award: object) -> Award:
    if not isinstance(award, str):
        return whole_number(award, key, -MAX_POINTS, MAX_POINTS, RulesError)
    word, minuses = re.subn(r"^\s*[-\u2212\u2013]", "", award)
    if keyword(word) in ("sum", "matching"):
        return cast(Award, "-" * minuses + keyword(word))
    raise RulesError(
        f'{key} is {quoted(award)}, expected a number, "sum" or "matching", with or without a minus'
    )


def read_choice(key: str, given: object, choices: Sequence[str]) -> str:
    if choice := {squash(choice): choice for choice in choices}.get(keyword(given)):
        return choice
    expected = joined((f'"{choice}"' for choice in choices), "or")
    raise RulesError(f"{key} is {quoted(given)}, expected {expected}")


def read_section(value: object, name: str) -> Mapping[Any, Any]:
    if not isinstance(value, Mapping):
        raise RulesError(f"{name} is {quoted(value)}, expected a table of keys and values")
    return value


def read_flag(key: str, flag: object) -> bool:
    if not isinstance(flag, bool):
        raise RulesError(f"{key} is {quoted(flag)}, expected true or false")
    return flag


def read_box(name: str, section: Mapping[Any, object]) -> tuple[Box, str | None]:
    """Return the box that a section defines, and its label if it gives one."""
    where = f"boxes.{name}"
    rolls = {key: pay for key, pay in section.items() if not _is_word(key)}
    keys = tidy_keys({key: section[key] for key in section if key not in rolls}, _KEYS, where)
    label = read_label(name, keys.pop("label")) if "label" in keys else None
    if rolls and keys:
        raise RulesError(f"{where} has both listed rolls and {next(iter(keys))}, expected one kind")
    if rolls or not section:
        return _read_listed(name, rolls), label
    if "pays" not in keys:
        raise RulesError(f'{where} needs pays: a number, "sum" or "matching"')
    if "alike" in keys and "runs" in keys:
        raise RulesError(f"{where} has both alike and runs, expected one of them")
    plus, first_roll = (
        whole_number(keys.get(key, 0), f"{where}.{key}", 0, MAX_POINTS, RulesError)
        for key in ("plus", "first_roll")
    )
    pattern = Pattern(
        pays=read_award(f"{where}.pays", keys["pays"]),
        alike=_read_alike(f"{where}.alike", keys["alike"]) if "alike" in keys else (),
        runs=_read_runs(f"{where}.runs", keys["runs"]) if "runs" in keys else (),
        plus=plus,
        first_roll=first_roll,
        needs=_read_needs(name, keys["needs"]) if "needs" in keys else "",
        colours=_read_colours(f"{where}.colours", keys["colours"]) if "colours" in keys else (),
        shared_face=read_flag(f"{where}.shared_face", keys.get("shared_face", False)),
    )
    if pattern.shared_face and len(pattern.alike) < 2:
        raise RulesError(f"{where}.shared_face needs several groups, as in alike = [2, 2]")
    return pattern, label


def write_box(box: Box) -> dict[str, object]:
    if not isinstance(box, Pattern):
        return {write_dice(roll): pay for roll, pay in box.items()}
    keys: dict[str, Any] = box._asdict() | {"alike": list(box.alike)}
    keys |= {key: list(map(write_dice, keys[key])) for key in ("runs", "colours")}
    return {key: keys[key] for key in _KEYS if keys.get(key) or key == "pays"}


def tidy_keys(given: Mapping[str, object], known: Sequence[str], where: str = "") -> dict[str, Any]:
    """Return the table with its keys spelt as in `known`, whatever their case and spacing."""
    spellings = {squash(key): key for key in known}
    prefix = f"{where}: " if where else ""
    tidy: dict[str, Any] = {}
    for key, value in given.items():
        name = spellings.get(_OTHER_SPELLINGS.get(keyword(key), keyword(key)))
        if name is None:
            meant = _MEANT.get(squash(key).removesuffix("s"), "")
            hint = suggestion(meant if meant in known else key, known)
            raise RulesError(
                f"{prefix}unknown key {quoted(key)}{hint}; the keys are {', '.join(known)}"
            )
        if name in tidy:
            raise RulesError(f"{prefix}{name} is given twice")
        tidy[name] = value
    return tidy


def _read_needs(box: str, given: object) -> str:
    if not (keyword(given) and tidy_name(given) == "yahtzee"):
        raise RulesError(
            f'boxes.{box}.needs is {quoted(given)}, expected "yahtzee": a box can need only that '
            "one, whatever its label"
        )
    if box == "yahtzee":
        raise RulesError("the box yahtzee cannot need itself")
    return "yahtzee"


def _is_word(key: object) -> bool:
    return isinstance(key, str) and key[:1].isalpha()


def _read_listed(name: str, rolls: Mapping[Any, object]) -> Listed:
    points: dict[Dice, int] = {}
    for dice, pay in rolls.items():
        roll = _read_dice(f"boxes.{name}", dice)
        if roll in points:
            raise RulesError(f"boxes.{name}: the roll {write_dice(roll)} is given twice")
        what = f"what {name} pays for {write_dice(roll)}"
        points[roll] = whole_number(pay, what, -MAX_POINTS, MAX_POINTS, RulesError)
    return dict(sorted(points.items()))


def _read_alike(where: str, given: object) -> tuple[int, ...]:
    sizes = _one_or_more(where, given, MAX_DICE, "[3, 2]")
    return tuple(
        whole_number(size, f"a group in {where}", 1, MAX_DICE, RulesError) for size in sizes
    )


def _read_runs(where: str, given: object) -> tuple[Dice, ...]:
    runs = _one_or_more(where, given, MAX_RUNS, '["1234", "2345"]')
    if len(runs) > 1 and all(isinstance(run, int) and run < 10 for run in runs):
        raise RulesError(f'{where} is {quoted(given)}, expected whole runs, as in ["1234", "2345"]')
    return tuple(_read_run(where, run) for run in runs)


def _read_colours(where: str, given: object) -> tuple[Dice, ...]:
    example = '["16", "25", "34"]'
    colours = tuple(_read_run(where, each) for each in _one_or_more(where, given, 6, example))
    if len(colours) > 1 and all(isinstance(each, int) and each < 10 for each in cast(Any, given)):
        raise RulesError(f"{where} is {quoted(given)}, expected each one's faces, as in {example}")
    return colours


def _read_run(where: str, given: object) -> Dice:
    dice = _read_dice(where, given)
    between = tuple(range(dice[0], dice[-1] + 1))
    if len(dice) == 2 < len(between) and isinstance(given, str) and re.search("[-\u2013]", given):
        raise RulesError(
            f'{where}: {quoted(given)} has two readings; write "{write_dice(between)}" for the '
            f'whole run, or "{write_dice(dice)}" for those two faces'
        )
    return dice


def _one_or_more(where: str, given: object, most: int, example: str) -> Sequence[object]:
    listed = given if isinstance(given, list | tuple) else [given]
    if not 0 < len(listed) <= most:
        raise RulesError(f"{where} is {quoted(given)}, expected 1 to {most}, as in {example}")
    return listed


def _read_dice(where: str, given: Any) -> Dice:
    try:
        dice = read_faces(given)
    except NotationError as error:
        raise RulesError(f"{where}: {error}") from None
    if not dice:
        raise RulesError(f"{where}: found {quoted(given)}, expected dice such as 12345")
    return tuple(sorted(dice))
