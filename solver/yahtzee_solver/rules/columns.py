"""The columns of a card, and the keys of a house-rules file that go with them."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from yahtzee_solver.errors import NotationError, RulesError, quoted, whole_number
from yahtzee_solver.limits import MAX_COLUMNS, MAX_DICE, MAX_ROLLS_A_TURN, MAX_TIMES, MIN_DICE
from yahtzee_solver.notation.card_lines import find_line
from yahtzee_solver.notation.column_names import TRAITS
from yahtzee_solver.notation.names import BoxNames
from yahtzee_solver.rules.box_keys import read_choice, read_name, read_section, tidy_keys

ORDERS = ("free", "forced", "reversed")
TAKES = ANY, WHOLE_THROW, FIRST_ROLL, ANNOUNCED = "any", "whole throw", "first roll", "announced"
COLUMN_KEYS = ("counted", "last_turn_rolls", "spread", "columns")

_WORDS_OF_MOVES = "column the in for keep hold reroll score"
_RANGES = {"counted": (MIN_DICE, MAX_DICE), "last_turn_rolls": (1, MAX_ROLLS_A_TURN)}


class Column(NamedTuple):
    """In what order a column is filled, what multiplies its points, and which throws it takes."""

    order: str = "free"
    times: int = 1
    takes: tuple[str, ...] = (ANY,)

    def playable(self, open_boxes: int) -> int:
        """Return the bits of the open boxes that the order allows next."""
        if self.order == "reversed":
            return 1 << open_boxes.bit_length() >> 1
        return open_boxes & -open_boxes if self.order == "forced" else open_boxes

    @property
    def traits(self) -> list[str]:
        """What sets it apart from a plain column, in words that may head it on a sheet."""
        order = {"forced": ["down"], "reversed": ["up"]}.get(self.order, [])
        takes = [ANNOUNCED] if ANNOUNCED in self.takes else self.takes
        traits = order + [each for each in takes if each != ANY]
        return [*(traits or ["free"]), f"x{self.times}"]


class Spread(NamedTuple):
    """Two boxes that pay only their difference, times the entry of a third if there is one."""

    high: str
    low: str
    times: str = ""


def read_column_keys(
    keys: Mapping[str, Any], columns: Mapping[str, Column], order: str, names: BoxNames
) -> dict[str, Any]:
    """Return the fields of `Settings` that these keys change. A column replaces its namesake."""
    fields: dict[str, Any] = {
        key: whole_number(keys[key], key, *_RANGES[key], RulesError)
        for key in _RANGES
        if key in keys
    }
    if "spread" in keys:
        fields["spread"] = _read_spread(read_section(keys["spread"], "spread"), names)
    added: dict[str, Column] = {}
    for given, section in read_section(keys.get("columns", {}), "columns").items():
        if (name := read_name(given, "column")) in added:
            raise RulesError(f"columns: {name} is given twice")
        _check_name(name, names)
        added[name] = _read_column(f"columns.{name}", section, order)
    if len(columns := {**columns, **added}) > MAX_COLUMNS:
        raise RulesError(f"these rules have {len(columns)} columns, and the limit is {MAX_COLUMNS}")
    if (announced := [name for name in columns if ANNOUNCED in columns[name].takes])[1:]:
        raise RulesError(f"only one column may be announced, found {' and '.join(announced)}")
    return fields | {"columns": columns}


def _check_name(name: str, names: BoxNames) -> None:
    """A card or a record must be able to tell a column's name from all that stands beside it."""
    word = next((w for w in name.split("_") if w.isdigit() or w in _WORDS_OF_MOVES.split()), None)
    is_taken = find_line(name, names) or names.meanings(name) - TRAITS - {"rule"}
    if word or is_taken:
        raise RulesError(
            f"columns.{name}: {quoted(word or name)} means something else on a card or in a "
            "record; choose a name such as first, free2 or x3"
        )


def _read_column(where: str, section: object, order: str) -> Column:
    keys = tidy_keys(read_section(section, where), Column._fields, where)
    given = keys.get("takes", ANY)
    listed = given if isinstance(given, list | tuple) and given else [given]
    takes = {read_choice(f"{where}.takes", each, TAKES) for each in listed}
    return Column(
        read_choice(f"{where}.order", keys.get("order", order), ORDERS),
        whole_number(keys.get("times", 1), f"{where}.times", 1, MAX_TIMES, RulesError),
        tuple(each for each in TAKES if each in takes),
    )


def _read_spread(section: Mapping[str, object], names: BoxNames) -> Spread | None:
    keys = tidy_keys(section, Spread._fields, "spread")
    if keys and not {"high", "low"} <= keys.keys():
        raise RulesError(f'spread is {quoted(section)}, expected {{ high = "max", low = "min" }}')
    try:
        return Spread(**{key: names.read(box) for key, box in keys.items()}) if keys else None
    except NotationError as error:
        raise RulesError(f"spread: {error}") from None
