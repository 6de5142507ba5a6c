"""What a game's record holds: the rules, the first card, and the decisions. So does a match's."""

from collections.abc import Callable
from functools import reduce
from typing import NamedTuple, Protocol, Self, TypeVar

from yahtzee_solver.errors import PositionError
from yahtzee_solver.game.actions import Action
from yahtzee_solver.game.column_card import ColumnCard
from yahtzee_solver.game.record_columns import NumberColumns, Standing, roll_number
from yahtzee_solver.game.record_rules import read_rules
from yahtzee_solver.game.scorecard import Scorecard, card_in_text
from yahtzee_solver.notation.cards import write_card_text
from yahtzee_solver.notation.dice import Dice, read_faces
from yahtzee_solver.notation.records import Line, WrittenRecord, naming_line, split_roll
from yahtzee_solver.rules.rules import Rules


class Decision(NamedTuple):
    """A move and the position that it was made in. The dice are in the order entered."""

    card: Scorecard
    dice: Dice
    rolls_left: int
    action: Action


class _Steps(Protocol):
    """A `Game` or a `Match`."""

    def roll(self, dice: str, number: int | None) -> Self: ...

    def play(self, move: str) -> Self: ...


class _OwnGame(_Steps, Standing, Protocol):
    """A `Game`."""

    @property
    def dice(self) -> Dice | None: ...
    @property
    def has_just_announced(self) -> bool: ...


_Played = TypeVar("_Played", bound=_Steps)


def read_cards(written: WrittenRecord, given: Rules | None) -> list[Scorecard]:
    """Return each player's starting card."""
    rules, cards = read_rules(written, given), []
    for line in written.seating.cards.values() if written.seating else [written.card]:
        with naming_line(line):
            cards.append(card_in_text(rules, line.text))
    return cards


def replay(
    played: _Played, rolls: list[Line], own_game: Callable[[_Played, Line], _OwnGame]
) -> _Played:
    """Make a record's rolls and moves. `own_game` returns the game of the player of a line."""
    columns, is_table = NumberColumns(), any(line.cells for line in rolls)
    is_stated = any(line.cells.keys() & {"roll", "rolls left"} for line in rolls)
    for line in rolls:
        with naming_line(line):
            game = own_game(played, line)
            dice, moves, number = split_roll(line.text, game.has_just_announced)
            if number is None and is_table:
                number = roll_number(line.cells, game, is_stated)
            if not game.has_just_announced:
                played = played.roll(dice, number)
                game = game.roll(dice, number) if is_table else game
            elif number not in (None, 1) or (
                dice and sorted(read_faces(dice)) != sorted(game.dice or ())
            ):
                raise PositionError("after an announcement, the same dice await a keep or a score")
            played = reduce(type(played).play, moves, played)
            if is_table:
                columns.check(line.cells, game, reduce(type(game).play, moves, game))
    return played


def write_rules(rules: Rules) -> str:
    is_preset = rules.preset and Rules.load(rules.preset).labels == rules.labels
    return f"rules {rules.preset}" if is_preset else f"rules\n{rules.to_toml()}end"


def write_card(card: Scorecard) -> str:
    if isinstance(card, ColumnCard):
        return card.to_text()
    text = write_card_text(card.points, card.extra_yahtzees, card.rules.names)
    spare = f"spare rolls={card.spare}" * card.rules.has_spare_rolls
    return ", ".join(filter(None, (text, spare)))


def is_fresh(card: Scorecard) -> bool:
    """Whether a record need not state it."""
    return not card.filled and card.spare == card.rules.extra_rolls
