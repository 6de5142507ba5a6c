"""One game, roll by roll and move by move. The library, the command and the page all use it."""

import os
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from yahtzee_solver.engine.safe_files import replacing, writing_errors
from yahtzee_solver.errors import (
    IllegalMoveError,
    NotationError,
    PositionError,
    YahtzeeError,
    quoted,
)
from yahtzee_solver.game.actions import Action, Keep, Score
from yahtzee_solver.game.dice import Dice, DiceLike, read_roll, without, write_dice
from yahtzee_solver.game.move_text import read_move
from yahtzee_solver.game.names import read_box
from yahtzee_solver.game.rules import Rules
from yahtzee_solver.game.scorecard import Scorecard, checked_card
from yahtzee_solver.game.state import check_action
from yahtzee_solver.game.text_files import read_text


class Decision(NamedTuple):
    """A move and the position that it was made in. The dice are in the order entered."""

    card: Scorecard
    dice: Dice
    rolls_left: int
    action: Action


@dataclass(frozen=True)
class Game:
    """A game from its starting card, finished or not. Immutable: each step returns a new game.

    `dice` is the roll that awaits a move, or None when the next step is to roll.
    """

    start: Scorecard = field(default_factory=Scorecard)
    decisions: tuple[Decision, ...] = ()
    dice: Dice | None = None

    def __post_init__(self) -> None:
        checked_card(self.start, "a game")

    @property
    def rules(self) -> Rules:
        return self.start.rules

    @property
    def card(self) -> Scorecard:
        """The card as it stands."""
        if not self.decisions:
            return self.start
        card, dice, _, action = self.decisions[-1]
        return card.after(action.box, dice) if isinstance(action, Score) else card

    @property
    def is_over(self) -> bool:
        return not self.card.open

    @property
    def kept(self) -> Dice | None:
        """The dice kept by the last move, or None if that ended the turn."""
        last = self.decisions[-1].action if self.decisions else None
        return last.dice if isinstance(last, Keep) else None

    @property
    def rolls_left(self) -> int:
        """The rerolls that remain after the roll that is showing, or about to be made."""
        return (self.rules.rolls if self.kept is None else self.decisions[-1].rolls_left) - 1

    def roll(self, dice: DiceLike) -> "Game":
        """Return the game with these five dice showing, the kept ones among them."""
        faces = read_roll(dice)
        if self.is_over:
            raise PositionError("the card is full, so the game is over")
        if self.dice is not None:
            raise PositionError(f"the dice {write_dice(self.dice)} still await a keep or a score")
        if self.kept and without(faces, self.kept) is None:
            raise PositionError(
                f"the dice {write_dice(faces)} do not include the {write_dice(self.kept)} "
                "that were kept"
            )
        return replace(self, dice=faces)

    def play(self, move: Action | str) -> "Game":
        """Return the game after a move, given as an action or as text such as "keep 34"."""
        if self.dice is None:
            raise IllegalMoveError("there are no dice to keep or score: roll first")
        card = self.card
        action = read_move(move, card, self.dice) if isinstance(move, str) else move
        check_action(card, tuple(sorted(self.dice)), self.rolls_left, action)
        if isinstance(action, Score):
            action = Score(read_box(action.box, self.rules.boxes))
        decision = Decision(card, self.dice, self.rolls_left, action)
        return Game(self.start, (*self.decisions, decision))

    def undo(self) -> "Game":
        """Return the game before its last roll or move."""
        if self.dice is not None:
            return replace(self, dice=None)
        if not self.decisions:
            raise IllegalMoveError("there is nothing to undo")
        return Game(self.start, self.decisions[:-1], self.decisions[-1].dice)

    @staticmethod
    def parse(text: str) -> "Game":
        """Read a game record. An error names its line."""
        from yahtzee_solver.coach.record import read_record

        if not isinstance(text, str):
            raise NotationError(f"found {quoted(text)}, expected the text of a game record")
        return read_record(text)

    @staticmethod
    def load(path: str | os.PathLike[str]) -> "Game":
        """Read a game record from a file of up to 256 KiB."""
        if not isinstance(path, str | os.PathLike):
            raise NotationError(f"found {quoted(path)}, expected the path of a game record")
        try:
            return Game.parse(read_text(Path(os.path.expanduser(path))))
        except YahtzeeError as error:
            raise type(error)(f"{path}: {error}") from None

    def to_text(self) -> str:
        """Return the game's record."""
        from yahtzee_solver.coach.record import write_record

        return write_record(self)

    def save(self, path: str | os.PathLike[str]) -> None:
        with writing_errors(path, YahtzeeError), replacing(path) as file:
            file.write(self.to_text().encode())

    def __repr__(self) -> str:
        progress = "over" if self.is_over else f"{len(self.card.open)} boxes open"
        return f"<Game under {self.rules.name}: {self.card.total} points, {progress}>"
