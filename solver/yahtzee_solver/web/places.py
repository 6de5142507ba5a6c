"""The keys of a card's boxes on the page: "ones" on a plain card, and "ones-down" with columns."""

from collections.abc import Iterator, Mapping
from typing import TypeVar

from yahtzee_solver.game.actions import in_column
from yahtzee_solver.game.column_card import ColumnCard, Place
from yahtzee_solver.game.scorecard import Scorecard
from yahtzee_solver.rules.rules import Rules

_Value = TypeVar("_Value")


def key_of(box: str, column: str | None) -> str:
    return f"{box}-{column}" if column else box


def places(rules: Rules) -> Iterator[tuple[str, str, str]]:
    """Yield each key with its box and its column, a column at a time."""
    for column in [*rules.columns] or [""]:
        yield from ((key_of(box, column), box, column) for box in rules.boxes)


def labels_by_key(rules: Rules) -> dict[str, str]:
    return {key: rules.labels[box] + in_column(column) for key, box, column in places(rules)}


def by_key(points: Mapping[str, _Value] | Mapping[Place, _Value]) -> dict[str, _Value]:
    return {key_of(*at) if isinstance(at, Place) else at: n for at, n in points.items()}


def points_by_key(card: Scorecard) -> dict[str, int]:
    if not isinstance(card, ColumnCard):
        return dict(card.points)
    return {key_of(b, column): n for column, own in card.points.items() for b, n in own.items()}


def by_column(fields: Mapping[str, _Value]) -> dict[str, dict[str, _Value]]:
    columns: dict[str, dict[str, _Value]] = {}
    for key, field in fields.items():
        box, _, column = key.partition("-")
        columns.setdefault(column, {})[box] = field
    return columns
