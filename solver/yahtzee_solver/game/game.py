"""One game, roll by roll and move by move. The library, the command and the page all use it."""

import os
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import takewhile
from random import Random
from typing import Any, Protocol, Self, TypeVar, cast

from yahtzee_solver.errors import (
    IllegalMoveError,
    MissingDetailError,
    NotationError,
    PositionError,
    printable,
    whole_number,
)
from yahtzee_solver.game import record
from yahtzee_solver.game.actions import Action, Announce, Keep, Score, in_column
from yahtzee_solver.game.moves import legal_move
from yahtzee_solver.game.record import Decision
from yahtzee_solver.game.record_columns import NumberColumns, roll_number
from yahtzee_solver.game.scorecard import Scorecard, checked_card
from yahtzee_solver.game.step import step
from yahtzee_solver.lazy import cached_property
from yahtzee_solver.notation.dice import Dice, DiceLike, read_faces, read_roll, without, write_dice
from yahtzee_solver.notation.records import (
    Line,
    WrittenRecord,
    naming_line,
    split_record,
    split_roll,
)
from yahtzee_solver.notation.text import parse_file
from yahtzee_solver.rules.lattice import FACES
from yahtzee_solver.rules.rules import Rules
from yahtzee_solver.safe_files import FileKind, write_file
from yahtzee_solver.showing import Tabular


@dataclass(frozen=True)
class Game(Tabular):
    """A game from its starting card, finished or not. Immutable: each step returns a new game.

    `dice` is the roll that awaits a move, or None when the next step is to roll. `skipped`
    counts the rolls just before it that were not recorded. `player` is whom the record names.
    """

    start: Scorecard = field(default_factory=Scorecard)
    decisions: tuple[Decision, ...] = ()
    dice: Dice | None = None
    skipped: int = 0
    player: str | None = field(default=None, compare=False)

    def __post_init__(self) -> None:
        checked_card(self.start, "a game")

    @property
    def rules(self) -> Rules:
        return self.start.rules

    @cached_property
    def card(self) -> Scorecard:
        """The card as it stands."""
        if not self.decisions:
            return self.start
        card, dice, rolls_left, action = self.decisions[-1]
        after: Any = step(card, tuple(sorted(dice)), rolls_left, action)[0]
        if self.skipped and self.rules.columns:  # what the missing rolls kept is not known
            after = after.in_turn(after.announced, None)
        return cast(Scorecard, after)

    @property
    def is_over(self) -> bool:
        return not self.card.turns_left

    @property
    def kept(self) -> Dice | None:
        """The dice kept by the last move, or None if that ended the turn."""
        last = self.decisions[-1].action if self.decisions else None
        return last.dice if isinstance(last, Keep) else None

    @property
    def has_just_announced(self) -> bool:
        return bool(self.decisions) and isinstance(self.decisions[-1].action, Announce)

    @property
    def step_count(self) -> int:
        """How many rolls and moves `undo` can take back. An announcement shares its roll."""
        rolls = sum(not isinstance(made.action, Announce) for made in self.decisions)
        return rolls + bool(self.dice) + len(self.decisions)

    @property
    def rolls_left(self) -> int:
        """The turn's own rerolls after the roll that is showing, or about to be made."""
        if self.kept is None:
            return self.card.rolls_in_turn - 1 - self.skipped
        return max(self.decisions[-1].rolls_left - 1, 0) - self.skipped

    @property
    def roll_number(self) -> int:
        """Which roll of its turn is showing, or about to be made. Spare rolls count."""
        turn = takewhile(lambda made: isinstance(made.action, Keep), reversed(self.decisions))
        return self.card.rolls_in_turn - self.rolls_left + sum(not made.rolls_left for made in turn)

    def roll(self, dice: DiceLike, number: int | None = None) -> "Game":
        """Return the game with these dice showing, the kept ones among them.

        `number` says which roll of the turn it is, where earlier ones were not recorded. Those
        cannot be spare rolls, and may have thrown the kept dice again.
        """
        faces = read_roll(dice, self.rules.dice)
        if self.is_over:
            raise PositionError("the card is full, so the game is over")
        if self.dice is not None:
            raise PositionError(f"the dice {write_dice(self.dice)} still await a keep or a score")
        skipped = 0
        if number is not None:
            first, last = self.roll_number, self.roll_number + self.rolls_left
            skipped = whole_number(number, "the roll's number", first, last, PositionError) - first
        if self.kept and not skipped and without(faces, self.kept) is None:
            raise PositionError(
                f"the dice {write_dice(faces)} do not include the {write_dice(self.kept)} "
                "that were kept"
            )
        return replace(self, dice=faces, skipped=skipped)

    def play(self, move: Action | str) -> "Game":
        """Return the game after a move, given as an action or as text such as "keep 34".

        After an announcement, the same dice await another move.
        """
        if self.dice is None:
            raise IllegalMoveError("there are no dice to keep or score: roll first")
        try:
            action = legal_move(move, self.card, self.dice, self.rolls_left)
        except MissingDetailError as error:
            raise missing_rolls(self.card, error) from None
        decision = Decision(self.card, self.dice, self.rolls_left, action)
        dice = self.dice if isinstance(action, Announce) else None
        return Game(self.start, (*self.decisions, decision), dice, player=self.player)

    def undo(self) -> "Game":
        """Return the game before its last roll or move."""
        if self.dice is not None and not self.has_just_announced:
            return replace(self, dice=None, skipped=0)
        if not self.decisions:
            raise IllegalMoveError("there is nothing to undo")
        before, last = replace(self, decisions=self.decisions[:-1]), self.decisions[-1]
        return replace(before, dice=last.dice, skipped=before.rolls_left - last.rolls_left)

    @staticmethod
    def parse(text: str) -> "Game":
        """Read a game record. An error names its line."""
        written = split_record(text)
        if written.seating:
            raise NotationError(
                f"line {written.seating.line.number}: found the players of a match, expected one "
                "player's game. Match.load and `yahtzee review` read a match"
            )
        return replayed_game(written)

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Game":
        """Read a game record from a file of up to 256 KiB."""
        return parse_file(path, "a game record", Game.parse)

    def to_text(self) -> str:
        """Return the game's record."""
        card = [] if record.is_fresh(self.start) else [f"card {record.write_card(self.start)}"]
        name = [f"# Player: {printable(self.player)}"] if self.player else []
        lines = [*name, record.write_rules(self.rules), *card, *write_rolls(self)]
        return "\n".join(lines) + "\n"

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the game's record. It replaces only another game's record."""
        write_file(path, FileKind("record of one game", Game.load), self.to_text().encode())

    def __repr__(self) -> str:
        progress = "over" if self.is_over else f"{len(self.card.open)} boxes open"
        return f"<Game under {self.rules.name}: {self.card.total} points, {progress}>"


def rolled_by(rng: Random, game: Game) -> Game:
    kept = game.kept or ()
    return game.roll([*kept, *rng.choices(FACES, k=game.rules.dice - len(kept))])


def missing_rolls(card: Scorecard, error: MissingDetailError) -> PositionError:
    """Return the error for a turn on a card with columns whose missing rolls matter."""
    turn = len(card.filled) + 1
    return PositionError(f"{error.problem}, so give every roll of turn {turn}, with its move")


class _Steps(Protocol):
    """A `Game` or a `Match`."""

    def roll(self, dice: str, number: int | None) -> Self: ...

    def play(self, move: str) -> Self: ...


_Played = TypeVar("_Played", bound=_Steps)


def replay(
    played: _Played, rolls: list[Line], own_game: Callable[[_Played, Line], Game]
) -> _Played:
    """Make a record's rolls and moves. `own_game` returns the game of the player of a line."""
    columns, is_table = NumberColumns(), any(line.cells for line in rolls)
    is_stated = any(line.cells.keys() & {"roll", "rolls left"} for line in rolls)
    for line in rolls:
        with naming_line(line):
            game = own_game(played, line)
            dice, moves, number = split_roll(line.text, game.has_just_announced)
            if number is None and is_table:
                number = roll_number(line.cells, game.card, game.rolls_left, is_stated)
            if not game.has_just_announced:
                played = played.roll(dice, number)
                game = game.roll(dice, number) if is_table else game
            elif number not in (None, 1) or (
                dice and sorted(read_faces(dice)) != sorted(game.dice or ())
            ):
                raise PositionError("after an announcement, the same dice await a keep or a score")
            played = reduce(type(played).play, moves, played)
            if is_table:
                cards = game.start, game.card, reduce(Game.play, moves, game).card
                columns.check(line.cells, cards, game.roll_number, game.rolls_left)
    return played


def replayed_game(written: WrittenRecord, rules: Rules | None = None) -> Game:
    [start] = record.read_cards(written, rules)
    return replay(Game(start, player=written.player), written.rolls, lambda game, _: game)


def write_rolls(game: Game) -> list[str]:
    """Return a line for each move. Only one that follows missing rolls has its number."""
    rules, lines = game.rules, []
    showing = [(game.card, game.dice, game.rolls_left, None)] if game.dice else []
    usual = None
    for card, dice, rolls_left, action in [*game.decisions, *showing]:
        is_usual = rolls_left == (card.rolls_in_turn - 1 if usual is None else usual)
        words = [f"roll {card.rolls_in_turn - rolls_left}:"] * (not is_usual) + [write_dice(dice)]
        if isinstance(action, Keep):
            words.append(f"keep {write_dice(action.dice)}" if action.dice else str(action))
        elif isinstance(action, Score):
            words.append(f"score {rules.names.to_read_back(action.box)}{in_column(action.column)}")
        elif action:
            words.append(f"announce {rules.names.to_read_back(action.box)}")
        usual = max(rolls_left - 1, 0) if isinstance(action, Keep) else None
        lines.append(" ".join(words))
    return lines
